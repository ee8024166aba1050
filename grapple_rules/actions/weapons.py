"""This module says which weapon an attacker uses."""

from ..english import sentence_case
from ..fight.sheet import Weapon
from ..fight.state import Combatant, Fight
from ..fight.weapons import is_shot
from ..play.attack import routine
from .base import Move, Pick

WEAPON = Pick("weapon", "Weapon")  # 0 for the usual one, and then the sheet's `weapons` in order


def drawn(attacker: Combatant, move: Move) -> Weapon | None:
    """Returns none for the usual weapon.

    A group follows its primary, as far as each has a weapon of that name.
    """
    choices = move.primary.sheet.weapons
    place = min(move.given(WEAPON), len(choices))
    if place == 0 or attacker.disarmed:
        return None
    for weapon in attacker.sheet.weapons:
        if weapon.name == choices[place - 1].name:
            return weapon
    return None


def place_of_drawn(attacker: Combatant, move: Move) -> int:
    weapon = drawn(attacker, move)
    return attacker.sheet.weapons.index(weapon) + 1 if weapon else 0


def shoots(attacker: Combatant, move: Move) -> bool:
    weapon = drawn(attacker, move)
    return weapon is not None and weapon.missile


def missile_verb(attacker: Combatant, move: Move, otherwise: str) -> str:
    weapon = drawn(attacker, move)
    return "shoots" if weapon and weapon.missile and is_shot(weapon.name) else otherwise


def _usual_name(who: Combatant) -> str:
    if not who.armed:
        return "Bare hands"
    if who.sheet.weapon_name:
        return sentence_case(who.sheet.weapon_name)
    return "Natural weapons" if who.sheet.natural_weapons else "Main weapon"


def weapon_choices(fight: Fight, who: Combatant) -> list[str]:
    usual_damage = "/".join(str(dice) for dice in routine(fight, who))
    choices = [f"{_usual_name(who)} ({usual_damage})"]
    if who.disarmed:
        return choices
    for weapon in who.sheet.weapons:
        choices.append(f"{weapon.name} ({'/'.join(weapon.damage)})")
    return choices
