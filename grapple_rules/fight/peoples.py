"""Dwarves, elves, gnomes and halflings each have a usual build.

The gnome's is the average of OSRIC 3.0's dice. The others are from the Old-School Essentials SRD.
"""

import re
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Build:
    inches: int
    pounds: int


HUMAN_BUILD = Build(72, 175)
BUILDS = {
    "dwarf": Build(48, 150),
    "elf": Build(63, 120),
    "gnome": Build(42, 67),
    "halfling": Build(36, 60),
}

_PEOPLE = re.compile(
    r"\b(dwar(?:f|ves|ven)|gnom(?:es?|ish)|halflings?|hobbits?|(?<!half[ -])el(?:f|ves|ven))(?![\w'-])", re.I
)
_NOT_ONE_OF_THEM = re.compile(r"\b(?:of|eater|slayer|killer|hunter)\b", re.IGNORECASE)


@lru_cache(maxsize=256)  # Some variants ask for sizes with every offer.
def people_called(text: str) -> str:
    """Returns the key in `BUILDS` that a race or a class names, or blank. A "dwarf-eater" is no dwarf."""
    found = _PEOPLE.search(text)
    if not found or _NOT_ONE_OF_THEM.search(text):
        return ""
    return {"d": "dwarf", "e": "elf", "g": "gnome", "h": "halfling"}[found[1][0].lower()]
