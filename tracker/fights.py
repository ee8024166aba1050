"""The one write path. Each function here is one transaction, checked against the page's revision."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils import timezone

from grapple_rules import advice
from grapple_rules.by_hand import ChangeRules
from grapple_rules.calls import Calls
from grapple_rules.engine import Command, Outcome, run
from grapple_rules.errors import Refusal
from grapple_rules.games import game_of
from grapple_rules.roster import new_fight
from grapple_rules.rules_file import read_rules, write_rules
from grapple_rules.sources import NeedsRoll, Rolling, TableDice
from grapple_rules.state import Fight

from . import history, live, records, storage
from .models import Campaign, Encounter, LogEntry
from .pending import Pending, progress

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
    roll: Rolling = "none"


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


def begin(encounter: Encounter, revision: int, command: Command) -> None:
    """A command that may start the fight, which puts it on the players' page."""
    was_running = encounter.campaign.running_id
    try:
        with transaction.atomic():
            if not encounter.round:
                show_to_players(encounter)
            perform(encounter, revision, command)
    except Refusal:
        encounter.campaign.running_id = was_running
        raise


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
            pending, verdicts = so_far.pending, history.verdicts_of(so_far.results)
        elif (entry := history.done(encounter).first()) and entry.verdicts:
            pending, verdicts = Pending.read(entry.command, entry.answers, True, ()), entry.verdicts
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
        entry = history.done(encounter).first()
        if not entry:
            raise Refusal("There is nothing to undo.", firm=True)
        storage.save(encounter, records.backwards(entry.changes))
        return history.mark(entry, Status.UNDONE)


def redo(encounter: Encounter, revision: int) -> LogEntry:
    with _writing(encounter, revision):
        entry = history.undone(encounter).first()
        if not entry:
            raise Refusal("There is nothing to redo.", firm=True)
        encounter.pending = None
        storage.save(encounter, records.forwards(entry.changes))
        return history.mark(entry, Status.DONE)


def show_to_players(encounter: Encounter) -> None:
    encounter.campaign.running = encounter
    encounter.campaign.save(update_fields=["running"])
    live.announce(encounter.campaign_id)


@contextmanager
def changing_rules(*campaigns: Campaign) -> Iterator[None]:
    """Encounters follow their campaign's rules until they begin, or are given rules of their own."""
    stored = Campaign.objects.filter(pk__in=[each.pk for each in campaigns]).select_related("house_rules")
    with transaction.atomic():
        were = {each.pk: each.ruleset for each in stored}
        yield
        for campaign in stored.all():
            for encounter in campaign.encounters.filter(round=0, deleted_at=None):
                if read_rules(encounter.rules) == were[campaign.pk]:
                    perform(encounter, None, ChangeRules(campaign.ruleset))
            live.announce(campaign.pk)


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


def _carry_on(encounter: Encounter, fight: Fight, pending: Pending, throw: Throw) -> None:
    start = pending.starting_point(encounter, fight)
    action, move = pending.command.read(start)
    calls = Calls(
        throw.typed,
        game_of(fight.rules),
        meaning=throw.meaning,
        ascending=encounter.campaign.ascending_ac,
        attack_rolls=action.attack_rolls(start, move),
        queued=pending.queued,
    )
    dice = TableDice(pending.answers, calls, throw.roll)
    try:
        outcome = run(start, pending.command, dice)
    except NeedsRoll:
        encounter.pending = replace(pending, answers=dice.answers, queued=tuple(calls.checks)).write()
        return
    calls.check_all_used()
    encounter.pending = None
    _record(encounter, fight, pending.command, outcome, dice)


def _record(encounter: Encounter, fight: Fight, command: Command, outcome: Outcome, dice: TableDice) -> None:
    if outcome.lines:
        changes = records.differences(fight, outcome.fight)
        storage.save(encounter, changes)
        history.append(encounter, command, outcome, dice, changes, overruling=outcome.before is not fight)
