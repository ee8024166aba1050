"""This package holds dice, what the rules ask of them, and who answers."""

from .expressions import (
    MAX_DICE,
    MAX_NUMBER,
    MAX_SIDES,
    Dice,
    plain,
    read_dice,
    read_dice_or_range,
    read_routine,
)

__all__ = [
    "MAX_DICE",
    "MAX_NUMBER",
    "MAX_SIDES",
    "Dice",
    "plain",
    "read_dice",
    "read_dice_or_range",
    "read_routine",
]
