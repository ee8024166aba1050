"""This module reads what a DM types for "save or suffer", in a dialog or on the command line."""

import re

from grapple_rules.commands.powers import read_suffering
from grapple_rules.fight.powers import Power
from grapple_rules.fight.statuses import AFFLICTIONS

_ENDS_WITH_A_BARE_TIME = re.compile(
    rf"""(?:{"|".join(AFFLICTIONS)}|["”]) (?:for )?[0-9d][0-9d+-]*$""", re.IGNORECASE
)


def with_its_unit(effect: str) -> str:
    """In a power's line, the 2d4 of "asleep 2d4" would be damage. Here it is rounds."""
    effect = " ".join(effect.split())
    return f"{effect} rounds" if _ENDS_WITH_A_BARE_TIME.search(effect) else effect


def read_effect(line: str) -> Power:
    return read_suffering(with_its_unit(line))
