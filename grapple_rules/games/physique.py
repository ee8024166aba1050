"""Scores, weight, legs and armour. Each may be typed, and is otherwise derived, so that none has to be."""

from dataclasses import replace

from ..fight.measures import read_strength
from ..fight.sheet import Sheet
from .base import Game

USUAL_STRENGTH = {"S": 9, "M": 12, "L": 18}
USUAL_DEXTERITY = 10
USUAL_LEGS = 2
USUAL_POUNDS = 175  # at the height below
USUAL_INCHES = 72


def strength(sheet: Sheet) -> tuple[int, int]:
    """The score, at most 18, and its exceptional percentile."""
    if sheet.strength:
        return read_strength(sheet.strength)
    return USUAL_STRENGTH[sheet.size], 0


def dexterity(sheet: Sheet) -> int:
    return USUAL_DEXTERITY if sheet.dexterity_score is None else sheet.dexterity_score


def weight(sheet: Sheet) -> int:
    if sheet.weight is not None:
        return sheet.weight
    return max(1, round(USUAL_POUNDS * (sheet.inches / USUAL_INCHES) ** 3))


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


def derived(game: Game, sheet: Sheet) -> dict[str, int | str]:
    """What each of these figures would be if it were left blank."""
    blank = replace(sheet, strength="", dexterity_score=None, weight=None, legs=None, armour="")
    score, _ = strength(blank)
    return {
        "strength": score,
        "dexterity_score": dexterity(blank),
        "weight": weight(blank),
        "legs": legs(blank),
        "armour": armour(game, blank),
    }
