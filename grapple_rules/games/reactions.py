"""B/X's table of how a monster takes to the party serves for every game."""

from ..dice import read_dice
from .base import band

REACTION_DICE = read_dice("2d6")

# By the first total of each band.
_REACTIONS = {
    2: "they attack",
    3: "hostile, and they may attack",
    6: "unsure what to do",
    9: "indifferent, and they may bargain",
    12: "friendly",
}


def reaction_to(total: int) -> str:
    return band(_REACTIONS, max(total, min(_REACTIONS)))
