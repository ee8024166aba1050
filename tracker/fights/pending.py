"""A command in progress, kept on the encounter between one die and the next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grapple_rules import codec
from grapple_rules.dice.rolls import Answer, Checked, Request, Rolled
from grapple_rules.dice.sources import NeedsRoll, Rolling, TableDice
from grapple_rules.engine import Command, run
from grapple_rules.errors import BadInput, Refusal
from grapple_rules.fight.state import Fight
from grapple_rules.play.die_box import Call

from ..models import Encounter, LogEntry
from ..upgrades import old_log
from . import diffs, history, snapshots

_STAGES_KEPT = 20


@dataclass(frozen=True)
class Stage:
    """The dice as they stood before more were entered."""

    answers: Mapping[str, Answer]
    queued: tuple[Call, ...]
    revision: int | None


@dataclass(frozen=True)
class Pending:
    command: Command
    answers: Mapping[str, Answer] = field(default_factory=dict)
    overruling: bool = False  # it takes the place of the newest entry's result
    queued: tuple[Call, ...] = ()  # attack rolls that were typed ahead
    revision: int | None = None  # at which its last dice were entered
    earlier: tuple[Stage, ...] = ()  # for undo
    rolling: Rolling = "none"  # how the DM was going on, for when a phone gives the next die

    @classmethod
    def of(cls, encounter: Encounter) -> "Pending":
        return codec.read(cls, old_log.upgrade_pending(encounter.pending or {}))

    @classmethod
    def overruling_of(cls, entry: LogEntry) -> "Pending":
        written = {"command": entry.command, "answers": entry.answers, "queued": entry.spare}
        return replace(codec.read(cls, old_log.upgrade_pending(written)), overruling=True)

    def remembered(self) -> "Pending":
        """Ready for more dice, which `taken_back` can then take back."""
        stages = (*self.earlier, Stage(self.answers, self.queued, self.revision))
        return replace(self, earlier=stages[-_STAGES_KEPT:])

    def taken_back(self) -> "Pending | None":
        """Without the dice last entered. None if those were the first."""
        if not self.earlier:
            return None
        last = self.earlier[-1]
        return replace(
            self, answers=last.answers, queued=last.queued, revision=last.revision, earlier=self.earlier[:-1]
        )

    def relabelled(self, before: Fight, after: Fight) -> "Pending":
        """A die is kept under its roll's label, which names people. A reveal can change their numbers."""
        labels = {who.label: after.combatants.get(key, who).label for key, who in before.combatants.items()}
        if all(old == new for old, new in labels.items()):
            return self
        longest_first = sorted(labels, key=len, reverse=True)
        any_label = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

        def new_key(key: str) -> str:
            *place, label = key.split(".", 2)
            if len(place) < 2:  # a check that leads has no label
                return key
            return ".".join([*place, any_label.sub(lambda old: labels[old[0]], label)])

        def moved(answers: Mapping[str, Answer]) -> dict[str, Answer]:
            return {new_key(key): answer for key, answer in answers.items()}

        earlier = tuple(replace(stage, answers=moved(stage.answers)) for stage in self.earlier)
        return replace(self, answers=moved(self.answers), earlier=earlier)

    def came_before(self, entry: LogEntry) -> bool:
        return self.revision is not None and self.revision < entry.number

    def starting_point(self, encounter: Encounter, fight: Fight) -> Fight:
        if not self.overruling:
            return fight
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
    pending = Pending.of(encounter)
    start = pending.starting_point(encounter, fight)
    dice = TableDice(pending.answers)
    try:
        run(start, pending.command, dice)
    except NeedsRoll as needed:
        return Progress(encounter.pk, pending, start, dice.results, needed.request)
    except (Refusal, BadInput) as refusal:
        return Progress(encounter.pk, pending, start, dice.results, refusal=str(refusal))
    return Progress(encounter.pk, pending, start, dice.results)
