"""This package pushes changes to open pages."""

from .streams import (
    DM,
    EVERYTHING,
    MAX_STREAMS,
    PLAYERS,
    SEATS,
    Feed,
    announce,
    hang_up,
    hub,
    stream,
    tell_other_workers,
)

__all__ = [
    "DM",
    "EVERYTHING",
    "MAX_STREAMS",
    "PLAYERS",
    "SEATS",
    "Feed",
    "announce",
    "hang_up",
    "hub",
    "stream",
    "tell_other_workers",
]
