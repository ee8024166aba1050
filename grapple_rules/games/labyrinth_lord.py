"""This is labyrinth Lord, from secondary sources. Each table is keyed by the first level of a band.

Its monsters are worth B/X's XP, since they have B/X's figures.
"""

from . import bx

_CLERIC_THAC0 = {1: 19, 4: 18, 6: 17, 9: 16, 11: 15, 12: 14, 13: 13, 15: 12, 17: 11, 19: 10, 21: 9}
THAC0 = {
    "fighter": {
        1: 19, 3: 18, 4: 17, 5: 16, 6: 15, 7: 14, 9: 13, 10: 12,
        12: 11, 13: 10, 14: 9, 15: 8, 16: 7, 17: 6, 18: 5, 19: 4,
    },
    "cleric": _CLERIC_THAC0,
    "thief": _CLERIC_THAC0,
    "magic-user": {1: 19, 4: 18, 8: 17, 11: 16, 13: 15, 14: 14, 16: 13, 19: 12, 21: 11, 24: 10},
}  # fmt: skip

# Death, wands, petrification, breath, spells.
SAVES = {
    "fighter": {
        0: bx.SAVES["fighter"][0],  # our sources have no row for the normal human
        1: (12, 13, 14, 15, 16),
        4: (10, 11, 12, 13, 14),
        7: (8, 9, 10, 9, 12),
        10: (6, 7, 8, 7, 10),
        13: (4, 5, 6, 5, 8),
        16: (4, 4, 5, 4, 7),
        19: (3, 3, 4, 4, 6),
    },
    "cleric": {
        1: (11, 12, 14, 16, 15),
        5: (9, 10, 12, 14, 12),
        9: (7, 8, 10, 12, 9),
        13: (3, 4, 8, 8, 6),
        17: (2, 4, 6, 6, 5),
    },
    "thief": {
        1: (14, 15, 13, 16, 14),
        5: (12, 13, 11, 14, 12),
        9: (10, 11, 9, 12, 10),
        13: (8, 9, 7, 10, 8),
        17: (6, 7, 5, 8, 6),
    },
    "magic-user": {
        1: (13, 13, 13, 16, 14),
        6: (11, 11, 11, 14, 12),
        11: (9, 9, 9, 12, 8),
        16: (7, 5, 6, 8, 6),
        19: (6, 4, 5, 7, 4),
    },
    "dwarf": {
        1: (8, 9, 10, 13, 12),
        4: (6, 7, 8, 10, 10),
        7: (4, 5, 6, 7, 8),
        10: (2, 3, 4, 4, 6),
    },
    "elf": {
        1: (12, 13, 13, 15, 15),
        4: (10, 11, 11, 13, 13),
        7: (8, 9, 9, 9, 11),
        10: (6, 7, 7, 7, 9),
    },
    "halfling": {
        1: (8, 9, 10, 13, 12),
        4: (6, 7, 8, 10, 10),
        7: (4, 5, 6, 7, 8),
    },
}


class LabyrinthLord(bx.BasicExpert):
    key = "labyrinth_lord"
    name = "Labyrinth Lord"
    explanation = "As B/X, with its own attack tables for characters and its own saves."

    class_thac0 = THAC0
    class_saves = SAVES
    class_xp = {}  # its tables are its own, and we have no source for them


LABYRINTH_LORD = LabyrinthLord()
