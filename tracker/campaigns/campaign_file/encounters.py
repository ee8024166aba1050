"""One encounter of the file, out and in."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction

from grapple_rules import codec
from grapple_rules.commands.ending import Reckoning
from grapple_rules.errors import BadInput
from grapple_rules.fight.events import Line
from grapple_rules.fight.state import Fight
from grapple_rules.json_fields import flag

from ...fights import diffs, records, storage
from ...fights.records import Records
from ...models import Campaign, Encounter, LogEntry
from ...models.character import read_moment
from .timeline import check_timeline, read_change, read_record
from .values import Many, Shape, columns, only, or_none, stored_as

_COLUMNS = ("name", "notes", "archived")
_LISTS = {"side": "sides", "combatant": "combatants", "hold": "holds", "condition": "conditions"}
_ENTRIES_AT_ONCE = 200  # while they are stored, every other table on SQLite waits

_ENTRY = Shape(
    {
        "undone": flag,
        "overrules": flag,
        "lines": Many(stored_as(Line), "line", may_be_empty=False),
        "changes": Many(read_change, "change"),
    }
)
ENCOUNTER = Shape(
    {
        **columns(Encounter, *_COLUMNS),
        "reckoning": or_none(stored_as(Reckoning)),
        "ended_at": or_none(lambda written: read_moment(codec.plain_text(written))),
        "fight": partial(read_record, records.ENCOUNTER),
        **{plural: Many(partial(read_record, kind), kind) for kind, plural in _LISTS.items()},
        "departed": Many(partial(read_record, "combatant")),
        "log": Many(_ENTRY, "step"),
    },
    defaults={"reckoning": None, "ended_at": None},
)


def write(encounter: Encounter) -> dict[str, Any]:
    fight = storage.load(encounter)
    present = records.to_records(fight)
    written = only(encounter, _COLUMNS)
    written["reckoning"] = encounter.reckoning
    written["ended_at"] = encounter.ended_at and encounter.ended_at.isoformat()
    written["fight"] = present[records.ENCOUNTER][0]
    for kind, plural in _LISTS.items():
        written[plural] = list(present[kind].values())
    written["departed"] = [records.write("combatant", who) for who in storage.departed(encounter, fight)]
    entries = encounter.log.exclude(status=LogEntry.Status.DROPPED).order_by("number")
    written["log"] = [_write_entry(entry) for entry in entries.defer("command", "answers", "verdicts")]
    return written


def _write_entry(entry: LogEntry) -> dict[str, Any]:
    return {
        "undone": entry.status == LogEntry.Status.UNDONE,
        "overrules": entry.rewind is not None,
        "lines": entry.lines,
        "changes": entry.changes,
    }


def add(campaign: Campaign, read: dict[str, Any]) -> int:
    """Checks it as a whole, stores it, and returns its primary key."""
    present = _present(read)
    check_timeline(present, read["log"])
    for gone in read["departed"]:
        if gone["side"] not in present["side"] or gone["key"] in present["combatant"]:
            raise BadInput("departed: One is still in the fight, or on a side that is not there.")
    encounter = _store_fight(campaign, read, records.to_fight(present))
    entries = _entries(encounter, read["log"])
    for start in range(0, len(entries), _ENTRIES_AT_ONCE):
        LogEntry.objects.bulk_create(entries[start : start + _ENTRIES_AT_ONCE])
    return encounter.pk


def _present(read: dict[str, Any]) -> Records:
    present = {records.ENCOUNTER: {0: read["fight"]}}
    for kind, plural in _LISTS.items():
        present[kind] = {records.key_of(kind, record): record for record in read[plural]}
        if len(present[kind]) < len(read[plural]):
            raise BadInput(f"{plural}: Two have the same key.")
    return present


def _store_fight(campaign: Campaign, read: dict[str, Any], fight: Fight) -> Encounter:
    """The departed join and are then removed, which leaves their rows as they were."""
    departed = {gone["key"]: records.read("combatant", gone) for gone in read["departed"]}
    with_everyone = replace(fight, combatants={**departed, **fight.combatants})
    joining = diffs.differences(Fight(fight.rules), with_everyone)
    leaving = diffs.differences(with_everyone, fight)
    own = {name: read[name] for name in (*_COLUMNS, "reckoning", "ended_at")}
    with transaction.atomic():
        encounter = campaign.encounters.create(**own, rules=read["fight"]["rules"], revision=len(read["log"]))
        storage.save(encounter, joining, with_everyone)
        storage.save(encounter, leaving, fight)
        encounter.save()
    return encounter


def _entries(encounter: Encounter, log: list[dict[str, Any]]) -> list[LogEntry]:
    """With no verdicts they cannot be overruled, so nothing from a file is ever run as a command."""
    entries: list[LogEntry] = []
    for number, read in enumerate(log, 1):
        if read["overrules"] and not read["undone"]:
            entries[-1].overruled = True
        entry = LogEntry(
            encounter=encounter,
            number=number,
            status=LogEntry.Status.UNDONE if read["undone"] else LogEntry.Status.DONE,
            command={},
            answers={},
            verdicts=[],
            lines=read["lines"],
            public=any(line["public_text"] for line in read["lines"]),
            changes=read["changes"],
            rewind=[] if read["overrules"] else None,
        )
        entries.append(entry)
    return entries
