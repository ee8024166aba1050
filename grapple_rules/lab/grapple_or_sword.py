"""This module asks "Grapple or sword?", by playing whole fights with hit points under each plan."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..english import listed, spans
from .answers import Chart, LabAnswer, Series, by_columns, shown, simulation_note
from .matchup import DEFENDER, MAX_ROUNDS, Matchup, attackers_in
from .question import Progress, Question, part, rules_in_words, seeded_bouts
from .simulate import Mean, Proportion, whole_fight

LEVELS = range(1, 13)
WRESTLING = "Wrestling"
WEAPONS = "Weapons"
TOO_CLOSE = ""
_LEVEL_SHARE = 4  # each level gets a quarter of the fights, as there are so many levels


@dataclass(frozen=True)
class Record:
    """A record says how one plan fared."""

    won: Proportion
    lost: Proportion
    undecided: Proportion
    rounds: Mean
    fallen: Mean
    damage_taken: Mean
    damage_dealt: Mean


def record(matchup: Matchup, fights: int, progress: Progress, *, wrestling: bool) -> Record:
    start = matchup.fight()
    winners: Counter[str] = Counter()
    rounds, fallen, taken, dealt = [], [], [], []
    for bout in seeded_bouts(start, fights, progress, wrestling=wrestling):
        ending = whole_fight(bout, wrestling=wrestling)
        lost = {key: start[key].hp - max(0, hp) for key, hp in ending.hit_points.items()}
        winners[ending.winner] += 1
        rounds.append(ending.rounds)
        fallen.append(sum(attacker.down for attacker in attackers_in(bout.fight)))
        dealt.append(lost.pop(DEFENDER))
        taken.append(sum(lost.values()))
    return Record(
        won=Proportion(winners["attackers"], fights),
        lost=Proportion(winners["defender"], fights),
        undecided=Proportion(winners["nobody"], fights),
        rounds=Mean.of(rounds),
        fallen=Mean.of(fallen),
        damage_taken=Mean.of(taken),
        damage_dealt=Mean.of(dealt),
    )


def _both(matchup: Matchup, fights: int, progress: Progress) -> tuple[Record, Record]:
    return (
        record(matchup, fights, part(progress, 0, 2), wrestling=True),
        record(matchup, fights, part(progress, 1, 2), wrestling=False),
    )


def _better(wrestling: Proportion, weapons: Proportion) -> str:
    if wrestling.clearly_above(weapons):
        return WRESTLING
    if weapons.clearly_above(wrestling):
        return WEAPONS
    return TOO_CLOSE


def swords(question: Question, progress: Progress) -> LabAnswer:
    matchup = question.matchup
    defender = matchup.defender.label
    wrestling, weapons = _both(matchup, question.fights, progress)
    verdicts = {
        WRESTLING: "wrestling is the better plan",
        WEAPONS: "weapons are the better plan",
        TOO_CLOSE: "the two plans are too close to call",
    }
    verdict = verdicts[_better(wrestling.won, weapons.won)]
    words = [
        f"Under {rules_in_words(matchup.rules)}, {verdict} for {matchup.attackers_named} against {defender}. "
        f"Wrestling wins {shown(wrestling.won)} of fights, and weapons win {shown(weapons.won)}.",
        f"On average, wrestling takes {wrestling.rounds.value:.1f} rounds and costs "
        f"{wrestling.fallen.value:.1f} of the attackers. Weapons take {weapons.rounds.value:.1f} rounds "
        f"and cost {weapons.fallen.value:.1f} of them.",
    ]
    outcomes = ("Attackers win", "Defender wins", "Undecided")
    columns = [
        (WRESTLING, (wrestling.won, wrestling.lost, wrestling.undecided)),
        (WEAPONS, (weapons.won, weapons.lost, weapons.undecided)),
    ]
    table = [
        *by_columns("Outcome", outcomes, columns),
        ["Rounds", str(wrestling.rounds), str(weapons.rounds)],
        ["Attackers felled", str(wrestling.fallen), str(weapons.fallen)],
        ["Attackers’ hit points lost", str(wrestling.damage_taken), str(weapons.damage_taken)],
        ["Defender’s hit points lost", str(wrestling.damage_dealt), str(weapons.damage_dealt)],
    ]
    series = [Series.of(plan, shares) for plan, shares in columns]
    chart = Chart("bars", "How the fights end", "Outcome", outcomes, series)
    notes = [simulation_note(question.fights, " for each plan"), *_tactics(matchup)]
    return LabAnswer(words, chart, table, notes)


def levels(question: Question, progress: Progress) -> LabAnswer:
    matchup = question.matchup
    fights = max(1, question.fights // _LEVEL_SHARE)
    wrestling_wins, weapon_wins, better = [], [], []
    for index, level in enumerate(LEVELS):
        wrestling, weapons = _both(matchup.at_level(level), fights, part(progress, index, len(LEVELS)))
        wrestling_wins.append(wrestling.won)
        weapon_wins.append(weapons.won)
        better.append(_better(wrestling.won, weapons.won))

    columns = [(WRESTLING, wrestling_wins), (WEAPONS, weapon_wins)]
    labels = [str(level) for level in LEVELS]
    table = by_columns("Level", labels, columns)
    for row, verdict in zip(table, ["Better plan", *better], strict=True):
        row.append(verdict or "too close")
    series = [Series.of(plan, shares) for plan, shares in columns]
    chart = Chart("lines", f"Fights won by {matchup.attackers_named}", "Defender’s level", labels, series)
    each_level = matchup.defender.max_hp / matchup.defender.sheet.dice_or_level
    notes = [
        simulation_note(fights, " for each plan at each level"),
        "A plan counts as better only when it leads by more than the margin of error.",
        f"Level is hit dice for a monster. The defender has {each_level:.1f} hit points a level, and their "
        "attacks improve by the book. Their armour, Strength and weapon stay the same.",
        *_tactics(matchup),
    ]
    return LabAnswer(list(crossover(matchup, better)), chart, table, notes)


def crossover(matchup: Matchup, better: list[str]) -> Iterator[str]:
    """`better` names the better plan at each level."""
    levels_of: dict[str, list[int]] = {WRESTLING: [], WEAPONS: [], TOO_CLOSE: []}
    for level, plan in zip(LEVELS, better, strict=True):
        levels_of[plan].append(level)
    wrestling = levels_of[WRESTLING]
    lead = f"Under {rules_in_words(matchup.rules)}, wrestling"
    against = f"for {matchup.attackers_named} against {matchup.defender.label}"
    if not wrestling:
        yield f"{lead} is the better plan {against} at no level up to {LEVELS[-1]}."
    elif wrestling[0] == LEVELS[0]:
        yield f"{lead} is already the better plan {against} at level {wrestling[0]}."
    else:
        yield f"{lead} becomes the better plan {against} at level {wrestling[0]}."

    verdicts = {WRESTLING: "Wrestling leads", WEAPONS: "Weapons lead", TOO_CLOSE: "It is too close to call"}
    sentences = []
    for plan, some in levels_of.items():
        if some:
            noun = "levels" if len(some) > 1 else "level"
            sentences.append(f"{verdicts[plan]} at {noun} {listed(spans(some))}.")
    yield " ".join(sentences)


def _tactics(matchup: Matchup) -> list[str]:
    return [
        f"Wrestling: {matchup.tactics.words} The attackers win if the defender is still "
        f"{matchup.tactics.goal.label} when their turn comes, ready to be bound, or falls.",
        "Weapons: every attacker attacks every round, until the defender falls.",
        "Otherwise the defender stands up if prone, or attacks the first attacker still up, and wins when "
        "all have fallen.",
        "Fighters take their extra attacks. Nobody flees, or uses a spell or a special attack such as a hug.",
        "Unless the tactics say otherwise, each side goes first half the time. A fight is "
        f"undecided after {MAX_ROUNDS} rounds.",
    ]
