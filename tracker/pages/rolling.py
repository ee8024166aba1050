"""The action panel while a command waits for a die."""

from collections.abc import Sequence
from dataclasses import dataclass

from grapple_rules.advice.handfuls import handful
from grapple_rules.dice.rolls import Checked, Request, Rolled, leads
from grapple_rules.games import Scale

from ..fights.pending import Progress
from .action_cards import NamedGroup, Ways, cast, thrower
from .odds import sums


@dataclass(frozen=True)
class DieGiven:
    label: str
    working: str
    roll: str
    verdict: str = ""  # blank for damage and the like
    otherwise: str = ""  # what overruling would make it


@dataclass(frozen=True)
class Rolling:
    title: str
    by: NamedGroup | None
    target: NamedGroup | None
    steps: Sequence[DieGiven]
    ways: tuple[Ways]


def rolling(progress: Progress, request: Request, meaning: str, scale: Scale) -> Rolling:
    fight = progress.fight
    pending = progress.pending
    heading = pending.command.heading(fight)
    rolls_left = len(handful(fight, pending.command, pending.answers)) if leads(request) else 1
    laid_out = sums(request, scale, rolls_left)
    return Rolling(
        title=heading.title,
        by=cast(fight, heading.by) if heading.by else None,
        target=cast(fight, heading.targets) if heading.targets else None,
        steps=[_step(roll, result) for roll, result in progress.results.items()],
        ways=(Ways("", laid_out, True, meaning, thrower(fight, request)),),
    )


def _step(roll: str, result: Checked | Rolled) -> DieGiven:
    if isinstance(result, Rolled):
        return DieGiven(result.roll.label, result.working, roll)
    check = result.check
    return DieGiven(
        check.label, result.working, roll, check.verdict(result.success), check.verdict(not result.success)
    )


@dataclass(frozen=True)
class Stalled:
    """A command whose dice a correction has overtaken. It needs no more, or it cannot go on."""

    dice: str
    refusal: str


def stalled(progress: Progress) -> Stalled:
    pending = progress.pending
    by_thrower = [pending.answers[key] for key in sorted(pending.answers)]  # PostgreSQL keeps no order
    entered = [" ".join(map(str, answer.numbers)) for answer in by_thrower]
    return Stalled(", ".join(entered), progress.refusal)
