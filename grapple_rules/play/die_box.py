"""This module reads the die box: faces, called totals, "AC 4", hit and miss, one or a handful on a line."""

import re
from collections import deque
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from ..dice import plain
from ..dice.rolls import Answer, Check, Request, leads
from ..english import counted, figure
from ..errors import BadInput
from ..games import Scale

_CALL = re.compile(
    r"""
    (?: (?P<verdict> hit | miss | h | m | saved? | fail(?:ed)? )
      | (?P<prefix> total | final | ac | t | = )? [ ]? (?P<number> -?[0-9]{1,6} )
    )
    (?: [ ,]+ | $ )
    """,
    re.VERBOSE,
)
_I_HIT = re.compile(r"\b(?:i )?hits? (?=ac)")  # as in "I hit AC 4"
_PREFIXES = {"t": "total", "=": "final"}
_WRITTEN = {"face": "", "total": "t", "final": "=", "ac": "ac "}

Call = tuple[str, int]  # what the number means, and the number


@dataclass(frozen=True)
class Taken:
    """This is one roll that the line answered."""

    request: Request
    calls: tuple[Call, ...]
    after_slash: bool = False  # straight after one, so the DM has said where it begins


class Calls:
    """This reads one typed line: attack rolls, and then damage and the like.

    `handful` has the attack rolls that are being asked for, by key. Those typed are bound to them at once, in
    `attack_rolls`. The dice that follow from them come after a slash or at the next prompt, and are given
    out by `take`. With one attack roll, its damage may simply come next. No roll takes dice from both sides
    of a slash. `meaning` says what the bare numbers for the roll being asked for are.

    A fork is a place where numbers could be the faces of one roll, or its sum and then the next roll.
    They are read as faces, but for the forks in `as_sums`.
    """

    def __init__(
        self,
        line: str,
        scale: Scale,
        handful: Mapping[str, Check],
        *,
        meaning: str = "face",
        as_sums: Container[int] = (),
    ) -> None:
        self.line = line
        self._scale = scale
        self._handful = handful
        self._meaning = meaning
        self._as_sums = as_sums
        self.taken: list[Taken] = []
        self.forks = 0

        asked_for, *following = [_read(part) for part in plain(line).split("/")]
        if len(handful) == 1 and not following:
            asked_for, following = asked_for[:1], [asked_for[1:]]
        parts = [_understood(asked_for, meaning), *(_understood(part, "face") for part in following)]
        self.typed_checks = parts.pop(0) if handful else []
        self.attack_rolls = self._bind(self.typed_checks)
        self._amounts = deque(deque(part) for part in parts)  # split at the slashes

    def again(self, line: str, as_sums: Container[int] = ()) -> "Calls":
        """Returns another line, or another reading of this one, in answer to the same prompt."""
        return Calls(line, self._scale, self._handful, meaning=self._meaning, as_sums=as_sums)

    def take(self, request: Request) -> Answer | None:
        taken = self._take_check(request) if leads(request) else self._take_amount(request)
        if not taken:
            self.check_all_used()
            return None
        self.taken.append(taken)
        answer = self._answer(request, taken.calls)
        if not leads(request):
            _check_fits(request, answer)
        return answer

    def check_all_used(self) -> None:
        """Attack rolls may go unused, when a target drops early. Damage dice may not."""
        if any(self._amounts):
            raise BadInput("That is more dice than this action needs. Damage is rolled only after a hit.")

    def _bind(self, calls: list[Call]) -> dict[str, Answer]:
        if len(calls) > len(self._handful):
            most = counted(len(self._handful), "attack roll")
            raise BadInput(f"This takes {most}. Put damage after a slash, or wait to be asked.")
        answers = {}
        for (key, check), call in zip(self._handful.items(), calls, strict=False):
            answers[key] = replace(self._answer(check, (call,)), typed=True)
            check.settle(answers[key])  # This refuses a 21 even if its roll turns out not to be needed.
        return answers

    def _take_check(self, check: Check) -> Taken | None:
        """A percentage, or the answer in a contest, may follow on from the dice before it."""
        calls = next((part for part in self._amounts if part), None)
        if not calls:
            return None
        if check.parts or check.purpose == "contest":
            return Taken(check, (calls.popleft(),))
        if len(self._handful) <= 1:
            raise BadInput(f"“{check.label}” comes next. Type only the dice before it, and wait to be asked.")
        return None

    def _take_amount(self, roll: Request) -> Taken | None:
        after_slash = False
        while self._amounts and not self._amounts[0]:
            self._amounts.popleft()
            after_slash = True
        if not self._amounts:
            return None
        part = self._amounts[0]
        is_the_prompt = not self._handful and not self.taken
        is_marked_off = is_the_prompt or after_slash or len(self._amounts) > 1
        count = self._how_many(roll, list(part), is_marked_off)
        calls = tuple(part.popleft() for _ in range(count))
        return Taken(roll, calls, after_slash)

    def _how_many(self, roll: Request, part: list[Call], is_marked_off: bool) -> int:
        """Returns one for a sum or a total, and otherwise one for each die."""
        sides = roll.dice.sides
        faces = _leading_faces(part[: len(sides)])
        if len(faces) <= 1:
            return 1
        could_be_the_sum = len(sides) <= faces[0] <= sum(sides)
        if could_be_the_sum and faces[0] > sides[0]:
            return 1
        is_just_this_roll = is_marked_off and len(part) == len(sides)
        if could_be_the_sum and not is_just_this_roll:
            fork = self.forks
            self.forks += 1
            if fork in self._as_sums:
                return 1
        if len(faces) < len(sides):
            raise BadInput(f"{roll.dice} needs {len(sides)} faces, or their sum. {_read_as(roll)}")
        return len(faces)

    def _answer(self, request: Request, calls: tuple[Call, ...]) -> Answer:
        meaning, number = calls[0]
        if meaning == "ac":
            return self._ac_hit(request, number)
        if meaning == "verdict":
            return Answer("verdict", (number,))
        if meaning == "total":
            return Answer("total", (number,))
        if meaning == "final":
            return Answer("final", (number,))
        if request.dice.sides == (100,) and number == 0:  # percentile dice show 100 as 00
            return Answer("faces", (100,))
        if len(calls) < len(request.dice.sides):
            return Answer("sum", (number,))
        return Answer("faces", tuple(face for _, face in calls))

    def _ac_hit(self, request: Request, said: int) -> Answer:
        if not isinstance(request, Check) or not request.thac0_and_ac:
            raise BadInput(f"{request.label} is not rolled against an AC.")
        thac0, _ = request.thac0_and_ac
        total = self._scale.game.total_that_hits(thac0, self._scale.read(said))
        return Answer("total", (total,), said=f"AC {figure(said)}")


def written(call: Call) -> str:
    """Returns it as it would be typed."""
    meaning, number = call
    if meaning == "verdict":
        return "hit" if number else "miss"
    return f"{_WRITTEN[meaning]}{number}"


def _check_fits(roll: Request, answer: Answer) -> None:
    try:
        roll.settle(answer)
    except BadInput as error:
        raise BadInput(f"{error} {_read_as(roll)}") from None


def _read_as(roll: Request) -> str:
    return f"That die was for “{roll.label}”."


def _leading_faces(calls: list[Call]) -> list[int]:
    faces = []
    for meaning, number in calls:
        if meaning != "face":
            break
        faces.append(number)
    return faces


def _understood(calls: list[Call], bare: str) -> list[Call]:
    """Gives the meaning `bare` to each number that was typed without one."""
    return [(meaning or bare, number) for meaning, number in calls]


def _read(part: str) -> list[Call]:
    text = _I_HIT.sub("", part.strip())
    calls = []
    position = 0
    while position < len(text):
        found = _CALL.match(text, position)
        if not found:
            raise BadInput("Type the die’s face (15), a total (t17), an AC (ac 4), hit or miss.")
        calls.append(_call(found))
        position = found.end()
    return calls


def _call(found: re.Match[str]) -> Call:
    if found["verdict"] in ("hit", "h", "save", "saved"):
        return ("verdict", 1)
    if found["verdict"]:
        return ("verdict", 0)
    prefix = found["prefix"] or ""
    return (_PREFIXES.get(prefix, prefix), int(found["number"]))
