"""Scenario files and upgrades look up stock creatures here. The rules know of no bestiary."""

from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import Game, Scale

from .bestiary import Bestiary
from .deriving import Deriving


def stock_sheet(game: Game, name: str) -> Sheet | None:
    creature = Bestiary(game).find(name)
    return Sheet(**Deriving(creature, Scale(game)).figures) if creature else None
