"""This module boils three rounds of wrestling down to one roll on a table."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..dice import Dice
from ..english import counted, listed, number_word
from ..fight import statuses
from ..fight.ruleset import House, Ruleset
from ..fight.sheet import MAX_NAME
from ..fight.state import Fight
from ..fight.statuses import Status, statuses_of
from ..formats.rules_file import write_rules
from ..variants import VARIANTS, variant_of
from ..variants.outcome_table import HELD_FAST, Boiled, OutcomeRow, OutcomeTable, make_table
from .answers import Chance, Chart, LabAnswer, Series, shown, simulation_note
from .branching import TooLarge
from .exact import Chain
from .matchup import DEFENDER, Matchup
from .question import Progress, Question, rules_in_words, seeded_bouts
from .simulate import Proportion, after_rounds

ROUNDS = 3
_ROUNDS_SAID = f"{number_word(ROUNDS)} rounds"
DICE = (6, 8, 10, 12, 20, 100)

# Mildest first, each with the effects that stand for it on a result table, where there are no holds.
_STANDINGS: dict[Status | None, tuple[Status, ...]] = {
    None: (),
    statuses.HALF_MOVE: (statuses.HALF_MOVE,),
    statuses.CANNOT_MOVE: (statuses.CANNOT_MOVE,),
    statuses.ANCHORED: (statuses.CANNOT_MOVE,),
    statuses.ONLY_GRAPPLER: (statuses.ONLY_GRAPPLER,),
    statuses.ATTACK_PENALTY: (statuses.ATTACK_PENALTY,),
    statuses.PRONE: (statuses.PRONE,),
    statuses.CANNOT_ATTACK: (statuses.CANNOT_ATTACK,),
    statuses.HELD: (statuses.CANNOT_MOVE, statuses.CANNOT_ATTACK),
    statuses.PINNED: (statuses.PINNED,),
}


def standing(fight: Fight) -> Status | None:
    """Returns the worst of the defender's statuses, or None if they are free."""
    standings = {_nearest_standing(status) for status in statuses_of(fight, fight[DEFENDER])}
    return next((worst for worst in reversed(_STANDINGS) if worst in standings), None)


def _nearest_standing(status: Status) -> Status | None:
    """A variant's own status goes by what it forbids."""
    if status in _STANDINGS:
        return status
    if status.helpless:
        return statuses.PINNED
    if status.stops_action or status.stops_attack:
        return statuses.CANNOT_ATTACK
    if status.stops_movement:
        return statuses.CANNOT_MOVE
    return None


def standings(question: Question, progress: Progress) -> dict[Status | None, Chance]:
    """Returns each one's chance, mildest first. They are exact within the limit, and otherwise simulated."""
    found: Mapping[Status | None, Chance]
    try:
        found = _exact(question, progress)
    except TooLarge:
        found = _simulated(question, progress)
    return {status: found[status] for status in _STANDINGS if status in found}


def _exact(question: Question, progress: Progress) -> dict[Status | None, Fraction]:
    chain = Chain(question.matchup, question.limit, lambda: progress(0), ends_at_takedown=False)
    chances: dict[Status | None, Fraction] = defaultdict(Fraction)
    for chance, fight in chain.endings(ROUNDS):
        chances[standing(fight)] += chance
    return chances


def _simulated(question: Question, progress: Progress) -> dict[Status | None, Proportion]:
    bouts = seeded_bouts(question.matchup.fight(harmless=True), question.fights, progress)
    counts = Counter(standing(after_rounds(bout, ROUNDS)) for bout in bouts)
    return {status: Proportion(count, question.fights) for status, count in counts.items()}


def share_out(chances: Sequence[float], faces: int) -> list[int]:
    """Returns each chance's faces. Spare ones go to the largest remainders, which keeps every error least."""
    shares = [int(chance * faces) for chance in chances]
    neediest = sorted(range(len(shares)), key=lambda index: shares[index] - chances[index] * faces)
    for index in neediest[: faces - sum(shares)]:
        shares[index] += 1
    return shares


@dataclass(frozen=True)
class _Result:
    """A result is one standing, and its place on the die."""

    words: str
    chance: Chance
    on_the_die: Fraction
    row: OutcomeRow | None  # None if it is too rare for a face

    @property
    def error(self) -> float:
        """The error is in percentage points."""
        return (float(self.on_the_die) - float(self.chance)) * 100


def _results(question: Question, chances: Mapping[Status | None, Chance]) -> list[_Result]:
    shares = share_out([float(chance) for chance in chances.values()], question.die)
    results = []
    low = 1
    for (status, chance), faces in zip(chances.items(), shares, strict=True):
        words = status.label if status else "free"
        row = OutcomeRow(low, low + faces - 1, words, _effects(question.matchup, status))
        if row.timed_effects:
            row = replace(row, rounds=Dice((), ROUNDS))
        results.append(_Result(words, chance, Fraction(faces, question.die), row if faces else None))
        low += faces
    return results


def _effects(matchup: Matchup, status: Status | None) -> tuple[Status, ...]:
    """The table lets the held be bound exactly where the rules that it came from do."""
    if status == statuses.HELD and variant_of(matchup.rules).hold_is_enough:
        return (HELD_FAST,)
    return _STANDINGS[status]


def _rules_that_play(matchup: Matchup, table: OutcomeTable) -> Ruleset:
    """Returns whichever variant can play a table, with only the house rules that the table needs."""
    name = f"One roll: {matchup.attackers_named} on {matchup.defender.label}"[:MAX_NAME].strip()
    boiled = Boiled(table, len(matchup.attackers), ROUNDS)
    for variant in VARIANTS.values():
        if values := variant.house_values_for(boiled):
            return Ruleset(matchup.rules.game, variant.key, house=House(name, values))
    raise LookupError("No variant plays a table.")


def one_roll(question: Question, progress: Progress) -> LabAnswer:
    matchup = question.matchup
    results = _results(question, standings(question, progress))
    rows = [result.row for result in results if result.row]
    spans = listed(f"{row.words} on {row.span}" for row in rows)
    worst_error = max(abs(result.error) for result in results)
    words = [
        f"For {_ROUNDS_SAID} of {matchup.attackers_named} against {matchup.defender.label} under "
        f"{rules_in_words(matchup.rules)}, roll one d{question.die}: {spans}.",
        f"Rounding to the die moves no result by more than {worst_error:.1f} points.",
    ]
    rules = _rules_that_play(matchup, make_table(Dice((question.die,)), rows))
    return LabAnswer(
        words,
        chart=_chart(matchup, results),
        table=_table(question.die, results),
        notes=_notes(question, results),
        house=write_rules(rules),
    )


def _chart(matchup: Matchup, results: Sequence[_Result]) -> Chart:
    caption = f"Where {matchup.defender.label} stands after {_ROUNDS_SAID}"
    series = [
        Series.of("True chance", [result.chance for result in results]),
        Series.of("On the die", [result.on_the_die for result in results]),
    ]
    return Chart("bars", caption, "Result", [result.words for result in results], series)


def _table(die: int, results: Sequence[_Result]) -> list[list[str]]:
    lines = [[f"d{die}", "Result", "True chance", "On the die", "Rounding error"]]
    for result in results:
        span = result.row.span if result.row else "too rare"
        error = f"{result.error:+z.1f}".replace("-", "−")
        lines.append([span, result.words, shown(result.chance), shown(result.on_the_die), error])
    return lines


def _notes(question: Question, results: Sequence[_Result]) -> list[str]:
    method = "The true chances are exact."
    if any(isinstance(result.chance, Proportion) for result in results):
        method = f"Too large to work out exactly. {simulation_note(question.fights)}"
    matchup = question.matchup
    held = "can be bound" if variant_of(matchup.rules).hold_is_enough else "must be pinned to be bound"
    return [
        method,
        f"{matchup.tactics.words} Damage lowers no hit points, and the worst of several statuses counts.",
        f"Played as a house table, a grapple is this one roll. It takes "
        f"{counted(len(matchup.attackers), 'grappler')} {_ROUNDS_SAID}, and its effects last as long. "
        f"The held can neither move nor attack, and {held}.",
    ]
