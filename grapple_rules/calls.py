"""Reading the die box: faces, called totals, "AC 4", hit and miss, one or several on a line."""

import re
from collections import deque

from .dice import plain
from .english import figure
from .errors import BadInput
from .games import Game
from .rolls import Answer, Check, Request

_CALL = re.compile(
    r"(?:(?P<verdict>hit|miss|h|m)|(?P<prefix>total|final|ac|t|=)? ?(?P<number>-?[0-9]{1,6}))(?:[ ,]+|$)"
)
_PREFIXES = {"t": "total", "=": "final"}


class Calls:
    """One typed line. `meaning` says what its first number is, unless the line says so itself."""

    def __init__(self, line: str, game: Game, *, meaning: str = "face", ascending: bool = False) -> None:
        self._game = game
        self._ascending = ascending
        self._left: deque[tuple[str, int]] = deque()
        text = re.sub(r"\b(?:i )?hits? (?=ac)", "", plain(line))
        position = 0
        while position < len(text):
            call = _CALL.match(text, position)
            if not call:
                raise BadInput("Type the die’s face (15), a total (t17), an AC (ac 4), hit or miss.")
            if call["verdict"]:
                self._left.append(("verdict", int(call["verdict"].startswith("h"))))
            else:
                prefix = call["prefix"] or ("face" if self._left else meaning)
                self._left.append((_PREFIXES.get(prefix, prefix), int(call["number"])))
            position = call.end()

    def __bool__(self) -> bool:
        return bool(self._left)

    def take(self, request: Request) -> Answer:
        meaning, number = self._left.popleft()
        if meaning == "face":
            return self._faces(request, number)
        if meaning == "ac":
            return self._ac_hit(request, number)
        if meaning == "verdict":
            return Answer("verdict", (number,))
        return Answer("total" if meaning == "total" else "final", (number,))

    def check_all_used(self) -> None:
        if self._left:
            raise BadInput("That is more dice than this action needs. Damage is rolled only after a hit.")

    def _faces(self, request: Request, first: int) -> Answer:
        wanted = len(request.dice.sides)
        if request.dice.sides == (100,) and first == 0:  # percentile dice show 100 as 00
            first = 100
        faces = [first]
        while len(faces) < wanted and self._left and self._left[0][0] == "face":
            faces.append(self._left.popleft()[1])
        if len(faces) == wanted:
            return Answer("faces", tuple(faces))
        if len(faces) == 1:
            return Answer("sum", (first,))
        raise BadInput(f"{request.dice} needs {wanted} faces, or their sum.")

    def _ac_hit(self, request: Request, said: int) -> Answer:
        if not isinstance(request, Check) or not request.thac0_and_ac:
            raise BadInput(f"{request.label} is not rolled against an AC.")
        ac = self._game.flip_ac(said) if self._ascending else said
        total = self._game.total_that_hits(request.thac0_and_ac[0], ac)
        return Answer("total", (total,), said=f"AC {figure(said)}")
