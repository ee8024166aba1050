"""This initiative has no dice: each weapon has a number, and is known by its name."""

import re

from .ruleset import Number
from .state import Combatant, Fight
from .statuses import CASTING, has_condition
from .weapons import is_missile


def _number(label: str, default: int) -> Number:
    key = "by_weapon." + re.sub(r"\W", "_", label.lower())
    return Number(key, label, default, low=0, high=20)


BARE_HANDS = _number("Bare hands", 0)
NATURAL = _number("Claws and teeth", 5)
MISSILES = _number("Missiles", 5)
SPELLS = _number("Spells", 5)
OTHER = _number("Any other weapon", 5)

# docs/rules.md credits the post that these come from. Each with the names that it goes by.
NAMED = {
    _number("Spear", 10): r"(?:long|short|boar)?spear",
    _number("Lance", 9): r"lance",
    _number("Bastard sword", 9): r"bastard|hand and a half",
    _number("Sword", 8): r"(?:long|broad)?sword|scimitar|sab(?:re|er)",
    _number("Battle axe", 8): r"battle ?axe?|axe? battle",
    _number("Pole arm", 8): r"pole ?(?:arm|axe?)|halberd|glaive|pike|bardiche|guisarme|voulge",
    _number("Short sword", 7): r"short ?sword|sword short",
    _number("Staff", 7): r"(?:quarter)?staff",
    _number("Two-handed sword", 7): r"(?:two|2) ?h(?:anded|and)? sword|sword (?:two|2) handed|great ?sword",
    _number("Mace", 6): r"mace",
    _number("War hammer", 5): r"(?:war)?hammer",
    _number("Dagger", 4): r"dagger|knife",
    _number("Hand axe", 3): r"hand ?axe?|axe? hand|hatchet",
    _number("Club", 2): r"club|cudgel",
    _number("Torch", 1): r"torch",
}
SETTINGS = (*NAMED, BARE_HANDS, NATURAL, MISSILES, SPELLS, OTHER)


def _kind_named(name: str) -> Number:
    """The longest name in it wins, so that a short sword is not taken for a sword."""
    words = " ".join(re.findall(r"\w+", name.lower()))
    best = OTHER
    longest = 0
    for kind, names in NAMED.items():
        found = re.search(rf"\b(?:{names})s?\b", words)
        if found and len(found[0]) > longest:
            best = kind
            longest = len(found[0])
    return best


def kind_in_hand(fight: Fight, who: Combatant) -> Number:
    """Returns a spell if they have declared one, and otherwise whatever they last attacked with."""
    sheet = who.sheet
    if has_condition(fight, who, CASTING):
        return SPELLS
    if who.disarmed:
        return BARE_HANDS
    if 0 < who.wielding <= len(sheet.weapons):
        weapon = sheet.weapons[who.wielding - 1]
        return MISSILES if weapon.missile else _kind_named(weapon.name)
    if not sheet.armed:
        return BARE_HANDS
    if sheet.natural_weapons:
        return NATURAL
    return MISSILES if is_missile(sheet.weapon_name) else _kind_named(sheet.weapon_name)


def number_of(fight: Fight, who: Combatant) -> int:
    return fight.rules[kind_in_hand(fight, who)] + who.sheet.initiative_bonus
