"""Who can do what now, and what they need to roll. Every answer comes from a dry run of the engine."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from operator import attrgetter
from typing import get_args

from ..actions import Action, Move
from ..actions.base import Prominence
from ..dice.rolls import Check, Request
from ..dice.sources import NeedsRoll, NoDice
from ..engine import Act, actions_for, run
from ..errors import Refusal
from ..fight.state import Combatant, Fight, keys_of
from ..fight.statuses import is_out
from ..play.attack import attack_check
from ..variants import variant_of
from ..variants.base import Tangle

_PROMINENCES = get_args(Prominence)

# Two who differ only in these need the same roll. Any other field may matter, and so may a new one.
_NO_HELP_TO_A_ROLL = ("key", "number", "hp", "max_hp", "initiative", "facing")
_MAY_HELP_A_ROLL = [part.name for part in fields(Combatant) if part.name not in _NO_HELP_TO_A_ROLL]
_what_may_help_a_roll = attrgetter(*_MAY_HELP_A_ROLL)  # comparing blanked copies slows a big fight


@dataclass(frozen=True)
class Selection:
    """What the DM has picked so far."""

    by: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()
    modifier: int = 0
    inputs: Mapping[str, int] = field(default_factory=dict)
    primary: int | None = None  # None leaves it to whoever has the best chance
    anyway: str = ""  # the action that the DM has chosen to allow
    named: str = ""  # a spell or power, in place of picking one


@dataclass(frozen=True)
class Offer:
    action: Action
    command: Act
    refusal: Refusal | None = None
    move: Move | None = None  # unless refused
    first_roll: Request | None = None
    prominence: Prominence = "usual"
    odds: str = ""  # where the action has better ones than its first roll's
    outlook: str = ""
    alike: bool = False  # there are several, and any of them would need the same

    def in_words(self, fight: Fight) -> str:
        """For the middle of a sentence: "attack bare-handed, at a holder"."""
        manner = self.action.manner(fight, self.move) if self.move else ""
        return f"{self.action.label.lower()} {manner}".strip()

    @property
    def rank(self) -> int:
        """Lowest for the likeliest."""
        return _PROMINENCES.index(self.prominence)

    @property
    def chance(self) -> Fraction:
        return self.first_roll.chance if isinstance(self.first_roll, Check) else Fraction(1)


def offers(fight: Fight, selection: Selection) -> list[Offer]:
    """The likeliest first."""
    every = [offer(fight, action, selection) for action in actions_for(fight, selection.by)]
    return sorted(every, key=lambda made: made.rank)


def command_for(fight: Fight, key: str, selection: Selection) -> Act:
    """Exactly what was offered under this key: the same primary, and the same proposed inputs."""
    for action in actions_for(fight, selection.by):
        if action.key == key:
            made = offer if _leaders(fight, action, selection) else allowed
            return made(fight, action, selection).command
    raise Refusal("Pick an action first.", firm=True)


def offer(fight: Fight, action: Action, selection: Selection) -> Offer:
    return worked_out(fight, allowed(fight, action, selection), selection)


def worked_out(fight: Fight, made: Offer, selection: Selection) -> Offer:
    """What `allowed` gave, with its odds and its best leader."""
    action = made.action
    first = _with_odds(fight, made)
    if not isinstance(first.first_roll, Check) or len(selection.by) == 1:
        return first
    leaders = _leaders(fight, action, selection)
    if not leaders:
        all_alike = len(_one_of_each_kind(fight, selection.by)) == 1
        return replace(first, alike=all_alike and not first.command.more_targets)
    led = [_with_odds(fight, allowed(fight, action, _led_by(selection, leader))) for leader in leaders]
    return max(led, key=lambda other: other.chance)


def allowed(fight: Fight, action: Action, selection: Selection) -> Offer:
    """Only whether it may be done. Its odds would take a dry run, which costs several times as much."""
    command = _command(action, selection)
    try:
        move = command.move(fight, action)
        if action.inputs:
            typed = {
                asked.key: selection.inputs[asked.key]
                for asked in action.inputs
                if asked.key in selection.inputs
            }
            inputs = {**action.proposed_inputs(fight, move), **typed}
            command = replace(command, inputs=inputs)
            move = command.move(fight, action)
        if action.aims_freely and not move.targets:
            command = _aimed_at(command, action.likely_targets(fight, move))
            move = command.move(fight, action)
        command.objection(fight, action, move)
    except Refusal as refusal:
        return Offer(action, command, refusal)
    prominence = "first" if command.anyway else action.prominence(fight, move)
    return Offer(action, command, move=move, prominence=prominence)


def _command(action: Action, selection: Selection) -> Act:
    targets = selection.targets if action.targeted else ()
    return Act(
        action.key,
        selection.by,
        target=targets[0] if targets else None,
        modifier=selection.modifier,
        anyway=selection.anyway == action.key,
        more_targets=targets[1:],
        engages=True,
        named=selection.named if action.aims_freely else "",
    )


def _aimed_at(command: Act, targets: Sequence[Combatant]) -> Act:
    if not targets:
        return command
    first, *others = keys_of(targets)
    return replace(command, target=first, more_targets=tuple(others))


def _with_odds(fight: Fight, made: Offer) -> Offer:
    if not made.move:
        return made
    first_roll = None
    try:
        if made.action.rolls(fight, made.move):
            run(fight, made.command, NoDice())
    except Refusal as refusal:
        return Offer(made.action, made.command, refusal)
    except NeedsRoll as needed:
        first_roll = needed.request
    odds = made.action.odds(fight, made.move)
    return replace(made, first_roll=first_roll, odds=odds, outlook=made.action.outlook(fight, made.move))


def _leaders(fight: Fight, action: Action, selection: Selection) -> list[int]:
    """Those worth trying as the primary. Nobody, where it would make no difference."""
    if not action.one_roll or not all(key in fight.combatants for key in selection.by):
        return []
    kinds = _one_of_each_kind(fight, selection.by)
    if len(kinds) < 2:
        return []
    return [selection.primary] if selection.primary in selection.by else kinds


def _led_by(selection: Selection, leader: int) -> Selection:
    others = [key for key in selection.by if key != leader]
    return replace(selection, by=(leader, *others))


def _one_of_each_kind(fight: Fight, keys: Sequence[int]) -> list[int]:
    """Forty identical goblins need not each try leading."""
    first_of_kind: dict[Hashable, int] = {}
    for key in keys:
        who = fight[key]
        kind = (_what_may_help_a_roll(who), tuple(fight.conditions_on(who)))
        first_of_kind.setdefault(kind, key)
    return list(first_of_kind.values())


def needs(fight: Fight, who: Combatant) -> list[tuple[Combatant, Check]]:
    """The plain attack roll against each opponent who is still in the fight."""
    foes = [foe for foe in fight.combatants.values() if foe.side != who.side and not is_out(fight, foe)]
    return [(foe, attack_check(fight, who, foe, "")) for foe in foes]


def tangles(fight: Fight) -> list[Tangle]:
    return variant_of(fight.rules).tangles(fight)


def open_to(fight: Fight, tangle: Tangle) -> list[Offer]:
    """What its victim may do about it, now if they have yet to act and otherwise next round."""
    victim = tangle.victim
    grapplers = [*tangle.holders, *tangle.reaching]
    opponent = fight.victim_of(victim) or grapplers[0]
    ready = victim if victim.actions else replace(victim, actions=1, began_free=False)
    fight = replace(fight, combatants={**fight.combatants, victim.key: ready})
    selection = Selection((victim.key,), (opponent.key,))
    actions = [action for action in variant_of(fight.rules).actions if action.costs_action(fight, ready)]
    made = [offer(fight, action, selection) for action in actions]
    return [choice for choice in made if not choice.refusal]
