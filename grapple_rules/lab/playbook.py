"""This module says what each side does with its turn, going by the variant's tactics."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..actions import Action, Attack, BreakFree, Move, Stand
from ..engine import Act
from ..fight.state import Combatant, Fight, keys_of
from ..fight.statuses import is_free
from ..variants import variant_of
from .matchup import DEFENDER, attackers_in, tactics_in


@dataclass(frozen=True, eq=False)
class PlannedTurn:
    """The first of `choices` that the rules allow is taken, over and over unless it happens `once`."""

    choices: Callable[[Fight, Collection[int]], Iterator[Act]]  # given the attackers who take part
    once: bool = False


def taking_part(fight: Fight) -> frozenset[int]:
    """Returns the attackers who take part, which is settled as a round opens."""
    participants = attackers_in(fight) if all_take_part(fight) else fight.holders_of(fight[DEFENDER])
    return frozenset(keys_of(participants))


def all_take_part(fight: Fight) -> bool:
    return tactics_in(fight).pile_on or not fight.holds_on(fight[DEFENDER])


def _go_together(fight: Fight) -> bool:
    tactics = tactics_in(fight)
    return tactics.contest or _action(fight, tactics.grabs[0]).one_roll


def most_at_once(fight: Fight) -> int | None:
    """Returns how many attackers who have yet to act can bear on the next action, or None for all."""
    return tactics_in(fight).most_that_count if _go_together(fight) else 1


def orders(fight: Fight, defence: PlannedTurn) -> list[tuple[PlannedTurn, PlannedTurn]]:
    """Returns the orders in which a round of wrestling may go. They are equally likely."""
    tactics = tactics_in(fight)
    wrestling = _WRESTLE_TOGETHER if _go_together(fight) else _WRESTLE_SINGLY
    if tactics.defender_first:
        return [(defence, wrestling)]
    return [(defence, wrestling), (wrestling, defence)]


def _action(fight: Fight, key: str) -> Action:
    action = variant_of(fight.rules).action(key)
    assert action, "tactics name only the variant's own actions"
    return action


def _act(fight: Fight, key: str, by: Sequence[Combatant], target: int = DEFENDER) -> Act:
    """Returns the action with whatever inputs the DM's page would have proposed."""
    action = _action(fight, key)
    act = Act(key, keys_of(by), target if action.targeted else None)
    if not action.inputs:
        return act
    _, move = act.read(fight)
    return replace(act, inputs=action.proposed_inputs(fight, move))


def _able(fight: Fight, participants: Collection[int]) -> Iterator[Combatant]:
    for attacker in attackers_in(fight):
        if attacker.actions and attacker.key in participants and is_free(fight, attacker):
            yield attacker


def _wrestle_together(fight: Fight, participants: Collection[int]) -> Iterator[Act]:
    tactics = tactics_in(fight)
    able = list(_able(fight, participants))
    if holders := [attacker for attacker in able if fight.hold_by(attacker)]:
        if tactics.follow_up:
            yield _act(fight, tactics.follow_up, holders)
        return
    for grab in tactics.grabs:
        willing = [attacker for attacker in able if _may_try(fight, grab, attacker)]
        for count in range(len(willing), 0, -1):  # as many as can get at the defender
            yield _act(fight, grab, willing[:count])


def _may_try(fight: Fight, key: str, attacker: Combatant) -> bool:
    """One who may not would have the whole group refused."""
    alone = Move([attacker], [fight[DEFENDER]])
    return not any(_action(fight, key).actor_objections(fight, attacker, alone))


def _holders_first(fight: Fight, participants: Collection[int]) -> Iterable[Combatant]:
    able = {attacker.key: attacker for attacker in _able(fight, participants)}
    holders = [able.pop(hold.holder) for hold in fight.holds if hold.holder in able]
    return [*holders, *able.values()]


def _wrestle_singly(fight: Fight, participants: Collection[int]) -> Iterator[Act]:
    tactics = tactics_in(fight)
    for attacker in _holders_first(fight, participants):
        if not fight.hold_by(attacker):
            for grab in tactics.grabs:
                yield _act(fight, grab, [attacker])
        elif tactics.follow_up:
            yield _act(fight, tactics.follow_up, [attacker])


def _use_weapons(fight: Fight, participants: Collection[int]) -> Iterator[Act]:
    for attacker in attackers_in(fight):
        if _may_have_time(attacker) and not attacker.down:
            yield _act(fight, Attack.key, [attacker])


def _may_have_time(who: Combatant) -> bool:
    """A fighter may have more attacks after the first."""
    return bool(who.actions or who.attacks_made)


def _nearest_foe(fight: Fight) -> Combatant | None:
    """Returns the oldest holder, or else the first attacker who is up."""
    foes = [*fight.holders_of(fight[DEFENDER]), *attackers_in(fight)]
    return next((foe for foe in foes if not foe.down), None)


def _defend(fight: Fight, keys: Sequence[str]) -> Iterator[Act]:
    defender = fight[DEFENDER]
    if not _may_have_time(defender):
        return
    for key in keys:
        if not _action(fight, key).targeted:
            if not _is_pointless(fight, key):
                yield _act(fight, key, [defender])
        elif foe := _nearest_foe(fight):
            yield _act(fight, key, [defender], foe.key)


def _is_pointless(fight: Fight, key: str) -> bool:
    """Being refused costs nearly as much as acting, so the commonest refusals are not asked for."""
    defender = fight[DEFENDER]
    if key == Stand.key:
        return not defender.prone
    return key == BreakFree.key and not fight.holds_on(defender)


def _resist(fight: Fight, participants: Collection[int]) -> Iterator[Act]:
    return _defend(fight, tactics_in(fight).defences)


def _fight_back(fight: Fight, participants: Collection[int]) -> Iterator[Act]:
    keys = dict.fromkeys((*tactics_in(fight).defences, Stand.key, Attack.key))
    return _defend(fight, [key for key in keys if variant_of(fight.rules).action(key)])


_WRESTLE_TOGETHER = PlannedTurn(_wrestle_together, once=True)
_WRESTLE_SINGLY = PlannedTurn(_wrestle_singly)
USE_WEAPONS = PlannedTurn(_use_weapons)
RESIST = PlannedTurn(_resist)
FIGHT_BACK = PlannedTurn(_fight_back)
