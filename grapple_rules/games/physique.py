"""This module derives scores, weight, legs and armour.

Each may be typed, and is otherwise derived, so that none has to be.
"""

from dataclasses import replace

from ..fight.measures import read_strength
from ..fight.peoples import HUMAN_BUILD
from ..fight.sheet import Sheet
from .base import Game

USUAL_STRENGTH = {"S": 9, "M": 12, "L": 18}
USUAL_DEXTERITY = 10
USUAL_LEGS = 2


def strength(sheet: Sheet) -> tuple[int, int]:
    """Returns the score, at most 18, and its exceptional percentile."""
    if sheet.strength:
        return read_strength(sheet.strength)
    return USUAL_STRENGTH[sheet.size_category], 0


def dexterity(sheet: Sheet) -> int:
    return USUAL_DEXTERITY if sheet.dexterity_score is None else sheet.dexterity_score


def weight(sheet: Sheet) -> int:
    if sheet.weight is not None:
        return sheet.weight
    usual = sheet.build or HUMAN_BUILD
    return max(1, round(usual.pounds * (sheet.inches / usual.inches) ** 3))


def legs(sheet: Sheet) -> int:
    return USUAL_LEGS if sheet.legs is None else sheet.legs


def armour(game: Game, sheet: Sheet) -> str:
    if sheet.armour:
        return sheet.armour
    points = game.unarmoured_ac - (sheet.ac + sheet.shield + sheet.dexterity)
    if sheet.natural_weapons or points <= 1:
        return "none"
    if points == 2:
        return "leather"
    return "mail" if points <= 5 else "plate"


def assumed(game: Game, sheet: Sheet) -> dict[str, int | str]:
    """Returns what is assumed of each if it is left blank. These are guesses, so a typed one always stays."""
    blank = replace(sheet, strength="", dexterity_score=None, legs=None, armour="")
    score, _ = strength(blank)
    return {
        "strength": score,
        "dexterity_score": dexterity(blank),
        "legs": legs(blank),
        "armour": armour(game, blank),
    }
