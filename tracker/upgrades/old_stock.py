"""The first release's stock creatures had no tags or powers. Those that nobody has edited are given them.

`old_stock.csv` has a fingerprint of each of that release's stock sheets, in each of its two bestiaries.
"""

import csv
import json
from dataclasses import replace
from functools import cache, lru_cache
from hashlib import sha256
from importlib.resources import files

from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import GAMES, Game

from ..importing.rosters.stock_sheets import stock_sheet

# That release had these figures, besides the weapons and those that depend on the fight.
_FIGURES = """ac shield dexterity size height hit_dice character_class level strength thac0 strength_to_hit
    strength_damage attack_bonus missile_bonus initiative_bonus armed natural_weapons damage movement saves
    special morale xp notes"""


def with_stock_powers(game: Game, name: str, sheet: Sheet) -> Sheet:
    """A hug or coils stay as they were, since dice may be waiting on them."""
    riders = [power for power in sheet.powers if power.after_routine]
    if sheet.tags or sheet.turning_rank or sheet.undead_type or len(riders) < len(sheet.powers):
        return sheet
    stock = _todays_stock(game, name, fingerprint(sheet))
    if stock is None:
        return sheet
    riders_names = {rider.name.casefold() for rider in riders}
    gained = [power for power in stock.powers if power.name.casefold() not in riders_names]
    return replace(
        sheet,
        powers=(*gained, *riders),
        tags=stock.tags,
        turning_rank=stock.turning_rank,
        undead_type=stock.undead_type,
    )


def fingerprint(sheet: Sheet) -> str:
    figures = [getattr(sheet, name) for name in _FIGURES.split()]
    weapons = [(weapon.name, weapon.damage, weapon.missile) for weapon in sheet.weapons]
    return sha256(json.dumps([figures, weapons]).encode()).hexdigest()[:10]


@lru_cache(maxsize=1024)
def _todays_stock(game: Game, name: str, mark: str) -> Sheet | None:
    """It may have been renamed, or added before the campaign changed its game."""
    for played in (game, *GAMES.values()):
        alike = [row["name"] for row in _released() if row.get(played.bestiary) == mark]
        if name in alike:
            return stock_sheet(played, name)
        if len(alike) == 1:
            return stock_sheet(played, alike[0])
    return None


@cache
def _released() -> list[dict[str, str]]:
    text = files(__package__).joinpath("old_stock.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))
