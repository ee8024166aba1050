"""A proposal's dice are those that the player typed, and the rest from a seed that the server keeps.

The same seed gives the same dice however often they are asked for. So what the DM is shown is what happens,
and withdrawing an action and sending it again rolls nothing afresh.
"""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from random import Random

from django.utils.text import slugify

from grapple_rules.dice import plain
from grapple_rules.dice.rolls import Answer, Request, is_out_of_turn
from grapple_rules.dice.sources import NeedsRoll
from grapple_rules.errors import BadInput

MOST_BOXES = 12


def die_name(request: Request) -> str:
    """Returns what to pick up: d20, 2d6."""
    sides = request.dice.sides
    if len(set(sides)) > 1:
        return " + ".join(f"d{side}" for side in sides)
    return f"d{sides[0]}" if len(sides) == 1 else f"{len(sides)}d{sides[0]}"


def read_die(typed: str, request: Request) -> int | None:
    """Returns a face, or the faces added up, or None for an empty box."""
    text = plain(typed).strip()
    if not text:
        return None
    sides = request.dice.sides
    if text == "00" and sides == (100,):
        return 100
    is_number = text.isascii() and text.isdecimal() and len(text) < 7
    if not is_number or not len(sides) <= int(text) <= sum(sides):
        added = "" if len(sides) == 1 else ", added up"
        raise BadInput(f"Give the {die_name(request)} as it fell{added}: {len(sides)} to {sum(sides)}.")
    return int(text)


def answer_for(request: Request, shown: int | None, random: Random) -> Answer:
    """Returns a player's own die, as they typed it, or else rolled for them."""
    if shown is None:
        return Answer("faces", request.dice.throw(random), from_phone=True)
    if len(request.dice.sides) == 1:
        return Answer("faces", (shown,), typed=True, from_phone=True)
    return Answer("sum", (shown,), typed=True, from_phone=True)


def _box_name(request: Request, taken: Container[str]) -> str:
    """A box is named for its roll, but for nobody: a phone is told no keys, and the DM can change targets."""
    occasion = request.occasion
    name = slugify(f"{request.purpose} {occasion.part} {die_name(request)} {occasion.power}")
    while name in taken:
        name += "-x"
    return name


def in_order(typed: Mapping[str, int]) -> list[int]:
    """Returns them blow by blow, each attack before its damage. PostgreSQL stores no order of keys."""
    names = sorted(typed, key=lambda name: (re.findall(r"-(\d+)-", name)[:1], name.casefold()))
    return [typed[name] for name in names]


def boxes(requests: Iterable[Request]) -> dict[str, Request]:
    """Returns the dice that may be typed with an action. A save is asked for when it comes."""
    found: dict[str, Request] = {}
    for request in requests:
        if not is_out_of_turn(request) and len(found) < MOST_BOXES:
            found[_box_name(request, found)] = request
    return found


class ProposalDice:
    """Answers every roll of one playing of a command, but for those that `waits` leaves to a phone."""

    def __init__(
        self, roller: int, typed: Mapping[str, int], seed: str, waits: Callable[[Request], bool]
    ) -> None:
        self._roller = roller
        self._typed = typed
        self._seed = seed
        self._waits = waits
        self._used: set[str] = set()
        self._others = Random(f"{seed} others")

    def take(self, request: Request) -> Answer:
        if self._waits(request):
            raise NeedsRoll(request)
        if request.who != self._roller or is_out_of_turn(request):
            return Answer("faces", request.dice.throw(self._others))
        box = _box_name(request, self._used)
        self._used.add(box)
        return answer_for(request, self._typed.get(box), Random(f"{self._seed} {box}"))


class OthersRollOnes:
    """Treats other players' dice as 1s, so that it waits for nobody."""

    def __init__(self, dice: ProposalDice) -> None:
        self._dice = dice

    def take(self, request: Request) -> Answer:
        try:
            return self._dice.take(request)
        except NeedsRoll:
            return Answer("faces", (1,) * len(request.dice.sides))
