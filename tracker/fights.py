"""The one write path. Each function here is one transaction, checked against the page's revision."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from grapple_rules import advice
from grapple_rules.by_hand import ChangeRules
from grapple_rules.calls import Calls
from grapple_rules.engine import Command, Outcome, run
from grapple_rules.errors import BadInput, Refusal
from grapple_rules.games import game_of
from grapple_rules.rolls import Checked, Request, Rolled
from grapple_rules.roster import new_fight
from grapple_rules.rules_file import write_rules
from grapple_rules.sources import NeedsRoll, TableDice
from grapple_rules.state import Fight

from . import live, records, storage
from .models import Campaign, Encounter, LogEntry
from .pending import Pending

Status = LogEntry.Status
_WRITTEN = (*records.ENCOUNTER_FIELDS, "revision", "pending", "played_at")


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The fight had already moved on, so that changed nothing. Check, and try again.", firm=True
        )


@dataclass(frozen=True)
class Throw:
    """What the DM put in the die box, and how much Wrastle should roll once that is used."""

    typed: str = ""
    meaning: str = "face"
    roll: Literal["none", "one", "all"] = "none"


@dataclass(frozen=True)
class Progress:
    """How far a pending action has got."""

    pending: Pending
    fight: Fight  # as it stood before the action
    results: Mapping[str, Checked | Rolled]
    request: Request


def create(
    campaign: Campaign, name: str, notes: str = "", foes: str = "Foes", arrivals: Iterable[Command] = ()
) -> Encounter:
    """`arrivals` are there from the start, so undo never takes them away."""
    blank = Fight(campaign.ruleset)
    fight = new_fight(blank.rules, foes)
    for command in arrivals:
        fight = run(fight, command, TableDice(roll="all")).fight
    with transaction.atomic():
        encounter = campaign.encounters.create(name=name, notes=notes, rules=write_rules(blank.rules))
        storage.save(encounter, records.differences(blank, fight))
        encounter.save()
    return encounter


def perform(encounter: Encounter, revision: int | None, command: Command) -> None:
    """Any command but an action: whatever it needs is rolled. No revision means no page is involved."""
    with _writing(encounter, revision):
        fight, dice = storage.load(encounter), TableDice(roll="all")
        outcome = run(fight, command, dice)
        _record(encounter, fight, command, outcome, dice)
        # An action in progress survives a correction, so long as it still makes sense.
        if encounter.pending and (encounter.pending["overruling"] or not progress(encounter, outcome.fight)):
            encounter.pending = None


def act(encounter: Encounter, revision: int, action: str, selection: advice.Selection, throw: Throw) -> None:
    with _writing(encounter, revision):
        fight = storage.load(encounter)
        _carry_on(encounter, fight, Pending(advice.command_for(fight, action, selection)), throw)


def answer(encounter: Encounter, revision: int, throw: Throw) -> None:
    with _writing(encounter, revision):
        if not encounter.pending:
            raise Stale
        _carry_on(encounter, storage.load(encounter), Pending.read(**encounter.pending), throw)


def overrule(encounter: Encounter, revision: int, roll: str) -> None:
    """Turn a hit into a miss or back, in the action in progress or else in the newest entry."""
    with _writing(encounter, revision):
        fight = storage.load(encounter)
        if so_far := progress(encounter, fight):
            pending, verdicts = so_far.pending, verdicts_of(so_far.results)
        elif (entry := done(encounter).first()) and entry.verdicts:
            pending, verdicts = Pending.read(entry.command, entry.answers, overruling=True), entry.verdicts
        else:
            raise Stale
        verdict = next((each for each in verdicts if each["roll"] == roll), None)
        if not verdict:
            raise Stale
        ruled = replace(pending.answers[roll], ruling=not verdict["success"])
        _carry_on(encounter, fight, replace(pending, answers={**pending.answers, roll: ruled}), Throw())


def undo(encounter: Encounter, revision: int) -> LogEntry | None:
    """Gives up the action in progress if there is one, and otherwise returns the entry undone."""
    with _writing(encounter, revision):
        if encounter.pending:
            encounter.pending = None
            return None
        entry = done(encounter).first()
        if not entry:
            raise Refusal("There is nothing to undo.", firm=True)
        storage.save(encounter, records.backwards(entry.changes))
        return _mark(entry, Status.UNDONE)


def redo(encounter: Encounter, revision: int) -> LogEntry:
    with _writing(encounter, revision):
        entry = undone(encounter).first()
        if not entry:
            raise Refusal("There is nothing to redo.", firm=True)
        encounter.pending = None
        storage.save(encounter, records.forwards(entry.changes))
        return _mark(entry, Status.DONE)


def follow_campaign_rules(campaign: Campaign) -> None:
    """Encounters that have not begun take the campaign's rules. The rest keep theirs until told."""
    for encounter in campaign.encounters.filter(round=0, deleted_at=None):
        perform(encounter, None, ChangeRules(campaign.ruleset))
    live.announce(campaign.pk)


def done(encounter: Encounter) -> QuerySet[LogEntry]:
    """Newest first."""
    return encounter.log.filter(status=Status.DONE).order_by("-number")


def undone(encounter: Encounter) -> QuerySet[LogEntry]:
    """The next to redo first."""
    return encounter.log.filter(status=Status.UNDONE).order_by("number")


def progress(encounter: Encounter, fight: Fight) -> Progress | None:
    if not encounter.pending:
        return None
    pending = Pending.read(**encounter.pending)
    start, dice = _starting_point(encounter, fight, pending), TableDice(pending.answers)
    try:
        run(start, pending.command, dice)
    except NeedsRoll as needed:
        return Progress(pending, start, dice.results, needed.request)
    except (Refusal, BadInput):
        pass  # the fight or its rules have changed under it
    return None


def verdicts_of(results: Mapping[str, Checked | Rolled]) -> list[dict[str, Any]]:
    return [
        {"roll": roll, "label": result.check.label, "success": result.success}
        for roll, result in results.items()
        if isinstance(result, Checked)
    ]


@contextmanager
def _writing(encounter: Encounter, revision: int | None) -> Iterator[None]:
    with transaction.atomic():
        encounter.refresh_from_db(fields=_WRITTEN, from_queryset=Encounter.objects.select_for_update())
        if revision not in (None, encounter.revision):
            raise Stale
        yield
        encounter.revision += 1
        encounter.played_at = timezone.now()
        encounter.save(update_fields=_WRITTEN)
        live.announce(encounter.campaign_id)


def _starting_point(encounter: Encounter, fight: Fight, pending: Pending) -> Fight:
    if not pending.overruling:
        return fight
    entry = done(encounter)[0]
    rewind = records.backwards(entry.changes) if entry.rewind is None else records.forwards(entry.rewind)
    return records.changed(fight, rewind)


def _carry_on(encounter: Encounter, fight: Fight, pending: Pending, throw: Throw) -> None:
    start, ascending = _starting_point(encounter, fight, pending), encounter.campaign.ascending_ac
    calls = Calls(throw.typed, game_of(fight.rules), meaning=throw.meaning, ascending=ascending)
    dice = TableDice(pending.answers, calls, throw.roll)
    try:
        outcome = run(start, pending.command, dice)
    except NeedsRoll:
        encounter.pending = replace(pending, answers=dice.answers).write()
        return
    calls.check_all_used()
    encounter.pending = None
    _record(encounter, fight, pending.command, outcome.overruling() if pending.overruling else outcome, dice)


def _record(encounter: Encounter, fight: Fight, command: Command, outcome: Outcome, dice: TableDice) -> None:
    if not outcome.lines:
        return
    changes = records.differences(fight, outcome.fight)
    storage.save(encounter, changes)
    undone(encounter).update(status=Status.DROPPED)

    lines, round_number = [], fight.round
    for line in outcome.lines:
        round_number += line.opens_round
        lines.append(asdict(line) | {"round": round_number})
    encounter.log.create(
        number=encounter.revision + 1,
        command=_written(command),
        answers={roll: asdict(each) for roll, each in dice.answers.items()},
        verdicts=verdicts_of(dice.results),
        lines=lines,
        public=any(line.public_text for line in outcome.lines),
        changes=changes,
        rewind=None if outcome.before is fight else records.differences(outcome.fight, outcome.before),
    )


def _written(command: Command) -> dict[str, Any]:
    given = {"rules": write_rules(command.rules)} if isinstance(command, ChangeRules) else vars(command)
    return {"do": type(command).__name__, **given}


def _mark(entry: LogEntry, status: Status) -> LogEntry:
    entry.status = status
    entry.save(update_fields=["status"])
    return entry
