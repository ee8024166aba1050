"""What a monster is worth by its hit dice, before any special abilities.

B/X's figures are from the Old-School Essentials SRD, and OSRIC's from its third edition's table 2.1.4A.
Labyrinth Lord goes by B/X's, as its bestiary does.
"""

from collections.abc import Callable

from ..fight.measures import HitDice, read_hit_dice
from .base import Game

# From so many whole dice upwards: the XP, and the XP with a plus.
_BASIC = {
    0: (5, 5),
    1: (10, 15),
    2: (20, 25),
    3: (35, 50),
    4: (75, 125),
    5: (175, 225),
    6: (275, 350),
    7: (450, 450),
    8: (650, 650),
    9: (900, 900),
    11: (1100, 1100),
    13: (1350, 1350),
    17: (2000, 2000),
    21: (2500, 2500),
}
# Up to so many dice, where a plus counts as one more: the XP, and the XP for each hit point.
_ADVANCED = (
    *((5, 1), (10, 1), (30, 1), (50, 2), (75, 3), (110, 4), (160, 6), (225, 8), (350, 10), (600, 12)),
    *((700, 13), (900, 14), (1200, 16), (1500, 17), (1800, 18), (2100, 19), (2400, 20), (2700, 23)),
    *((3000, 25), (3500, 28), (4000, 30), (4500, 33), (5000, 35)),
)


def _basic(dice: HitDice) -> int:
    under_one_die = (dice.whole, dice.plus) < (1, 0)
    row = 0 if under_one_die else max(least for least in _BASIC if least <= dice.whole)
    plain, with_a_plus = _BASIC[row]
    return with_a_plus if dice.plus > 0 else plain


def _advanced(dice: HitDice) -> int:
    """For average hit points."""
    row = min(dice.over + 1, len(_ADVANCED) - 1)
    base, for_each_point = _ADVANCED[row]
    average = max(1, (dice.hit_points.lowest + dice.hit_points.highest) / 2)
    return base + round(for_each_point * average)


_TABLES: dict[str, Callable[[HitDice], int]] = {"osric": _advanced}


def worth(game: Game, hit_dice: str) -> int:
    table = _TABLES.get(game.bestiary, _basic)
    return table(read_hit_dice(hit_dice))


def worth_after_change(game: Game, xp: int, old_hit_dice: str, new_hit_dice: str) -> int:
    """Whatever it was worth above the table, for its special abilities, it keeps."""
    extra = max(0, xp - worth(game, old_hit_dice))
    return worth(game, new_hit_dice) + extra
