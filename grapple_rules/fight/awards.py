"""An award is XP that the DM gave a member, or took away, by hand."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from ..codec import Count, blank_or, no_longer_than
from ..errors import BadInput

LONGEST_REASON = 100


def read_moment(written: str) -> datetime:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or not 1970 < moment.year < 9999:
        raise BadInput("Give a time like 2026-01-31T20:00:00+00:00.")
    return moment


@dataclass(frozen=True)
class Award:
    key: Count
    member: Count
    xp: int
    reason: Annotated[str, no_longer_than(LONGEST_REASON)] = ""
    at: Annotated[str, blank_or(read_moment)] = ""  # blank for a correction, which belongs to no evening

    @property
    def when(self) -> datetime | None:
        return read_moment(self.at) if self.at else None
