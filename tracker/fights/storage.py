"""Records in and out of rows. Records name each other by key, and rows by primary key."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.db.models import Min

from grapple_rules import codec
from grapple_rules.codec import Record
from grapple_rules.fight.sheet import FIGURES
from grapple_rules.fight.state import Combatant, Fight

from .. import models
from ..models import Campaign, Encounter
from . import diffs, own_spells, records
from .diffs import Change
from .records import ENCOUNTER

_ENCOUNTER_COLUMNS = ("is_party", "round", "phase", "ended")
WRITTEN = (*_ENCOUNTER_COLUMNS, "state", "next_key")  # the encounter's own fields that `save` may change


@dataclass(frozen=True)
class _Table:
    model: Any
    columns: tuple[str, ...] = ("key",)  # the first is the record's key
    links: dict[str, str] = field(default_factory=dict)  # each foreign key, and the kind it points to
    json: tuple[str, ...] = ("state",)

    def column(self, name: str) -> str:
        return f"{name}__key" if name in self.links else name

    def rows(self, encounter: Encounter, keys: Iterable[int] | None = None) -> Any:
        rows = self.model.objects.filter(encounter_id=encounter.pk)
        return rows if keys is None else rows.filter(**{f"{self.column(self.columns[0])}__in": keys})

    def read(self, rows: Any) -> Iterator[Record]:
        names = (*self.columns, *self.json)
        for row in rows.values_list(*map(self.column, names)):
            record = dict(zip(names, row, strict=True))
            for name in self.json:
                record |= record.pop(name)
            yield record


# In the order that they depend on each other.
_TABLES = {
    "side": _Table(models.Side, ("key", "name", "party")),
    "combatant": _Table(
        models.Combatant,
        ("key", "name", "number", "side", "hp", "max_hp", "size", "member", "removed"),
        links={"side": "side"},
        json=("sheet", "state"),
    ),
    "hold": _Table(models.Hold, ("holder", "target"), links={"holder": "combatant", "target": "combatant"}),
    "condition": _Table(models.Condition),
    "award": _Table(models.Award),
}


def load(encounter: Encounter) -> Fight:
    """Reads straight from the rows, which may be changing. Most callers want `snapshots.of`."""
    own = {name: getattr(encounter, name) for name in _ENCOUNTER_COLUMNS}
    stored = {ENCOUNTER: {0: encounter.state | own}}
    for kind, table in _TABLES.items():
        stored[kind] = {records.key_of(kind, record): record for record in table.read(table.rows(encounter))}
    spells = own_spells.of_campaign(encounter.campaign_id)
    return replace(records.to_fight(stored), next_key=encounter.next_key, own_spells=spells)


def first_of_each_foe(campaign: Campaign) -> list[Combatant]:
    """Returns one of each name, from all of its encounters."""
    foes = models.Combatant.objects.filter(
        encounter__campaign=campaign,
        encounter__deleted_at=None,
        side__party=False,
        member=None,
        removed="",
    )
    firsts = foes.order_by().values("name").annotate(first=Min("pk")).values("first")
    found = _TABLES["combatant"].read(models.Combatant.objects.filter(pk__in=firsts))
    return [records.read("combatant", record) for record in found]


def create(encounter: Encounter, fight: Fight) -> Encounter:
    """Saves a new encounter with the whole of this fight. The caller holds a transaction."""
    _change_own_fields(encounter, records.write(ENCOUNTER, fight))
    encounter.next_key = fight.next_key
    encounter.save()
    save(encounter, diffs.differences(records.emptied(fight), fight), fight)
    return encounter


def save(encounter: Encounter, changes: Sequence[Change], fight: Fight) -> None:
    """Changes the rows to match `fight`, and the encounter's own fields in memory for the caller to save.

    Raises `BadInput` for anything that could not be read back.
    """
    for change in changes:
        if change.after:
            records.read_part(change.kind, change.after)
        if change.after and change.kind == ENCOUNTER:
            _change_own_fields(encounter, change.after)
    encounter.next_key = max(encounter.next_key, fight.next_key)
    pieces = records.pieces_of(fight)
    gone: dict[str, list[int]] = {}
    for kind, table in _TABLES.items():
        new, edited = [], {}
        for _, key, before, after in (change for change in changes if change.kind == kind):
            if after is None:
                gone.setdefault(kind, []).append(key)
            elif before is None:
                new.append(_as_columns(kind, pieces[kind][key], after))
            else:
                edited[key] = _as_columns(kind, pieces[kind][key], after)
        if new:
            rows = [table.model(encounter=encounter, **columns) for columns in _linked(encounter, table, new)]
            table.model.objects.bulk_create(rows)
        if edited:
            _update(encounter, table, edited)
    # Deleting comes last, or it would take along the rows that still pointed to these.
    for kind, keys in reversed(gone.items()):
        _TABLES[kind].rows(encounter, keys).delete()


def _change_own_fields(encounter: Encounter, changed: Record) -> None:
    for name, value in changed.items():
        if name in _ENCOUNTER_COLUMNS:
            setattr(encounter, name, value)
        else:
            encounter.state = encounter.state | {name: value}


def _as_columns(kind: str, piece: Any, changed: Record) -> Record:
    """Returns the columns that hold the changed fields. A JSON column is written whole."""
    table = _TABLES[kind]
    columns = {name: value for name, value in changed.items() if name in table.columns}
    others = changed.keys() - columns.keys()
    if isinstance(piece, Combatant) and not changed.keys().isdisjoint(FIGURES):
        columns["sheet"] = codec.write(piece.sheet)
        columns["size"] = piece.sheet.size_category  # The sheet's own is blank unless it was typed.
        others -= set(FIGURES)
    if others:
        columns["state"] = _state_of(kind, piece)
    return columns


def _state_of(kind: str, piece: Any) -> Record:
    """Defaults are left out, since they are most of it and every action writes some."""
    state = {}
    for name, declared in piece.__dataclass_fields__.items():
        value = getattr(piece, name)
        if name not in (*_TABLES[kind].columns, "sheet") and value != declared.default:
            state[name] = value
    return codec.write_part(records.KINDS[kind], state)


def _update(encounter: Encounter, table: _Table, edited: dict[int, Record]) -> None:
    """Rows that change alike share a query, so a new round costs the same for six or six hundred."""
    alike: dict[str, list[int]] = {}
    for key, columns in zip(edited, _linked(encounter, table, list(edited.values())), strict=True):
        alike.setdefault(json.dumps(columns, sort_keys=True), []).append(key)
    for columns_as_json, keys in alike.items():
        table.rows(encounter, keys).update(**json.loads(columns_as_json))


def _linked(encounter: Encounter, table: _Table, rows: list[Record]) -> list[Record]:
    """Returns them with each key that names another row swapped for that row's primary key."""
    primary_keys: dict[str, dict[int, int]] = {}
    linked = [dict(row) for row in rows]
    for row in linked:
        for name in table.links.keys() & row.keys():
            kind = table.links[name]
            if kind not in primary_keys:
                primary_keys[kind] = dict(_TABLES[kind].rows(encounter).values_list("key", "pk"))
            row[f"{name}_id"] = primary_keys[kind].get(row.pop(name))
    return linked
