"""Records in and out of rows. Records name each other by key, and rows by primary key."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Min

from grapple_rules import codec
from grapple_rules.codec import Record
from grapple_rules.fight.state import Combatant, Fight

from .. import models
from ..models import Campaign, Encounter
from . import cache, records
from .diffs import Change
from .records import ENCOUNTER, ENCOUNTER_FIELDS


@dataclass(frozen=True)
class _Table:
    model: Any
    key: str = "key"
    links: dict[str, str] = field(default_factory=dict)  # each foreign key, and the kind it points to
    keeps_removed: bool = False

    @property
    def fields(self) -> list[str]:
        names = [column.name for column in self.model._meta.concrete_fields]
        return [name for name in names if name not in ("id", "encounter", "removed")]

    def column(self, name: str) -> str:
        return f"{name}__key" if name in self.links else name

    def rows(self, encounter: Encounter, keys: Iterable[int] | None = None) -> Any:
        rows = self.model.objects.filter(encounter_id=encounter.pk)
        return rows if keys is None else rows.filter(**{f"{self.column(self.key)}__in": keys})

    def read(self, rows: Any) -> Iterator[Record]:
        names = self.fields
        for row in rows.values_list(*map(self.column, names)):
            record = dict(zip(names, row, strict=True))
            record |= record.pop("sheet", {})
            yield record

    def records(self, rows: Any) -> dict[int, Record]:
        return {record[self.key]: record for record in self.read(rows)}


# In the order that they depend on each other.
_TABLES = {
    "side": _Table(models.Side, keeps_removed=True),
    "combatant": _Table(models.Combatant, links={"side": "side"}, keeps_removed=True),
    "hold": _Table(models.Hold, "holder", {"holder": "combatant", "target": "combatant"}),
    "condition": _Table(models.Condition, links={"target": "combatant", "source": "combatant"}),
}


def load(encounter: Encounter) -> Fight:
    """Straight from the rows, which may be changing. Most callers want `snapshot`."""
    stored = {ENCOUNTER: {0: {name: getattr(encounter, name) for name in ENCOUNTER_FIELDS}}}
    for kind, table in _TABLES.items():
        rows = table.rows(encounter)
        stored[kind] = table.records(rows.filter(removed=False) if table.keeps_removed else rows)
    return records.to_fight(stored)


def snapshot(encounter: Encounter) -> Fight:
    """Takes no lock. If a write lands between its queries, it refreshes `encounter` and reads again."""
    while not (fight := cache.get(encounter)):
        fight = load(encounter)
        if Encounter.objects.filter(pk=encounter.pk, revision=encounter.revision).exists():
            cache.put(encounter, fight)
            break
        encounter.refresh_from_db()
    return fight


def departed(encounter: Encounter, fight: Fight) -> list[Combatant]:
    """Those whom the DM removed. Rows whose joining was undone are flagged too, and are left out."""
    rows = encounter.combatants.filter(removed=True, key__lt=fight.next_key, side__key__in=fight.sides)
    found = _TABLES["combatant"].records(rows.exclude(key__in=fight.sides).order_by("key"))
    return [records.read("combatant", record) for record in found.values()]


def first_of_each_foe(campaign: Campaign) -> list[Combatant]:
    """One of each name, from all of its encounters."""
    foes = models.Combatant.objects.filter(
        encounter__campaign=campaign,
        encounter__deleted_at=None,
        side__party=False,
        member=None,
        removed=False,
    )
    firsts = foes.order_by().values("name").annotate(first=Min("pk")).values("first")
    found = _TABLES["combatant"].read(models.Combatant.objects.filter(pk__in=firsts))
    return [records.read("combatant", record) for record in found]


def save(encounter: Encounter, changes: Sequence[Change], fight: Fight) -> None:
    """Changes the rows to match `fight`, and the encounter's own fields in memory for the caller to save.

    Raises `BadInput` for anything that could not be read back.
    """
    for change in changes:
        if change.after:
            records.read_part(change.kind, change.after)
        if change.after and change.kind == ENCOUNTER:
            for name, value in change.after.items():
                setattr(encounter, name, value)
    pieces = records.pieces_of(fight)
    for kind, table in _TABLES.items():
        gone, new, edited = [], [], {}
        for _, key, before, after in (change for change in changes if change.kind == kind):
            if after is None:
                gone.append(key)
            elif before is None:
                new.append(_as_row(records.write(kind, pieces[kind][key]), pieces[kind][key]))
            else:
                edited[key] = _as_row(after, pieces[kind][key])
        if gone:
            _remove(encounter, table, gone)
        if new:
            _create(encounter, table, new)
        if edited:
            _update(encounter, table, edited)


def _as_row(record: Record, piece: Any) -> Record:
    """A sheet is stored whole, in one column. Only its size has a column of its own."""
    if not isinstance(piece, Combatant):
        return record
    own, figures = records.split_figures(record)
    if not figures:
        return own
    sheet = codec.write(piece.sheet)
    return own | {"size": sheet.pop("size"), "sheet": sheet}


def _remove(encounter: Encounter, table: _Table, keys: list[int]) -> None:
    if table.keeps_removed:
        table.rows(encounter, keys).update(removed=True)
    else:
        table.rows(encounter, keys).delete()


def _create(encounter: Encounter, table: _Table, new: list[Record]) -> None:
    rows = [table.model(encounter=encounter, **columns) for columns in _linked(encounter, table, new)]
    if not table.keeps_removed:
        table.model.objects.bulk_create(rows)
        return
    # Undo and redo bring back rows that were only flagged as removed.
    revived = [name for name in (*table.fields, "removed") if name != "key"]
    table.model.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["encounter", "key"], update_fields=revived
    )


def _update(encounter: Encounter, table: _Table, edited: dict[int, Record]) -> None:
    """Rows that change alike share a query, so a new round costs the same for six or six hundred."""
    alike: dict[str, list[int]] = {}
    for key, columns in zip(edited, _linked(encounter, table, list(edited.values())), strict=True):
        alike.setdefault(json.dumps(columns, sort_keys=True), []).append(key)
    for columns_as_json, keys in alike.items():
        table.rows(encounter, keys).update(**json.loads(columns_as_json))


def _linked(encounter: Encounter, table: _Table, rows: list[Record]) -> list[Record]:
    """With each key that names another row swapped for that row's primary key."""
    primary_keys: dict[str, dict[int, int]] = {}
    linked = [dict(row) for row in rows]
    for row in linked:
        for name in table.links.keys() & row.keys():
            kind = table.links[name]
            if kind not in primary_keys:
                primary_keys[kind] = dict(_TABLES[kind].rows(encounter).values_list("key", "pk"))
            row[f"{name}_id"] = primary_keys[kind].get(row.pop(name))
    return linked
