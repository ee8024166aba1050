"""These are the base games. To add one, write its file and list it in `GAMES`."""

from ..fight.classes import CLASSES
from .ac_scale import Scale
from .base import Game, band
from .bx import BX
from .in_play import (
    BARE_HANDS,
    DEFAULT_GAME,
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
    "DEFAULT_GAME",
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
