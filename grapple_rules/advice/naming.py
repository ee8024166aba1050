"""This module names a crowd where a list would be too long."""

from collections.abc import Sequence

from ..english import number_word
from ..fight.events import by_kind, names
from ..fight.state import Combatant, Fight

MOST_KINDS_NAMED = 3


def in_short(fight: Fight, group: Sequence[Combatant]) -> str:
    """Returns their names, or else "six of the party" or "nine foes"."""
    if len(by_kind(group)) <= MOST_KINDS_NAMED:
        return names(group)
    count = number_word(len(group))
    in_party = [fight.in_party(who) for who in group]
    if all(in_party):
        return f"{count} of the party"
    return f"{count} friends and foes" if any(in_party) else f"{count} foes"
