"""A line of dice that can be read in two ways is never guessed at. The DM is shown both."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..dice.rolls import Request, leads
from ..dice.sources import NeedsRoll
from ..errors import BadInput
from ..fight.state import Fight
from .die_box import Call, Calls, Taken, written

MOST_FORKS_TRIED = 8  # each try is a dry run

DryRun = Callable[[Calls], object]


@dataclass(frozen=True)
class Reading:
    line: str  # says this and nothing else
    rolls: tuple[str, ...]  # each in words

    def __str__(self) -> str:
        return f"“{self.line}” for {'; '.join(self.rolls)}"


class Unclear(BadInput):
    def __init__(self, readings: Sequence[Reading]) -> None:
        choices = ", or ".join(map(str, readings))
        super().__init__(f"Which dice are which? Type {choices}.")
        self.readings = readings


def _whose(fight: Fight, request: Request) -> str:
    """Returns what a die is for, with the name of whoever throws it."""
    who = fight.combatants.get(request.who)
    if not who or who.label in request.label:
        return request.label
    return f"{request.label} by {who.label}"


def check_one_reading(fight: Fight, calls: Calls, dry_run: DryRun) -> None:
    """`calls` has been played as far as it goes. `dry_run` plays the same command with other calls."""
    readings = [_reading(fight, calls)] if calls.forks or _runs_on_unmarked(calls) else []
    for other in _other_readings(calls):
        if _can_be_played(other, dry_run):
            readings.append(_reading(fight, other))
    readings = list(dict.fromkeys(readings))
    if len(readings) > 1:
        raise Unclear(readings)


def _other_readings(calls: Calls) -> Iterator[Calls]:
    choices: list[Container[int]] = [{fork} for fork in range(min(calls.forks, MOST_FORKS_TRIED))]
    if calls.forks:
        choices.append(range(len(calls.line)))  # sums throughout
    for as_sums in choices:
        yield calls.again(calls.line, as_sums)
    if _runs_on_unmarked(calls):
        yield calls.again(_last_roller_first(calls.taken))


def _runs_on_unmarked(calls: Calls) -> bool:
    """Returns True if a contest's dice change thrower with no slash, and no attack roll came first."""
    if calls.typed_checks:
        return False
    if any(leads(taken.request) or taken.request.purpose != "contest" for taken in calls.taken):
        return False
    for earlier, later in pairwise(calls.taken):
        if earlier.request.who != later.request.who and not later.after_slash:
            return True
    return False


def _last_roller_first(rolls: Sequence[Taken]) -> str:
    """In a contest the victim rolls last, but whoever is struggling is apt to be typed first."""
    typed: list[Call] = []
    for taken in rolls:
        typed += taken.calls
    own = len(rolls[-1].calls)
    typed = typed[own:] + typed[:own]
    parts = []
    for taken in rolls:
        count = len(taken.calls)
        parts.append(_as_typed(typed[:count]))
        typed = typed[count:]
    return " / ".join(parts)


def _can_be_played(calls: Calls, dry_run: DryRun) -> bool:
    try:
        dry_run(calls)
        calls.check_all_used()
    except NeedsRoll:
        return True
    except BadInput:
        return False
    return True


def _reading(fight: Fight, calls: Calls) -> Reading:
    rolls = [taken for taken in calls.taken if not leads(taken.request)]
    parts = [_as_typed(calls.typed_checks)] if calls.typed_checks else []
    words = []
    for taken in rolls:
        parts.append(_as_typed(taken.calls))
        numbers = " + ".join(map(written, taken.calls))
        words.append(f"{_whose(fight, taken.request)}: {numbers}")
    if len(rolls) == 1 and len(rolls[0].calls) > 1:  # no slash marks its faces off, but a sum is plain
        parts[-1] = str(sum(face for _, face in rolls[0].calls))
    return Reading(" / ".join(parts), tuple(words))


def _as_typed(calls: Sequence[Call]) -> str:
    return " ".join(map(written, calls))
