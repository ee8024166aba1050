"""This module lists characters' classes, and what people call them."""

import re

# Each class, and the one whose attack table it uses.
CLASSES = {
    "fighter": "fighter",
    "cleric": "cleric",
    "thief": "thief",
    "magic-user": "magic-user",
    "dwarf": "fighter",
    "elf": "fighter",
    "halfling": "fighter",
    "paladin": "fighter",
    "ranger": "fighter",
    "druid": "cleric",
    "monk": "cleric",
    "assassin": "thief",
    "illusionist": "magic-user",
}

# Each class, and the one whose saving throws it uses in a game that gives it none of its own.
SAVES_AS = CLASSES | {"monk": "thief"}

# Abbreviations and other names, in lower case and with no spaces or hyphens.
_ALSO_CALLED = {
    "fighter": "f ftr fgt fightingman warrior barbarian cavalier knight",
    "cleric": "c cl clr priest priestess",
    "thief": "t th thf rogue acrobat bard",
    "magic-user": "m mu magicuser mage wizard",
    "dwarf": "d dw",
    "elf": "e",
    "halfling": "h",
    "paladin": "p pal",
    "ranger": "r rgr",
    "druid": "dr drd",
    "monk": "mk mnk",
    "assassin": "a asn",
    "illusionist": "i ill",
}


def class_named(written: str) -> str | None:
    """Matches its whole name or a known abbreviation, and never its first letter: a druid is no dwarf."""
    letters = re.sub(r"[ .-]", "", written.lower())
    for name, others in _ALSO_CALLED.items():
        if letters == name or letters in others.split():
            return name
    return None
