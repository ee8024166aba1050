"""A summary helps a DM to choose between variants."""

from dataclasses import dataclass
from enum import Enum


class Family(Enum):
    ONE_ROLL = "Quick: one roll for the whole group"
    ROLL_EACH = "Hands on: a roll for each grappler"
    SEVERAL_STEPS = "Detailed: several steps for each grappler"


@dataclass(frozen=True)
class Summary:
    family: Family
    feel: str  # at the table, in a line
    # The lab's first answer for the demo, in percent: four goblins against a fighter. A test holds it true.
    takedown: int
