"""Who can do what now, and what they need to roll. Every answer comes from a dry run of the engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from . import rounds
from .actions import Action
from .engine import Act, run
from .errors import Refusal
from .rolls import Check, Request
from .sources import NeedsRoll, TableDice
from .state import Combatant, Fight
from .variants import variant_of
from .variants.base import Tangle


@dataclass(frozen=True)
class Selection:
    """What the DM has picked so far."""

    by: tuple[int, ...] = ()
    target: int | None = None
    modifier: int = 0
    inputs: Mapping[str, int] = field(default_factory=dict)
    primary: int | None = None  # None leaves it to whoever has the best chance
    anyway: str = ""  # the action that the DM has chosen to allow


@dataclass(frozen=True)
class Offer:
    action: Action
    command: Act
    refusal: Refusal | None = None
    first_roll: Request | None = None
    outlook: str = ""
    alike: bool = False  # there are several, and any of them would need the same

    @property
    def chance(self) -> Fraction:
        return self.first_roll.chance if isinstance(self.first_roll, Check) else Fraction(1)


def offers(fight: Fight, selection: Selection) -> list[Offer]:
    return [offer(fight, action, selection) for action in variant_of(fight.rules).actions]


def command_for(fight: Fight, key: str, selection: Selection) -> Act:
    """Exactly what was offered under this key: the same primary, and the same proposed inputs."""
    for action in variant_of(fight.rules).actions:
        if action.key == key:
            return offer(fight, action, selection).command
    return Act(key, selection.by)  # for the engine to refuse


def offer(fight: Fight, action: Action, selection: Selection) -> Offer:
    target = selection.target if action.targeted else None
    command = Act(action.key, selection.by, target, selection.modifier, {}, selection.anyway == action.key)
    first = _dry_run(fight, action, command, selection.inputs)
    if first.refusal or len(selection.by) == 1:
        return first
    kinds = _unlike(fight, selection.by)
    if len(kinds) == 1 or not action.one_roll:
        return replace(first, alike=len(kinds) == 1 and isinstance(first.first_roll, Check))
    leaders = [selection.primary] if selection.primary and selection.primary in selection.by else kinds
    orders = ((key, *(other for other in selection.by if other != key)) for key in leaders)
    runs = (_dry_run(fight, action, replace(command, by=by), selection.inputs) for by in orders)
    return max(runs, key=lambda each: each.chance)


def _dry_run(fight: Fight, action: Action, command: Act, typed: Mapping[str, int]) -> Offer:
    try:
        _, move = command.read(fight)
        given = {each.key: typed[each.key] for each in action.inputs if each.key in typed}
        command = replace(command, inputs={**action.proposed_inputs(fight, move), **given})
        run(fight, command, TableDice())
    except Refusal as refusal:
        return Offer(action, command, refusal)
    except NeedsRoll as needed:
        return Offer(action, command, None, needed.request, action.outlook(fight, command.read(fight)[1]))
    return Offer(action, command)


def _unlike(fight: Fight, keys: Sequence[int]) -> list[int]:
    """One of each kind, since forty identical goblins need not each try leading."""
    kinds: dict[object, int] = {}
    for each in (fight[key] for key in keys):
        kind = replace(each, key=0, number=None, hp=0, max_hp=0), *fight.conditions_on(each)
        kinds.setdefault(kind, each.key)
    return list(kinds.values())


def yet_to_act(fight: Fight) -> list[Combatant]:
    """Those whose turn it is and who have an action to take, in the order to take them."""
    sides = {side.key for side in rounds.acting_sides(fight)}
    waiting = [each for each in fight.combatants.values() if each.side in sides and each.actions]
    able = [each for each in waiting if not each.down or rounds.has_parting_blow(fight, each)]
    late = variant_of(fight.rules).acts_late
    # Holders and the held come first, as the table is waiting on them. The hidden wait for the DM.
    return sorted(
        (each for each in able if not each.hidden or fight.hold_by(each) or fight.holders_of(each)),
        key=lambda each: (late(fight, each), not (fight.hold_by(each) or fight.holders_of(each))),
    )


def propose(fight: Fight) -> Selection:
    """The likely next step: holders at their victim, the held at their escape, like monsters together."""
    waiting = yet_to_act(fight)
    for first in waiting:
        if not _has_something_to_do(fight, _aimed(fight, [first])):
            continue
        together = _aimed(
            fight, [each for each in waiting if each == first or _go_together(fight, first, each)]
        )
        return together if _has_something_to_do(fight, together) else _aimed(fight, [first])
    return Selection()


def _aimed(fight: Fight, group: Sequence[Combatant]) -> Selection:
    return Selection(tuple(each.key for each in group), likely_target(fight, group))


def _has_something_to_do(fight: Fight, selection: Selection) -> bool:
    actions = (action for action in variant_of(fight.rules).actions if action.costs_action)
    return any(not offer(fight, action, selection).refusal for action in actions)


def _go_together(fight: Fight, one: Combatant, other: Combatant) -> bool:
    if one.side != other.side or fight.holders_of(one) or fight.holders_of(other):
        return False
    if fight.hold_by(one) or fight.hold_by(other):
        return fight.victim_of(one) == fight.victim_of(other)
    hindered = fight.conditions_on(one) or fight.conditions_on(other)
    return (one.name, one.prone, one.down) == (other.name, other.prone, other.down) and not hindered


def forced_target(fight: Fight, group: Sequence[Combatant]) -> int | None:
    """A holder can aim only at their victim."""
    victim = fight.victim_of(group[0]) if group else None
    return victim.key if victim and victim not in group else None


def likely_target(fight: Fight, group: Sequence[Combatant]) -> int | None:
    if not group:
        return None
    first = group[0]
    grapplers = [fight[each.source] for each in fight.conditions_on(first) if each.source]
    reaching = [each for tangle in tangles(fight) if tangle.victim == first for each in tangle.reaching]
    foes = [each for each in fight.combatants.values() if each.side != first.side and not each.hidden]
    # Monsters turn on the party before each other, and friends go for whoever is holding someone.
    foes.sort(key=lambda each: (fight.in_party(each) == fight.in_party(first), not fight.hold_by(each)))
    candidates = (*fight.holders_of(first), *grapplers, *reaching, *foes)
    return forced_target(fight, group) or next(
        (each.key for each in candidates if not each.down and each not in group), None
    )


def tangles(fight: Fight) -> list[Tangle]:
    return variant_of(fight.rules).tangles(fight)


def open_to(fight: Fight, victim: Combatant) -> list[Offer]:
    """What someone in a grapple may do when their turn next comes."""
    rested = replace(victim, actions=1, began_free=False)
    fight = replace(fight, combatants={**fight.combatants, victim.key: rested})
    return [
        each
        for each in offers(fight, _aimed(fight, [rested]))
        if each.action.costs_action and not each.refusal
    ]
