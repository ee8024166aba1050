"""Dice that were stored before each was bound to its roll. They are translated as they are read.

Such a die was kept under its thrower, the number of attack rolls that they had made, and its label. Attack
rolls that had been typed ahead waited in a queue. Only a replay can say which roll each is for.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from grapple_rules import codec
from grapple_rules.advice.handfuls import rolls_to_come
from grapple_rules.dice.rolls import Answer, Check, Request, is_out_of_turn, leads
from grapple_rules.dice.sources import TableDice
from grapple_rules.engine import Command, run
from grapple_rules.errors import BadInput, Refusal
from grapple_rules.fight.state import Fight
from grapple_rules.formats import stored_commands  # noqa: F401  (it teaches the codec to read a command)
from grapple_rules.games import Scale
from grapple_rules.play.die_box import Call, Calls, written

Record = dict[str, Any]


def is_old_key(key: str) -> bool:
    return bool(re.match(r"[0-9]+\.[0-9]", key))


class _Replay:
    """It answers each roll from under its old key. It makes up any that is missing, to reach those beyond."""

    def __init__(self, answers: Mapping[str, Answer], defenders_succeed: bool) -> None:
        self.old_keys: list[str] = []  # of every roll, in order
        self._answers = answers
        self._defenders_succeed = defenders_succeed
        self._checks_made: Counter[int] = Counter()

    def take(self, request: Request) -> Answer:
        if leads(request):
            self._checks_made[request.who] += 1
        key = f"{request.who}.{self._checks_made[request.who]}"
        if not leads(request):
            key += f".{request.label}"
        while key in self.old_keys:
            key += "+"
        self.old_keys.append(key)
        if key in self._answers:
            return self._answers[key]
        if isinstance(request, Check):
            return Answer("verdict", (int(self._defenders_succeed and is_out_of_turn(request)),))
        return Answer("faces", (1,) * len(request.dice.sides))


class OldDice:
    """These are the dice of one command. `fight` is as it stood before the command."""

    def __init__(self, fight: Fight, command: Command, answers: Mapping[str, Answer]) -> None:
        self._fight = fight
        self._command = command
        self._answers = answers
        self._new_keys: dict[str, str] = {}
        # A phone's dice may lie beyond a save or a defence that is still to be thrown.
        for defenders_succeed in (True, False):
            self._match_keys(_Replay(answers, defenders_succeed))

    def _match_keys(self, replay: _Replay) -> None:
        dice = TableDice(calls=replay)
        with suppress(Refusal, BadInput):
            run(self._fight, self._command, dice)
        for old, new in zip(replay.old_keys, dice.answers, strict=False):
            if old in self._answers and new not in self._new_keys.values():
                self._new_keys.setdefault(old, new)

    def new_key(self, old: str) -> str:
        if old not in self._new_keys:
            raise BadInput("The command no longer comes to that roll.")
        return self._new_keys[old]

    def answers(self, queue: Sequence[Call], scale: Scale) -> dict[str, Answer]:
        """A die that no replay comes to is kept under a key that no roll has."""
        answers = {}
        for old, answer in self._answers.items():
            unmatched = f"unused {old}" if is_old_key(old) else old  # or else it is a form's box
            answers[self._new_keys.get(old, unmatched)] = answer
        return answers | self._bind(queue, scale) if queue else answers

    def _bind(self, queue: Sequence[Call], scale: Scale) -> dict[str, Answer]:
        """The queue began with the attack that was declared next after the last one rolled."""
        following: dict[str, Check] = {}
        for key, request in rolls_to_come(self._fight, self._command, {}).items():
            if key in self._new_keys.values() and leads(request):
                following = {}
            elif leads(request):
                following[key] = request
        line = " ".join(map(written, queue[: len(following)]))
        return Calls(line, scale, following).attack_rolls


def are_waiting_in(pending: Record) -> bool:
    return "queued" in pending


def upgrade_waiting(pending: Record, fight: Fight, scale: Scale) -> Record:
    command = codec.read(Command, pending["command"])

    def upgraded(stage: Record) -> Record:
        answers = {key: codec.read(Answer, answer) for key, answer in stage["answers"].items()}
        bound = OldDice(fight, command, answers).answers(stage["queued"], scale)
        others = {name: value for name, value in stage.items() if name != "queued"}
        return others | {"answers": codec.write(bound)}

    return upgraded(pending) | {"earlier": [upgraded(stage) for stage in pending.get("earlier", ())]}


def are_in_proposal(typed: Mapping[str, int]) -> bool:
    return any(name[0].isdigit() for name in typed)


def upgrade_proposal(typed: Mapping[str, int], boxes: Mapping[str, Request]) -> dict[str, int]:
    """A box was named for the count of checks so far, the first word of its label, and its dice."""
    upgraded = {}
    checks = 0
    old_names = set()
    for name, request in boxes.items():
        checks += isinstance(request, Check)
        word = "" if isinstance(request, Check) else request.label.partition(" ")[0]
        old = "".join(filter(str.isalnum, f"{checks}{word}{_dice_in_a_name(request)}"))
        while old in old_names:
            old += "x"
        old_names.add(old)
        if old in typed:
            upgraded[name] = typed[old]
    return upgraded


def _dice_in_a_name(request: Request) -> str:
    sides = request.dice.sides
    if len(sides) > 1 and len(set(sides)) == 1:
        return f"{len(sides)}d{sides[0]}"
    return "".join(f"d{side}" for side in sides)
