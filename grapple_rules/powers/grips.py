"""A power may take a hold, which may do damage each round."""

from dataclasses import replace

from ..fight.powers import Power
from ..fight.state import Combatant, Fight
from ..fight.statuses import is_out
from ..fight.traits import Threat
from ..play.attack import flat_damage, land
from ..play.scene import Scene
from .harm import dice_of, not_immune
from .immunity import mid_sentence


def gripping_with(fight: Fight, holder: Combatant) -> Power | None:
    hold = fight.hold_by(holder)
    if not hold or not hold.by_power:
        return None
    return next((power for power in holder.sheet.powers if power.grip), None)


def may_attack_while_gripping(fight: Fight, holder: Combatant) -> bool:
    power = gripping_with(fight, holder)
    return bool(power and power.grip and power.grip.holder_attacks)


def may_attack_from_grip(fight: Fight, victim: Combatant) -> bool:
    holders = fight.holders_of(victim)
    if not holders or victim.pinned:
        return False
    for holder in holders:
        power = gripping_with(fight, holder)
        if not (power and power.grip and power.grip.victim_attacks):
            return False
    return True


def in_its_grip(holder: Combatant) -> str:
    """Coils would say what a hidden creature is."""
    return "" if holder.hidden else " in its {grip}"


def take_grip(scene: Scene, holder: Combatant, victim: Combatant) -> None:
    if not scene.fight.is_held(holder) and not is_out(scene.fight, scene.now(holder)):
        scene.take_hold([holder], victim)
        _mark_squeezed(scene, holder)


def is_due_to_squeeze(fight: Fight, holder: Combatant) -> bool:
    power = gripping_with(fight, holder)
    hold = fight.hold_by(holder)
    if not power or not hold:
        return False
    return bool(power.each_round) and hold.squeezed_in != fight.round


def _mark_squeezed(scene: Scene, holder: Combatant) -> None:
    holds = []
    for hold in scene.fight.holds:
        if hold.holder == holder.key:
            holds.append(replace(hold, squeezed_in=scene.fight.round, firm=True))
        else:
            holds.append(hold)
    scene.change(holds=tuple(holds))


def squeeze(scene: Scene, holder: Combatant) -> None:
    victim = scene.fight.victim_of(holder)
    power = gripping_with(scene.fight, holder)
    if not victim or not power or not power.each_round:
        return
    _mark_squeezed(scene, holder)
    harm = power.each_round
    if not_immune(scene, [victim], harm.kind):
        damage = replace(flat_damage(holder, dice_of(harm, holder)), about=(victim.key,))
        template = "{by} squeezes {target}" + in_its_grip(holder)
        threat = Threat(holder, harm.kind, power=power)
        land(scene, None, damage, template, [holder], victim, threat=threat, grip=mid_sentence(power.name))


def squeeze_those_left(scene: Scene) -> None:
    """It is automatic, so whatever the DM has not entered by the round's end is rolled then."""
    for hold in scene.fight.holds:
        holder = scene.fight[hold.holder]
        if is_due_to_squeeze(scene.fight, holder):
            squeeze(scene, holder)
