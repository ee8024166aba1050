"""Experience points come from treasure, and earn levels. Every game uses the Old-School Essentials coins."""

import re
from collections.abc import Mapping
from fractions import Fraction

from ..errors import BadInput
from ..fight.sheet import Sheet
from .base import Game

MOST_XP = 99_999_999
GOLD_PER_COIN = {
    "pp": Fraction(5),
    "gp": Fraction(1),
    "ep": Fraction(1, 2),
    "sp": Fraction(1, 10),
    "cp": Fraction(1, 100),
}
Coins = Mapping[str, int]

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_AMOUNT = re.compile(
    r"(?P<number>[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9]|,[0-9])"
    r"(?: ?(?P<coin>[pgesc]p)\b\.?| ?(?P<metal>platinum|gold|electrum|silver|copper)(?: pieces?| coins?)?)?"
)
_BETWEEN = re.compile(r" ?(?:, and |[,;+&] ?|and )")


def read_treasure(typed: str) -> Coins:
    """Reads text such as 400 sp, 120 gp. A bare number is gold."""
    text = " ".join(typed.lower().split())
    coins: dict[str, int] = {}
    place = 0
    while place < len(text):
        amount = _AMOUNT.match(text, place)
        if not amount:
            raise _not_treasure(text[place:])
        named = amount["coin"] or _METALS.get(amount["metal"])
        coin = named or "gp"
        coins[coin] = coins.get(coin, 0) + int(amount["number"].replace(",", ""))
        place = amount.end()
        if between := _BETWEEN.match(text, place):
            place = between.end()
        elif named and text.startswith(" ", place):
            place += 1
        elif place < len(text):  # "1 200" might be one sum or two
            raise _not_treasure(text[amount.start() :])
    if treasure_xp(coins) > MOST_XP:
        raise BadInput(f"That is more than {MOST_XP:,} gp.")
    return coins


def _not_treasure(rest: str) -> BadInput:
    return BadInput(
        f"“{rest[:20]}” is not coins. Write them like 400 sp, 120 gp, and give gems as their worth."
    )


def treasure_xp(coins: Coins) -> int:
    """Returns one for each whole gold piece of the sum."""
    return int(sum(number * GOLD_PER_COIN[coin] for coin, number in coins.items()))


def write_treasure(coins: Coins) -> str:
    return ", ".join(f"{coins[coin]:,} {coin}" for coin in GOLD_PER_COIN if coins.get(coin))


def xp_for_next_level(game: Game, sheet: Sheet) -> int | None:
    """Returns none where we have no table, and at the top of a class."""
    needs = game.class_xp.get(sheet.character_class, ())
    if not 1 <= sheet.level < len(needs):
        return None
    return needs[sheet.level]


def level_earned(game: Game, sheet: Sheet, xp: int) -> int | None:
    """Returns the next level, if that much is enough for it."""
    needed = xp_for_next_level(game, sheet)
    if needed is None or xp < needed:
        return None
    return sheet.level + 1
