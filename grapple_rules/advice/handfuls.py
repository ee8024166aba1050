"""A handful is the attack rolls, or the saves, that can be typed on one line.

They are found by playing the command on with every one of them failing. Nobody more then falls, so it comes
to every roll that can still be needed, and to none at someone who is already down or helpless.
"""

from collections.abc import Mapping
from contextlib import suppress

from ..actions import Attack
from ..dice.rolls import Answer, Check, Request, leads
from ..dice.sources import NeedsRoll, TableDice
from ..engine import Command, run
from ..errors import BadInput, Refusal
from ..fight.state import Fight
from ..fight.statuses import is_helpless
from .offering import Offer


class _AllFail:
    """Every check fails and every other die shows 1, for as many rolls as are wanted."""

    def __init__(self, just_one: bool) -> None:
        self._just_one = just_one
        self._asked = False

    def take(self, request: Request) -> Answer | None:
        if self._just_one and self._asked:
            return None
        self._asked = True
        if isinstance(request, Check):
            return Answer("verdict", (0,))
        return Answer("faces", (1,) * len(request.dice.sides))


def rolls_to_come(fight: Fight, command: Command, answers: Mapping[str, Answer]) -> dict[str, Request]:
    """Returns them in order, by key. A command that takes its dice one by one has only the next."""
    try:
        just_one = command.heading(fight).checks <= 1
    except Refusal:  # Someone that it names has left.
        return {}
    dice = TableDice(answers, _AllFail(just_one))
    with suppress(NeedsRoll, Refusal, BadInput):
        run(fight, command, dice)
    return {key: result.request for key, result in dice.results.items() if key not in answers}


def handful(fight: Fight, command: Command, answers: Mapping[str, Answer]) -> dict[str, Check]:
    """Returns nothing if the next die is of another kind, such as damage."""
    to_come = rolls_to_come(fight, command, answers)
    first = next(iter(to_come.values()), None)
    if not first or not leads(first):
        return {}
    return {key: roll for key, roll in to_come.items() if leads(roll) and roll.purpose == first.purpose}


def first_handful(fight: Fight, offer: Offer) -> int:
    """Returns how many rolls an action opens with. Only among several targets can some need none."""
    assert offer.move, "only a refused offer has no move"
    most = offer.action.attack_rolls(fight, offer.move)
    targets = offer.move.targets
    # A mob's attack is slow to play through, and every blow at someone on their feet needs a roll.
    needs_them_all = isinstance(offer.action, Attack) and not any(
        who.down or is_helpless(fight, who) for who in targets
    )
    if most > 1 and len(targets) > 1 and not needs_them_all:
        return len(handful(fight, offer.command, {}))
    return most
