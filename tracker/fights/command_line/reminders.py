"""These lines set something for a later round. They alone begin with no name."""

import re
from dataclasses import dataclass

from grapple_rules.commands.reminders import SetReminder
from grapple_rules.english import listed, singular
from grapple_rules.errors import BadInput
from grapple_rules.fight.state import Fight

from .names import Reader, bare
from .rulings import Ruling

REMIND = "remind"
REINFORCE = "reinforce"
VERBS = (REMIND, REINFORCE)

_HOW = {
    REMIND: "Give the round, and then your words: remind 3 the roof falls.",
    REINFORCE: "Give the round, and then who comes: reinforce 3 4 zombies.",
}
_ROUND = re.compile(r"(?:^| )(?P<word>round )?(?P<number>[0-9]{1,4})(?P<colon>:)? ", re.IGNORECASE)


@dataclass(frozen=True)
class Summons:
    """These reinforcements are still to be looked up in the bestiary."""

    round: int
    coming: str
    side: str  # blank where none is named


def read_later(fight: Fight, line: str) -> Ruling | Summons | None:
    """What follows the round is kept as it was typed."""
    first, _, rest = " ".join(line.strip().lstrip(";").split()).partition(" ")
    verb = _verb(fight, bare(first))
    if not verb:
        return None
    found = _ROUND.search(rest)
    if not found:
        raise BadInput(_HOW[verb])
    side, when, what = rest[: found.start()], int(found["number"]), rest[found.end() :]
    if verb == REMIND:
        if side:
            raise BadInput(_HOW[verb])
        return Ruling(SetReminder(when, what), f"A reminder for round {when}: {what}")
    may_be_their_number = what[0].isalpha() and singular(what.split()[0]) != what.split()[0]
    if may_be_their_number and not (found["word"] or found["colon"]):
        raise BadInput(_HOW[verb])
    return Summons(when, what, _side_called(fight, side) if side else "")


def _verb(fight: Fight, word: str) -> str:
    """A verb that is cut short gives way to someone's name."""
    if word in VERBS:
        return word
    fits = [verb for verb in VERBS if verb.startswith(word)]
    return fits[0] if len(fits) == 1 and not Reader(fight, word).starts_with_name() else ""


def _side_called(fight: Fight, typed: str) -> str:
    names = [side.name for side in fight.sides.values()]
    fits = [name for name in names if bare(name).startswith(bare(typed))]
    fits = [name for name in fits if bare(name) == bare(typed)] or fits
    if len(fits) != 1:
        raise BadInput(f"Before the round comes only their side: {listed(names, 'or')}.")
    return fits[0]
