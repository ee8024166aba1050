"""This module finds and applies the differences between two fights.

The log stores these, so undo never runs a rule again.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from grapple_rules.codec import Record
from grapple_rules.fight.state import Fight

from . import records


class Change(NamedTuple):
    """This holds the fields that differ. None on either side means that the record was not there."""

    kind: str
    key: int
    before: Record | None
    after: Record | None


def differences(before: Fight, after: Fight) -> list[Change]:
    old_pieces = records.pieces_of(before)
    changes = []
    for kind, new in records.pieces_of(after).items():
        old = old_pieces[kind]
        # The rules copy only what they change, so most pieces are the very same object.
        touched = [key for key in old.keys() | new.keys() if old.get(key) is not new.get(key)]
        for key in sorted(touched):
            change = _change(kind, key, old.get(key), new.get(key))
            if change.before != change.after:
                changes.append(change)
    return changes


def forwards(stored: Iterable[Any]) -> list[Change]:
    return [Change(*change) for change in stored]


def reversed_changes(changes: Iterable[Change]) -> list[Change]:
    return [Change(kind, key, after, before) for kind, key, before, after in changes]


def changed(fight: Fight, changes: Iterable[Change]) -> Fight:
    pieces = records.pieces_of(fight)
    for kind, key, before, after in changes:
        if after is None:
            del pieces[kind][key]
        elif before is None:
            pieces[kind][key] = records.read(kind, after)
        else:
            pieces[kind][key] = records.with_fields(pieces[kind][key], records.read_part(kind, after))
    return records.assemble(pieces)


def _change(kind: str, key: int, old: Any, new: Any) -> Change:
    if old is None:
        return Change(kind, key, None, records.write(kind, new))
    if new is None:
        return Change(kind, key, records.write(kind, old), None)
    was, now = records.fields_of(old), records.fields_of(new)
    names = [name for name in now if now[name] != was[name]]
    before = records.write_part(kind, {name: was[name] for name in names})
    after = records.write_part(kind, {name: now[name] for name in names})
    return Change(kind, key, before, after)
