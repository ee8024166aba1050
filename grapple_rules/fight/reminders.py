"""A reminder is what the DM has set for a later round. The players know nothing of it."""

from dataclasses import dataclass, replace
from typing import Annotated

from ..codec import Count, from_one_to
from .powers import DiceText
from .sheet import Figures, Name, Prose

MOST_ARRIVING = 500


@dataclass(frozen=True)
class Reinforcement:
    """There is one newcomer for each entry of `hit_points`, which is a number or dice to roll."""

    name: Name
    side: Name
    hit_points: Annotated[tuple[DiceText, ...], from_one_to(MOST_ARRIVING, "newcomers")]
    figures: Figures
    hidden: bool = False
    hit_points_left: tuple[int | None, ...] = ()  # for each in turn; None for one who is whole


@dataclass(frozen=True)
class Reminder:
    key: Count
    round: Count
    text: Prose = ""
    reinforcements: tuple[Reinforcement, ...] = ()

    def with_side_renamed(self, was: str, now: str) -> "Reminder":
        coming = [replace(group, side=now) if group.side == was else group for group in self.reinforcements]
        return replace(self, reinforcements=tuple(coming))
