"""The base games."""

from ..fight.classes import CLASSES
from .ac_scale import Scale
from .base import Game, band
from .bx import BX
from .in_play import (
    BARE_HANDS,
    GAMES,
    common_settings,
    death_threshold,
    dies_at,
    game_of,
    melee_attacks,
    naturals,
)
from .labyrinth_lord import LABYRINTH_LORD
from .osric import OSRIC

__all__ = [
    "BARE_HANDS",
    "BX",
    "CLASSES",
    "GAMES",
    "LABYRINTH_LORD",
    "OSRIC",
    "Game",
    "Scale",
    "band",
    "common_settings",
    "death_threshold",
    "dies_at",
    "game_of",
    "melee_attacks",
    "naturals",
]
