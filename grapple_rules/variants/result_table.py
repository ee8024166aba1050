"""This is guy's result table: one attack roll, then a roll on a table of hindrances. Holds are an option."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from .. import actions
from ..actions import Action, Move
from ..actions.base import Prominence
from ..dice import read_dice
from ..dice.rolls import Checked, Modifier, Roll, Rolled, added, that_count
from ..english import counted, number_word, signed
from ..errors import Refusal
from ..fight import statuses
from ..fight.ruleset import Bonus, Choice, Number, Option, Ruleset
from ..fight.state import Combatant, Condition, Fight, keys_of
from ..fight.statuses import Status
from ..fight.traits import Threat
from ..play.attack import armour_class, attack_check, flat_damage
from ..play.scene import Scene
from . import osric
from .base import Rule, Tangle, Variant
from .outcome_table import HELD_FAST, Boiled, OutcomeRow, OutcomeTable, TableSetting
from .summary import Family, Summary
from .tactics import Tactics

SIZE_SHIFT = Option(
    "size_shift", "Size moves the result", "Add each step of size that the grappler has, or lacks."
)
ONGOING = Option(
    "ongoing", "The grapple goes on", "A hit takes hold, and the grip tightens until the victim breaks free."
)

KEPT_DOWN = Status("kept_down", "kept down", "is kept down", stops_standing=True)
WRESTLING = Status("wrestling", "wrestling", "is still wrestling", stops_attack=True)

_TIMED = (
    statuses.CANNOT_MOVE,
    statuses.HALF_MOVE,
    statuses.ONLY_GRAPPLER,
    statuses.ATTACK_PENALTY,
    statuses.CANNOT_ATTACK,
    HELD_FAST,
    statuses.PINNED,
)
_D2 = read_dice("1d2")
TABLE = TableSetting(
    "result_table.table",
    "Result table",
    OutcomeTable(
        read_dice("1d8"),
        (
            OutcomeRow(1, 1, "no action for the rest of this round", (statuses.LOSES_ACTION,)),
            OutcomeRow(2, 2, "cannot move", (statuses.CANNOT_MOVE,), _D2),
            OutcomeRow(3, 3, "half movement", (statuses.HALF_MOVE,), _D2),
            OutcomeRow(4, 4, "may fight only the grappler", (statuses.ONLY_GRAPPLER,), _D2),
            OutcomeRow(5, 5, "attacks are hampered", (statuses.ATTACK_PENALTY,), _D2),
            OutcomeRow(6, 6, "cannot attack or grapple", (statuses.CANNOT_ATTACK,), _D2),
            OutcomeRow(7, 7, "knocked down", (statuses.PRONE,), damage=read_dice("1d3")),
            OutcomeRow(8, 8, "pinned", (statuses.PINNED,), _D2),
        ),
    ),
    effects=(statuses.LOSES_ACTION, *_TIMED, statuses.PRONE),
)
ATTACK_PENALTY = Bonus("result_table.attack_penalty", "Penalty to hampered attacks", -4, high=0)
SIZE_STEP = Bonus("result_table.size_step", "Shift for each step of size", 1, low=0)
HELPER_BONUS = Bonus("result_table.helper_bonus", "Shift proposed for each helper", 1, low=0, high=4)
ATTACK_ROLL = Choice(
    "result_table.attack_roll",
    "Before the table comes",
    "always",
    (("always", "one attack roll"), ("never", "no attack roll")),
)
GRAPPLERS = Number("result_table.grapplers", "Grapplers that one roll takes", 1, low=1, high=100)
ROUNDS = Number("result_table.rounds", "Rounds that one roll takes", 1, low=1, high=100)
ROUND_HELD = Bonus("result_table.round_held", "Ongoing: shift for each round of a hold", 1, low=0)
OTHER_HOLDER = Bonus("result_table.other_holder", "Ongoing: shift for each extra holder", 1, low=0)
ESCAPE_PENALTY = Bonus("result_table.escape_penalty", "Ongoing: escape, for each extra holder", -2, high=0)

TABLE_MODIFIER = Bonus("table_modifier", "Table modifier", 0, low=-4, high=4)


_OF_A_GROUPS_TABLE = (TABLE.key, ATTACK_ROLL.key, HELPER_BONUS.key, GRAPPLERS.key, ROUNDS.key)


def _rules_for(fight: Fight, move: Move) -> Ruleset:
    """A group that is too small for the house's table plays by the book's."""
    rules = fight.rules
    if len(move.by) >= rules[GRAPPLERS]:
        return rules
    others = {key: value for key, value in rules.house.values.items() if key not in _OF_A_GROUPS_TABLE}
    return replace(rules, house=replace(rules.house, values=others))


def _hinder(
    scene: Scene, target: Combatant, status: Status, last_round: int, source: Combatant | None
) -> None:
    to_hit = scene.fight.rules[ATTACK_PENALTY] if status == statuses.ATTACK_PENALTY else 0
    scene.inflict(target, status, last_round, source, to_hit=to_hit)


def _is_tightening(fight: Fight, move: Move) -> bool:
    """True if all of these have hold of the target already."""
    if not fight.rules.has(ONGOING):
        return False
    return all(fight.victim_of(grappler) == move.target for grappler in move.by)


def _grip(fight: Fight, victim: Combatant) -> list[Modifier]:
    holds = fight.holds_on(victim)
    rounds = fight.round - min(hold.since_round for hold in holds)
    others = len(holds) - 1
    return [
        Modifier(rounds * fight.rules[ROUND_HELD], f"for {counted(rounds, 'round')} held"),
        Modifier(others * fight.rules[OTHER_HOLDER], f"for {number_word(others)} more"),
    ]


def _ages_of_holds(fight: Fight, defender: int) -> dict[int, int]:
    return {hold.holder: fight.round - hold.since_round for hold in fight.holds}


def _table_roll(fight: Fight, move: Move) -> Roll:
    modifiers = [Modifier(move.given(TABLE_MODIFIER), "table modifier")]
    if fight.rules.has(SIZE_SHIFT):
        steps = move.primary.sheet.size_step - move.target.sheet.size_step
        modifiers.append(Modifier(steps * fight.rules[SIZE_STEP], "size"))
    if _is_tightening(fight, move):
        modifiers += _grip(fight, move.target)
    dice = _rules_for(fight, move)[TABLE].dice
    return Roll(move.primary.key, "Result", dice, that_count(modifiers), purpose="result")


def _roll_result(scene: Scene, move: Move, hit: Checked | None) -> None:
    result = scene.roll(_table_roll(scene.fight, move))
    row = _rules_for(scene.fight, move)[TABLE].row_for(result.value)
    rolls: list[Checked | Rolled] = [hit, result] if hit else [result]
    said = row.words.rstrip(".")
    rounds = 0
    damage = 0
    if row.rounds:
        rolled = scene.roll(Roll(move.primary.key, f"Rounds ({row.words})", row.rounds, purpose="duration"))
        rolls.append(rolled)
        rounds = rolled.value
        said += f", for {counted(rounds, 'round')}"
    if row.damage:
        rolled = scene.roll(flat_damage(move.primary, row.damage))
        rolls.append(rolled)
        damage = rolled.value
        said += f", with {damage} damage"

    template = "{by} {by:grapples|grapple} {target}: {said}."
    scene.tell(template, move.by, move.target, facts={"said": said}, rolls=rolls, felt=True)
    if scene.fight.rules.has(ONGOING):
        _take_hold(scene, move)
    _take_effect(scene, move, row, rounds)
    scene.hurt(move.target, damage, Threat(move.primary))


def _take_hold(scene: Scene, move: Move) -> None:
    scene.take_hold(move.by, move.target, firm=False)
    is_news = not scene.before.holds_on(move.target)
    if is_news and scene.fight.holds_on(move.target):
        scene.tell("{target} is anchored.", target=move.target)


def _take_effect(scene: Scene, move: Move, row: OutcomeRow, rounds: int) -> None:
    target = move.target
    if row.effects:
        scene.spoil_spell(target)
    if statuses.PRONE in row.effects:
        scene.update([target], prone=True)
    if rounds:
        is_a_groups_table = _rules_for(scene.fight, move).changes(GRAPPLERS)
        keepers = move.by if is_a_groups_table else [move.primary]
        for status, keeper in product(_lasting(row), keepers):
            _hinder(scene, target, status, scene.last_round_of(target, rounds), keeper)
    elif statuses.LOSES_ACTION in row.effects:
        scene.inflict(target, statuses.LOSES_ACTION, scene.fight.round)


def _lasting(row: OutcomeRow) -> list[Status]:
    """Returns what a row's rounds are for.

    They keep the prone down only if the row has nothing else to time.
    """
    lasting = [effect for effect in row.effects if effect != statuses.PRONE]
    if statuses.PRONE in row.effects and not lasting:
        return [KEPT_DOWN]
    return lasting


def _keep_busy(scene: Scene, move: Move) -> None:
    more_rounds = _rules_for(scene.fight, move)[ROUNDS] - 1
    if more_rounds:
        scene.update(move.by, facing=move.target.key)
        for grappler in move.by:
            scene.inflict(grappler, WRESTLING, scene.fight.round + more_rounds)


def _is_wrestling_nobody(fight: Fight, condition: Condition) -> bool:
    opponent = fight[condition.target].facing
    if condition.status != WRESTLING.key or opponent is None:
        return False
    return opponent not in fight.combatants or statuses.is_out(fight, fight[opponent])


class Grapple(actions.Grapple):
    one_roll = True
    inputs = (TABLE_MODIFIER,)

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        yield from super().actor_objections(fight, actor, move)
        hold = fight.hold_by(actor)
        if hold and hold.since_round >= fight.round:
            yield Refusal(f"{actor.label} took hold only this round.")

    def despite_hold(self, fight: Fight, holder: Combatant, move: Move) -> bool:
        return fight.rules.has(ONGOING) and fight.victim_of(holder) == move.target

    def _skips_attack_roll(self, fight: Fight, move: Move) -> bool:
        return _rules_for(fight, move)[ATTACK_ROLL] == "never" or _is_tightening(fight, move)

    def prominence(self, fight: Fight, move: Move) -> Prominence:
        return "first" if _is_tightening(fight, move) else "usual"

    def proposed_inputs(self, fight: Fight, move: Move) -> Mapping[str, int]:
        if _is_tightening(fight, move):
            return {TABLE_MODIFIER.key: 0}  # the helpers are counted already
        helpers = len(move.by) - 1
        return {TABLE_MODIFIER.key: min(_rules_for(fight, move)[HELPER_BONUS] * helpers, TABLE_MODIFIER.high)}

    def outlook(self, fight: Fight, move: Move) -> str:
        roll = _table_roll(fight, move)
        shift = f" at {signed(added(roll.modifiers))}" if roll.modifiers else ""
        lead = "Roll" if self._skips_attack_roll(fight, move) else "On a hit,"
        needed = fight.rules[GRAPPLERS]
        if len(move.by) < needed:
            return f"{lead} {roll.dice}{shift} on the book’s table: yours takes {number_word(needed)}."
        return f"{lead} {roll.dice}{shift} on the result table."

    def resolve(self, scene: Scene, move: Move) -> None:
        _keep_busy(scene, move)
        if self._skips_attack_roll(scene.fight, move):
            _roll_result(scene, move, hit=None)
            return
        attack = scene.check(move.check(scene.fight, move.primary, self.label))
        if attack.success:
            _roll_result(scene, move, attack)
        else:
            scene.tell("{by} {by:fails|fail} to grapple {target}.", move.by, move.target, rolls=(attack,))


class BreakFree(osric.BreakFree):
    """Without `ongoing` only a monster's hug or coils can call for it, and the roll is OSRIC's."""

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        yield from super().actor_objections(fight, actor, move)
        if not fight.rules.has(ONGOING):
            return
        for status in (statuses.PINNED, statuses.CANNOT_ATTACK):
            if statuses.has_condition(fight, actor, status):
                yield Refusal(f"{actor.label} {status.said}.")

    def asks(self, fight: Fight, move: Move, asked: Number) -> bool:
        return not fight.rules.has(ONGOING)

    def outlook(self, fight: Fight, move: Move) -> str:
        return "" if fight.rules.has(ONGOING) else super().outlook(fight, move)

    def resolve(self, scene: Scene, move: Move) -> None:
        if scene.fight.rules.has(ONGOING):
            self._fight_free(scene, move)
        else:
            super().resolve(scene, move)

    def _fight_free(self, scene: Scene, move: Move) -> None:
        fight = scene.fight
        holders = fight.holders_of(move.primary)
        others = len(holders) - 1
        crowd = Modifier(others * fight.rules[ESCAPE_PENALTY], f"held by {number_word(len(holders))}")
        ac = min(armour_class(fight, holder) for holder in holders)
        check = attack_check(fight, move.primary, None, self.label, (crowd, move.dm_modifier), ac)
        self.attempt(scene, check)
        if not scene.fight.holds_on(move.primary):
            scene.let_go(holders)


_ONGOING_TACTICS = Tactics(
    "The attackers grapple together every round, with the shift proposed for helpers until they have a hold. "
    "The defender tries to break free, or else stands up if knocked down.",
    goal=statuses.PINNED,
    defences=(BreakFree.key, "stand"),
    follow_up=Grapple.key,
    pile_on=True,
    interchangeable=True,
    gists=_ages_of_holds,
)


class ResultTable(Variant):
    key = "result_table"
    name = "Guy’s result table"
    explanation = "Hit, then roll on a table for what it does and for how long."
    summary = Summary(Family.ONE_ROLL, "A surprise with every hit, and little to keep track of.", takedown=41)
    credit = "By Guy, from his comments on Chgowiz’s post on grappling in OSRIC."
    actions = (BreakFree(), actions.Stand(), actions.Attack(), Grapple(), actions.Release())
    options = (SIZE_SHIFT, ONGOING)
    settings = (
        ATTACK_PENALTY,
        SIZE_STEP,
        HELPER_BONUS,
        ATTACK_ROLL,
        GRAPPLERS,
        ROUNDS,
        ROUND_HELD,
        OTHER_HOLDER,
        ESCAPE_PENALTY,
        TABLE,
    )
    has_holds = False
    timed_statuses = (*_TIMED, statuses.LOSES_ACTION, KEPT_DOWN, WRESTLING)
    tactics = Tactics(
        "The attackers grapple together every round, with the shift proposed for helpers. A defender who "
        "is knocked down stands up.",
        goal=statuses.PINNED,
        defences=("stand",),
        pile_on=True,
        interchangeable=True,
        most_that_count=1 + TABLE_MODIFIER.high,
    )
    rules = (
        Rule(
            "Grapple",
            "The primary makes {attack_roll}, and on a hit rolls {table} on the table.",
            unless_changed=ATTACK_ROLL,
        ),
        Rule(
            "Grapple", "The primary rolls {table} on the table, with {attack_roll}.", if_changed=ATTACK_ROLL
        ),
        Rule(
            "Grapple", "The DM may move that roll by up to 4 either way, for helpers, strength and the like."
        ),
        Rule(
            "Grapple",
            "Wrastle proposes {helper_bonus} for each helper. A total past either end takes the end row.",
            ruling=True,
        ),
        Rule("Grapple", "Each step of size moves the roll by {size_step}.", ruling=True, when=SIZE_SHIFT),
        Rule(
            "Grapple",
            "One roll stands for {rounds} rounds, in which the grapplers can neither attack nor roll again. "
            "They are free sooner if they let go, or if their opponent is out of the fight.",
            if_changed=ROUNDS,
        ),
        Rule(
            "Grapple",
            "All this is for {grapplers} or more grapplers. A smaller group plays by the book: an attack "
            "roll, and on a hit the book’s table, which takes one round.",
            if_changed=GRAPPLERS,
        ),
        Rule(
            "Effects",
            "Where a row only knocks down, its rounds are how long the target must stay down. Someone held "
            "fast takes no action, and can be bound.",
            ruling=True,
            if_changed=TABLE,
        ),
        Rule("Effects", "Hampered attacks are at {attack_penalty}."),
        Rule("Effects", "The grappler stays free to act.", unless=ONGOING, unless_changed=ROUNDS),
        Rule(
            "Effects",
            "Whatever limits attacks limits grappling too, and the pinned cannot stand.",
            ruling=True,
        ),
        Rule(
            "Effects",
            "A timed effect ends early if the grappler lets go or goes down.",
            ruling=True,
            unless_changed=GRAPPLERS,
        ),
        Rule(
            "Effects",
            "A timed effect ends early once every grappler has let go or gone down. In a smaller group, only "
            "the primary counts.",
            ruling=True,
            if_changed=GRAPPLERS,
        ),
        Rule(
            "Holding on",
            "A hit also gives every grappler a hold, and the target is anchored: unable to move, but "
            "otherwise free. From the next round the holders may roll on the table with no attack roll, at "
            "{round_held} for each round since the oldest hold and {other_holder} for each other holder. A "
            "group that includes someone with no hold makes an attack roll, and adds neither bonus.",
            ruling=True,
            when=ONGOING,
        ),
        Rule(
            "Break free",
            "The anchored make an attack roll against the holders’ best AC, at {escape_penalty} for each "
            "holder after the first. A hit ends every hold, and the effects that those holders keep up. "
            "Nobody may try who is pinned or cannot attack.",
            ruling=True,
            when=ONGOING,
        ),
    )

    def tables_under(self, rules: Ruleset) -> list[tuple[str, OutcomeTable]]:
        tables = super().tables_under(rules)
        if rules.changes(TABLE) and rules.changes(GRAPPLERS):
            tables.append(("The book’s table, for a smaller group", TABLE.default))
        return tables

    def after_action(self, scene: Scene, action: Action, move: Move) -> None:
        if action.key == actions.Release.key:
            free = keys_of(move.by)
            scene.end_conditions(lambda busy: busy.status == WRESTLING.key and busy.target in free)

    def settle(self, scene: Scene) -> None:
        fight = scene.fight
        if fight.rules.changes(ROUNDS):
            scene.end_conditions(lambda condition: _is_wrestling_nobody(fight, condition))

    def holds_under(self, rules: Ruleset) -> bool:
        return rules.has(ONGOING)

    def tactics_under(self, rules: Ruleset) -> Tactics:
        if rules.has(ONGOING):
            return _ONGOING_TACTICS
        if rules.changes(HELPER_BONUS) or rules.changes(GRAPPLERS) or rules.changes(ROUNDS):
            return replace(self.tactics, most_that_count=None)
        return self.tactics

    def give_hold(self, scene: Scene, holders: Sequence[Combatant], target: Combatant) -> None:
        scene.take_hold(holders, target, firm=False)

    def adopt_holds(self, scene: Scene) -> None:
        """A wrestler's hold only anchors here."""
        scene.change(holds=tuple(replace(hold, firm=hold.by_power) for hold in scene.fight.holds))
        super().adopt_holds(scene)

    def house_values_for(self, boiled: Boiled) -> Mapping[str, Any]:
        return {
            TABLE.key: boiled.table,
            ATTACK_ROLL.key: "never",
            HELPER_BONUS.key: 0,
            GRAPPLERS.key: boiled.grapplers,
            ROUNDS.key: boiled.rounds,
        }

    def give_effect(self, scene: Scene, target: Combatant, status: Status, last_round: int) -> None:
        _hinder(scene, target, status, last_round, None)

    def tangles(self, fight: Fight) -> list[Tangle]:
        """Whoever keeps an effect up is drawn like a holder."""
        pairs = [(effect.source, effect.target) for effect in fight.conditions if effect.source]
        pairs += [(hold.holder, hold.target) for hold in fight.holds]
        grapplers: dict[int, list[Combatant]] = {}
        for grappler, victim in dict.fromkeys(pairs):
            grapplers.setdefault(victim, []).append(fight[grappler])
        return [Tangle(fight[victim], group) for victim, group in grapplers.items()]
