"""The one attack roll that everyone uses, and the damage of a hit."""

from collections.abc import Iterable

from .dice import Dice, read_dice
from .games import BARE_HANDS, game_of, naturals
from .rolls import Check, Checked, Modifier, Roll
from .scene import Scene
from .state import Combatant, Fight
from .statuses import STATUSES, statuses_of

PRONE_PENALTY = -4
EXPOSED_BONUS = 4
CHARGE_BONUS = 2


def attack_check(
    fight: Fight,
    attacker: Combatant,
    target: Combatant | None,
    label: str,
    modifiers: Iterable[Modifier] = (),
    ac: int | None = None,
) -> Check:
    """`ac` stands in for the target's own. With no target, nobody's posture helps the roll."""
    game = game_of(fight.rules)
    exposure = [each for each in statuses_of(fight, target) if each.exposes] if target else []
    if ac is None:
        assert target, "an attack roll needs a target or an AC"
        ac = target.ac + (target.shield_and_dexterity if exposure else 0)
    # Two of the same effect do not add up.
    effects = {each.status: each.to_hit for each in fight.conditions_on(attacker)}
    everything = (
        Modifier(game.strength(attacker)[0], "Strength", own=True),
        Modifier(attacker.attack_bonus, "magic", own=True),
        *modifiers,
        Modifier(PRONE_PENALTY * attacker.prone, "prone"),
        *(Modifier(EXPOSED_BONUS, f"target {status.label}") for status in exposure[:1]),
        *(Modifier(to_hit, STATUSES[status].label) for status, to_hit in effects.items()),
    )
    thac0 = game.thac0(attacker)
    return Check(
        attacker.key,
        label,
        game.needed(thac0, ac),
        tuple(modifier for modifier in everything if modifier.value),
        naturals=fight.rules[naturals(game)] == "always",
        thac0_and_ac=(thac0, ac),
    )


def routine(fight: Fight, attacker: Combatant) -> list[Dice]:
    return [read_dice(part) for part in attacker.damage] if attacker.armed else [fight.rules[BARE_HANDS]]


def weapon_damage(fight: Fight, attacker: Combatant, dice: Dice) -> Roll:
    game = game_of(fight.rules)
    strength = game.strength(attacker)[1]
    modifiers = (Modifier(strength, "Strength", own=True),) if strength else ()
    return Roll(attacker.key, "Damage", dice, modifiers, least=game.least_damage, takes_total=True)


def flat_damage(attacker: Combatant, dice: Dice) -> Roll:
    """Damage with no bonus and no minimum, as of a grab."""
    return Roll(attacker.key, "Damage", dice, least=0, takes_total=True)


def land(
    scene: Scene, hit: Checked, damage: Roll, template: str, by: list[Combatant], target: Combatant
) -> None:
    """Roll the damage of a hit, tell of it in the sentence given, and deal it."""
    rolled = scene.roll(damage)
    ending = " for {damage} damage." if rolled.value else ". No damage."
    scene.tell(template + ending, by, target, facts={"damage": rolled.value}, rolls=(hit, rolled), felt=True)
    scene.hurt(target, rolled.value, by=by[0])


def strike(scene: Scene, check: Check, dice: Dice, target: Combatant, verb: str = "hits") -> None:
    """One blow: the attack roll, and on a hit its dice plus Strength."""
    attacker = scene.fight[check.who]
    result = scene.check(check)
    if result.success:
        damage = weapon_damage(scene.fight, attacker, dice)
        land(scene, result, damage, f"{{by}} {verb} {{target}}", [attacker], target)
    else:
        scene.tell("{by} misses {target}.", [attacker], target, rolls=(result,))
