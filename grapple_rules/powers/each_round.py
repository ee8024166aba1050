"""What powers do as a round closes: burning, then whatever their owners do each round, then regeneration."""

from ..dice import read_dice
from ..dice.rolls import Roll
from ..fight.powers import Regeneration
from ..fight.state import Combatant
from ..fight.statuses import PETRIFIED, is_under, once_each
from ..play.scene import Scene
from . import harm
from .resolve import Use
from .uses import spend, uses_left


def close_round(scene: Scene) -> None:
    if not scene.fight.round:
        return
    burning = dict.fromkeys(condition.target for condition in scene.fight.conditions if condition.each_round)
    for key in burning:
        _burn(scene, scene.fight[key])
    for who in list(scene.fight.combatants.values()):
        if who.sheet.powers and not who.dead and not who.gone:
            _play_own_powers(scene, who)


def _burn(scene: Scene, who: Combatant) -> None:
    for condition in once_each(scene.fight, who):
        if condition.each_round and not scene.now(who).dead:
            label = f"{condition.kind.capitalize() or 'Lasting'} damage to {who.label}"
            rolled = scene.roll(Roll(0, label, read_dice(condition.each_round), least=0, takes_total=True))
            harm.deal(scene, [scene.now(who)], rolled.value, condition.kind, [rolled])


def _play_own_powers(scene: Scene, who: Combatant) -> None:
    if is_under(scene.fight, who, PETRIFIED.key):
        return
    for power in who.sheet.powers:
        owner = scene.now(who)
        if power.regeneration:
            _regenerate(scene, owner, power.regeneration)
        elif power.when == "round" and not owner.down and uses_left(owner, power) != 0:
            has_nothing_to_heal = power.healing and not power.ends and owner.hp >= owner.max_hp
            if not has_nothing_to_heal:
                spend(scene, owner, power)
                Use(scene, power, owner).at([owner])


def _regenerate(scene: Scene, who: Combatant, regeneration: Regeneration) -> None:
    gain = min(regeneration.points, who.max_hp - who.lasting_damage - who.hp)
    if gain <= 0 or who.dead or (who.down and not regeneration.rises):
        return
    first_hurt_in = who.first_hurt_in
    if first_hurt_in is None:  # it came to the fight wounded
        first_hurt_in = scene.fight.round
        scene.update([who], first_hurt_in=first_hurt_in)
    if scene.fight.round < first_hurt_in + regeneration.delay:
        return
    public = None if scene.fight.in_party(who) else ""
    scene.tell(f"{{target}} regenerates {gain}.", target=who, public=public)
    scene.set_hp(who, who.hp + gain)
    if who.down and not scene.now(who).down:
        scene.update([who], prone=True)
