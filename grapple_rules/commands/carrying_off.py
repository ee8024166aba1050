"""A victim whose holder flees may be carried off."""

from collections.abc import Collection, Sequence

from ..actions.manoeuvres import CARRY_OFF, is_portable
from ..fight.state import Combatant, Fight, keys_of
from ..play.scene import Scene


def _holders_among(fight: Fight, group: Sequence[Combatant], victim: Combatant) -> list[Combatant]:
    keys = keys_of(group)
    return [holder for holder in fight.holders_of(victim) if holder.key in keys]


def _victims_of(fight: Fight, group: Sequence[Combatant]) -> list[Combatant]:
    if fight.rules[CARRY_OFF] == "off":
        return []
    keys = keys_of(group)
    return [
        victim for victim in fight.victims if victim.key not in keys and _holders_among(fight, group, victim)
    ]


def _was_dragged(fight: Fight, group: Sequence[Combatant], victim: Combatant) -> bool:
    keys = keys_of(group)
    return any(hold.dragged and hold.holder in keys for hold in fight.holds_on(victim))


def to_ask_about(fight: Fight, group: Sequence[Combatant]) -> list[Combatant]:
    """Returns those whom the group carries off only if the DM says so, should it flee."""
    victims = []
    for victim in _victims_of(fight, group):
        holders = _holders_among(fight, group, victim)
        can_be_carried = any(is_portable(fight, victim, holder) for holder in holders)
        if can_be_carried and not _was_dragged(fight, group, victim):
            victims.append(victim)
    return victims


def carry_off(scene: Scene, fleeing: Sequence[Combatant], chosen: Collection[int]) -> None:
    """The dragged are taken, and so are those whose keys the DM has `chosen`."""
    fight = scene.fight
    in_doubt = keys_of(to_ask_about(fight, fleeing))
    for victim in _victims_of(fight, fleeing):
        by_the_dms_word = victim.key in in_doubt and victim.key in chosen
        if by_the_dms_word or _was_dragged(fight, fleeing, victim):
            carriers = _holders_among(fight, fleeing, victim)
            scene.tell("{by} {by:carries|carry} {target} off.", carriers, victim, felt=True)
            scene.update([victim], fate="carried_off")
            scene.disentangle(victim, keep_ropes=True)
