"""One write to a fight: a transaction, checked against the revision that the page was made from."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from grapple_rules.engine import Outcome
from grapple_rules.errors import Refusal
from grapple_rules.fight.state import Fight

from .. import live
from ..models import Encounter
from . import cache, diffs, history, players_screen, records, storage

_WRITTEN = (*records.ENCOUNTER_FIELDS, "pending")

# Sent within each write's transaction, with the `encounter`, and its fight `before` and `after`.
written = Signal()


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The fight had already moved on, so that changed nothing. Check, and try again.", firm=True
        )


@dataclass
class Write:
    """The fight, kept in step with its rows for the length of one write."""

    encounter: Encounter
    fight: Fight
    shown_before: int | None = None  # what the players saw, if this write has shown them this fight instead

    def record(self, outcome: Outcome, cause: history.Cause) -> None:
        if not outcome.events:  # then the engine has checked that nothing changed
            return
        changes = diffs.differences(self.fight, outcome.fight)
        overruling = outcome.before is not self.fight
        if outcome.fight.begun and not self.fight.begun and not players_screen.is_taken(self.encounter):
            self.show()
        storage.save(self.encounter, changes, outcome.fight)
        history.append(self.encounter, cause, outcome, changes, overruling, self.shown_before)
        self.fight = outcome.fight

    def apply(self, changes: list[diffs.Change]) -> None:
        self.fight = diffs.changed(self.fight, changes)
        storage.save(self.encounter, changes, self.fight)

    def show(self) -> None:
        self.shown_before = players_screen.show_to_players(self.encounter)


@contextmanager
def writing(encounter: Encounter, revision: int | None) -> Iterator[Write]:
    with transaction.atomic():
        if revision != encounter.revision:
            current = Encounter.objects.select_for_update()
            encounter.refresh_from_db(fields=[*_WRITTEN, "revision", "played_at"], from_queryset=current)
        step = Write(encounter, storage.snapshot(encounter))
        now = timezone.now()
        if revision not in (None, encounter.revision) or not _claim_next_revision(encounter, now):
            encounter.refresh_from_db()
            raise Stale
        before = {name: getattr(encounter, name) for name in _WRITTEN}
        fight_before = step.fight
        shown = encounter.campaign.running_id
        try:
            yield step
        except Exception:
            # The transaction puts the rows back, and the page that tells of the refusal is made from these.
            vars(encounter).update(before)
            encounter.campaign.running_id = shown
            raise
        changed = [name for name in _WRITTEN if getattr(encounter, name) is not before[name]]
        encounter.save(update_fields=changed)
        encounter.revision += 1
        encounter.played_at = now
        cache.put(encounter, step.fight)
        live.announce(encounter.campaign_id)
        written.send(Encounter, encounter=encounter, before=fight_before, after=step.fight)


def _claim_next_revision(encounter: Encounter, now: datetime) -> bool:
    """One statement takes the lock and checks that nobody has written since the page was made."""
    unchanged = Encounter.objects.filter(pk=encounter.pk, revision=encounter.revision)
    return bool(unchanged.update(revision=encounter.revision + 1, played_at=now))
