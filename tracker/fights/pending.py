"""A command in progress is kept on the encounter between one die and the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grapple_rules import codec
from grapple_rules.dice.rolls import Answer, Checked, Request, Rolled
from grapple_rules.dice.sources import NeedsRoll, Rolling, TableDice
from grapple_rules.engine import Command, run
from grapple_rules.errors import BadInput, Refusal
from grapple_rules.fight.state import Fight

from ..models import Encounter, LogEntry
from ..upgrades import old_dice, old_log
from . import diffs, history, snapshots

_STAGES_KEPT = 20


@dataclass(frozen=True)
class Stage:
    """A stage is the dice as they stood before more were entered."""

    answers: Mapping[str, Answer]
    revision: int | None


@dataclass(frozen=True)
class Pending:
    command: Command
    answers: Mapping[str, Answer] = field(default_factory=dict)  # by key, with any that are unused so far
    overruling: bool = False  # it takes the place of the newest entry's result
    revision: int | None = None  # at which its last dice were entered
    earlier: tuple[Stage, ...] = ()  # for undo
    rolling: Rolling = "none"  # how the DM was going on, for when a phone gives the next die

    @classmethod
    def of(cls, encounter: Encounter, fight: Fight) -> "Pending":
        written = old_log.upgrade_pending(encounter.pending or {})
        if old_dice.are_waiting_in(written):
            start = _before_newest_entry(encounter) if written["overruling"] else fight
            written = old_dice.upgrade_waiting(written, start, encounter.campaign.scale(start.rules))
        return codec.read(cls, written)

    @classmethod
    def overruling_of(cls, encounter: Encounter, entry: LogEntry, roll: str) -> tuple["Pending", str]:
        """`roll` is one of the newest entry's keys. It is returned as the replay will know it."""
        written = old_log.upgrade_pending({"command": entry.command, "answers": entry.answers})
        pending = replace(codec.read(cls, written), overruling=True)
        if not old_dice.is_old_key(roll):
            return pending, roll
        start = _before_newest_entry(encounter)
        old = old_dice.OldDice(start, pending.command, pending.answers)
        answers = old.answers(entry.spare, encounter.campaign.scale(start.rules))
        return replace(pending, answers=answers), old.new_key(roll)

    def ruled(self, roll: str, success: bool) -> "Pending":
        return replace(self, answers={**self.answers, roll: replace(self.answers[roll], ruling=success)})

    def remembered(self) -> "Pending":
        """Returns it ready for more dice, which `taken_back` can then take back."""
        stages = (*self.earlier, Stage(self.answers, self.revision))
        return replace(self, earlier=stages[-_STAGES_KEPT:])

    def taken_back(self) -> "Pending | None":
        """Returns it without the dice last entered, or None if those were the first."""
        if not self.earlier:
            return None
        last = self.earlier[-1]
        return replace(self, answers=last.answers, revision=last.revision, earlier=self.earlier[:-1])

    def came_before(self, entry: LogEntry) -> bool:
        return self.revision is not None and self.revision < entry.number

    def starting_point(self, encounter: Encounter, fight: Fight) -> Fight:
        return _before_newest_entry(encounter) if self.overruling else fight


def _before_newest_entry(encounter: Encounter) -> Fight:
    stored = snapshots.stored(encounter)
    rewind = history.rewind_of(history.done(encounter)[0], stored)
    return snapshots.as_shown(encounter, diffs.changed(stored, rewind))


@dataclass(frozen=True)
class Progress:
    encounter: int
    pending: Pending
    fight: Fight  # as it stood before the command
    results: Mapping[str, Checked | Rolled]
    # After a correction it may need no more dice, or be refused. Its dice then wait for the DM's word.
    request: Request | None = None
    refusal: str = ""


def progress(encounter: Encounter, fight: Fight) -> Progress | None:
    if not encounter.pending:
        return None
    pending = Pending.of(encounter, fight)
    start = pending.starting_point(encounter, fight)
    dice = TableDice(pending.answers)
    try:
        run(start, pending.command, dice)
    except NeedsRoll as needed:
        return Progress(encounter.pk, pending, start, dice.results, needed.request)
    except (Refusal, BadInput) as refusal:
        return Progress(encounter.pk, pending, start, dice.results, refusal=str(refusal))
    return Progress(encounter.pk, pending, start, dice.results)
