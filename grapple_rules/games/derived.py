"""Some figures follow from the rest of a sheet. A sheet holds one only where someone gave another."""

from collections.abc import Callable
from typing import Any

from ..fight.sheet import Sheet
from . import physique
from .base import Game
from .saves import has_remark, saves_of

_BLANK = Sheet(ac=0)

# Each gives a figure as it is played, whether it was typed or not.
_AS_PLAYED: dict[str, Callable[[Game, Sheet], Any]] = {
    "thac0": lambda game, sheet: game.thac0(sheet),
    "saves": saves_of,
    "xp": lambda game, sheet: game.worth(sheet),
    "strength_to_hit": lambda game, sheet: game.strength(sheet)[0],
    "strength_damage": lambda game, sheet: game.strength(sheet)[1],
    "size": lambda game, sheet: sheet.size_category,
    "height": lambda game, sheet: sheet.inches,
    "weight": lambda game, sheet: physique.weight(sheet),
}
FIGURES = tuple(_AS_PLAYED)
_MOST_TIMES_THE_TABLE = 10  # No special abilities make a foe worth more than this.
BY_LEVEL = ("thac0", "saves", "xp")


def blanked(sheet: Sheet, *names: str) -> Sheet:
    return sheet.with_figures({name: getattr(_BLANK, name) for name in names})


def value(game: Game, sheet: Sheet, name: str) -> Any:
    """Returns what a figure would be if it were left blank."""
    return _AS_PLAYED[name](game, blanked(sheet, name))


def typed_over(sheet: Sheet) -> list[str]:
    """Returns the figures that the sheet holds in place of derived ones."""
    names = []
    for name in FIGURES:
        is_earned = name == "xp" and sheet.is_adventurer
        if getattr(sheet, name) != getattr(_BLANK, name) and not is_earned:
            names.append(name)
    return names


def trimmed(game: Game, sheet: Sheet) -> Sheet:
    """Returns the sheet as it is to be stored, with no figure that only repeats what is derived."""
    for name in typed_over(sheet):
        says_more = name == "saves" and has_remark(sheet.saves)
        if _AS_PLAYED[name](game, sheet) == value(game, sheet, name) and not says_more:
            sheet = blanked(sheet, name)
    return sheet


def left_behind(game: Game, was: Sheet, now: Sheet) -> list[str]:
    """Returns the typed figures that stayed as they were through a change of class, level or hit dice."""
    if was.training == now.training:
        return []
    names = []
    for name in typed_over(trimmed(game, now)):
        if name in BY_LEVEL and getattr(was, name) == getattr(now, name):
            names.append(name)
    return names


def is_a_foes_worth(game: Game, sheet: Sheet) -> bool:
    """Returns True if its XP is nearer what beating them earns than what reaching their level takes."""
    return sheet.xp is not None and sheet.xp <= _MOST_TIMES_THE_TABLE * value(game, sheet, "xp")
