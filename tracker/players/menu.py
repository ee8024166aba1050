"""These plain values hold what a phone is offered, and what it has picked."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grapple_rules.advice.offering import Option

from .tags import Tag


@dataclass(frozen=True)
class Picks:
    """This is what the player has picked so far. Whatever is missing is proposed."""

    action: str = ""
    targets: tuple[str, ...] | None = None  # handles
    inputs: Mapping[str, int] = field(default_factory=dict)
    may_aim_afresh: bool = False  # they have just changed the action, which may not reach those targets


@dataclass(frozen=True)
class Tile:
    key: str
    name: str
    hint: str
    chosen: bool


@dataclass(frozen=True)
class Target:
    handle: str
    name: str
    tags: tuple[Tag, ...]
    health: str
    crowd: str
    chosen: bool


@dataclass(frozen=True)
class Box:
    slot: str
    die: str
    label: str
    is_check: bool


@dataclass(frozen=True)
class Menu:
    tiles: tuple[Tile, ...] = ()
    more_tiles: tuple[Tile, ...] = ()
    action: str = ""
    options: tuple[Option, ...] = ()
    targets: tuple[Target, ...] = ()
    more_targets: tuple[Target, ...] = ()
    several: bool = False  # targets may be picked
    crowds: tuple[str, ...] = ()  # kinds that one tap picks
    boxes: tuple[Box, ...] = ()
    problem: str = ""

    @property
    def more_is_chosen(self) -> bool:
        return any(tile.chosen for tile in self.more_tiles)

    @property
    def boxes_need_labels(self) -> bool:
        """A roll to hit and its damage explain themselves, unless they take the same die."""
        alike = len({box.die for box in self.boxes}) < len(self.boxes)
        return alike or len(self.boxes) > 2 or not self.boxes[0].is_check
