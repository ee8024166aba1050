"""This module reads and writes weapons as a DM types them, one to a line."""

import re
from collections.abc import Iterable

from grapple_rules.dice import read_routine
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import Weapon
from grapple_rules.fight.weapons import is_missile

EXAMPLE = "Long bow: 1d6, missile, silver, +1 to hit"
_TO_HIT = re.compile(r"([+-]\d{1,2})(?: to hit)?", re.ASCII)


def read(text: str) -> tuple[Weapon, ...]:
    weapons = []
    for line in text.splitlines():
        if words := line.split():
            weapons.append(_read_weapon(" ".join(words)))
    return tuple(weapons)


def write(weapons: Iterable[Weapon]) -> str:
    return "\n".join(_write_weapon(weapon) for weapon in weapons)


def _read_weapon(line: str) -> Weapon:
    fault = BadInput(f"Write “{line[:40]}” like this: {EXAMPLE}")
    name, _, rest = line.rpartition(":")
    damage, *details = rest.lower().split(",")
    if not name.strip() or not damage:
        raise fault
    missile = is_missile(name)
    bonus = 0
    silver = False
    for detail in map(str.strip, details):
        if detail in ("missile", "melee"):
            missile = detail == "missile"
        elif detail == "silver":
            silver = True
        elif match := _TO_HIT.fullmatch(detail):
            bonus = int(match[1])
        else:
            raise fault
    return Weapon(name.strip(), read_routine(damage), missile, bonus, silver)


def _write_weapon(weapon: Weapon) -> str:
    line = f"{weapon.name}: {'/'.join(weapon.damage)}"
    if weapon.missile:
        line += ", missile"
    elif is_missile(weapon.name):
        line += ", melee"
    if weapon.silver:
        line += ", silver"
    if weapon.bonus:
        line += f", {weapon.bonus:+} to hit"
    return line
