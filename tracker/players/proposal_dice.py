"""The dice of a proposal: those that the player typed, and the rest from a seed that the server keeps.

The same seed gives the same dice however often they are asked for. So what the DM is shown is what happens,
and withdrawing an action and sending it again rolls nothing afresh.
"""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from grapple_rules.dice import plain
from grapple_rules.dice.rolls import Answer, Check, Request, is_out_of_turn
from grapple_rules.dice.sources import NeedsRoll
from grapple_rules.errors import BadInput

MOST_BOXES = 12


def die_name(request: Request) -> str:
    """What to pick up: d20, 2d6."""
    sides = request.dice.sides
    if len(set(sides)) > 1:
        return " + ".join(f"d{side}" for side in sides)
    return f"d{sides[0]}" if len(sides) == 1 else f"{len(sides)}d{sides[0]}"


def read_die(typed: str, request: Request) -> int | None:
    """A face, or the faces added up. None for an empty box."""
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
    """A player's own die: as they typed it, or else rolled for them."""
    if shown is None:
        return Answer("faces", request.dice.throw(random), from_phone=True)
    if len(request.dice.sides) == 1:
        return Answer("faces", (shown,), typed=True, from_phone=True)
    return Answer("sum", (shown,), typed=True, from_phone=True)


class _Slots:
    """Names a roller's dice by the blow that they belong to, so a miss leaves later dice where they were."""

    def __init__(self) -> None:
        self._checks = 0
        self._named: set[str] = set()

    def name(self, request: Request) -> str:
        if isinstance(request, Check):
            self._checks += 1
        # The rest of a label may name targets, which the DM can change.
        what = "" if isinstance(request, Check) else request.label.partition(" ")[0]
        slot = "".join(filter(str.isalnum, f"{self._checks}{what}{die_name(request)}"))
        while slot in self._named:
            slot += "x"
        self._named.add(slot)
        return slot


def boxes(requests: Iterable[Request]) -> dict[str, Request]:
    """The dice that may be typed with an action. A save is asked for when it comes."""
    slots = _Slots()
    thrown = [request for request in requests if not is_out_of_turn(request)]
    return {slots.name(request): request for request in thrown[:MOST_BOXES]}


class ProposalDice:
    """Answers every roll of one playing of a command, but for those that `waits` leaves to a phone."""

    def __init__(
        self, roller: int, typed: Mapping[str, int], seed: str, waits: Callable[[Request], bool]
    ) -> None:
        self._roller = roller
        self._typed = typed
        self._seed = seed
        self._waits = waits
        self._slots = _Slots()
        self._others = Random(f"{seed} others")

    def take(self, request: Request) -> Answer:
        if self._waits(request):
            raise NeedsRoll(request)
        if request.who != self._roller or is_out_of_turn(request):
            return Answer("faces", request.dice.throw(self._others))
        slot = self._slots.name(request)
        return answer_for(request, self._typed.get(slot), Random(f"{self._seed} {slot}"))


class OthersRollOnes:
    """A hand that waits for nobody: each die of another phone's is taken to fall as low as it can."""

    def __init__(self, hand: ProposalDice) -> None:
        self._hand = hand

    def take(self, request: Request) -> Answer:
        try:
            return self._hand.take(request)
        except NeedsRoll:
            return Answer("faces", (1,) * len(request.dice.sides))
