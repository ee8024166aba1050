"""This module proves that a fight makes sense now, and at every step that undo or redo could reach."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any

from grapple_rules import codec
from grapple_rules.codec import Record
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import Sheet
from grapple_rules.fight.state import MAX_COMBATANTS
from grapple_rules.fight.statuses import STATUSES
from grapple_rules.json_fields import at, one_of
from grapple_rules.variants import VARIANTS

from ...fights import diffs, records
from ...fights.diffs import Change
from ...fights.records import ENCOUNTER, Records, key_of
from ...models import LogEntry
from ...upgrades import old_log
from .values import count

# The fields that must agree with other records. An upgrade may have changed any other, outside the log.
_MUST_FIT = {"side", "removed", "target", "source", "status", "grade", "rules", "variant_state", "is_party"}


def read_record(kind: str, written: Any) -> Record:
    """Returns it as it would be written today, with any fields that the file is too old to have."""
    return records.write(kind, records.read(kind, old_log.whole_record(written)))


def _read_part(kind: str, written: Any) -> Record:
    """An old change to a rider stays as it is, since its power depends on the combatant's others."""
    fields = old_log.without_dropped_fields(written)
    rider = {"rider": fields.pop("rider")} if kind == "combatant" and "rider" in _keys(fields) else {}
    codec.read_part(Sheet, rider)
    return records.write_part(kind, records.read_part(kind, fields)) | rider


def _keys(written: Any) -> Collection[str]:
    return written.keys() if isinstance(written, dict) else ()


def read_change(written: Any) -> Change:
    if not isinstance(written, list) or len(written) != len(Change._fields):
        raise BadInput("Give a kind, a key, and what it was before and after.")
    kind, key, before, after = written
    one_of(records.KINDS)(kind)
    count(key)
    if before is None:
        return Change(kind, key, None, read_record(kind, after))
    if after is None:
        return Change(kind, key, read_record(kind, before), None)
    before = _read_part(kind, before)
    after = _read_part(kind, after)
    if before.keys() != after.keys():
        raise BadInput("Before and after must have the same fields.")
    return Change(kind, key, before, after)


def check_timeline(present: Records, log: Sequence[dict[str, Any]]) -> None:
    _check_fight(present, present[ENCOUNTER][0]["is_party"])
    if log and log[0]["overrules"]:
        raise BadInput("log: The first step has nothing to overrule.")
    steps = list(enumerate(log, 1))
    done = list(takewhile(lambda step: not step[1]["undone"], steps))
    undone = steps[len(done) :]
    if not all(entry["undone"] for _, entry in undone):
        raise BadInput("log: Only the last steps can be undone ones.")
    _walk(present, done[::-1], backwards=True)
    _walk(present, undone, backwards=False)


def _walk(present: Records, steps: Sequence[tuple[int, dict[str, Any]]], *, backwards: bool) -> None:
    """Each change must start from what is there, so that going back over it is as safe."""
    fight = {kind: dict(by_key) for kind, by_key in present.items()}
    for number, entry in steps:
        with at(f"log: step {number}"):
            changes = entry["changes"]
            if entry["format"] < LogEntry.FORMAT:
                upgraded = old_log.upgrade_changes(changes, entry["lines"][0]["round"], fight["combatant"])
                changes = diffs.forwards(upgraded)
            elif any("rider" in (change.after or ()) for change in changes):
                raise BadInput("“rider” is only in format 1.")
            touched = {(change.kind, change.key) for change in changes}
            if len(touched) < len(changes):
                raise BadInput("It changes the same thing twice.")
            for change in diffs.reversed_changes(changes) if backwards else changes:
                _apply(fight[change.kind], change)
            _check_fight(fight, present[ENCOUNTER][0]["is_party"])


def _apply(by_key: dict[int, Record], change: Change) -> None:
    kind, key, before, after = change
    there = by_key.get(key)
    if not _starts_from(there, before):
        raise BadInput(f"It does not fit {kind} {key} as the other steps leave it.")
    if after is None:
        del by_key[key]
        return
    by_key[key] = (there or {}) | after
    if key_of(kind, by_key[key]) != key:
        raise BadInput(f"It gives {kind} {key} another key.")


def _starts_from(there: Record | None, before: Record | None) -> bool:
    if there is None or before is None:
        return there is None and before is None
    return all(there[name] == before[name] for name in _MUST_FIT & before.keys())


def _check_fight(fight: Records, is_party: bool) -> None:
    if not fight[ENCOUNTER] or not fight["side"]:
        raise BadInput("There must be a fight, with a side.")
    _check_roster(fight)
    _check_holds_and_conditions(fight)
    own = fight[ENCOUNTER][0]
    if own["is_party"] != is_party:
        raise BadInput("The party cannot become an encounter, nor an encounter the party.")
    variant = VARIANTS[own["rules"]["grappling"]]
    if any(hold["grade"] not in (0, *variant.grades) for hold in fight["hold"].values()):
        raise BadInput(f"{variant.name} has no such grade of hold.")
    with at("variant_state"):
        variant.check_state(own["variant_state"])


def _check_roster(fight: Records) -> None:
    sides = fight["side"]
    combatants = fight["combatant"]
    present = [who for who in combatants.values() if not who["removed"]]
    if len(present) > MAX_COMBATANTS:
        raise BadInput(f"An encounter holds {MAX_COMBATANTS}.")
    keys = {*sides, *combatants}
    if len(keys) < len(sides) + len(combatants) or min(keys) < 1:
        raise BadInput("Sides and combatants need keys of their own, from 1 up.")
    members = [who["member"] for who in present if who["member"]]
    if len(set(members)) < len(members):
        raise BadInput("A member of the party is there twice.")
    for combatant in combatants.values():
        if combatant["side"] not in sides:
            raise BadInput("A combatant is on a side that is not there.")


def _check_holds_and_conditions(fight: Records) -> None:
    misplaced = BadInput("A hold or a condition names someone who cannot be in it.")
    named: set[int] = set()
    for hold in fight["hold"].values():
        if hold["holder"] == hold["target"]:
            raise misplaced
        named.update((hold["holder"], hold["target"]))
    for condition in fight["condition"].values():
        named.add(condition["target"])
        if condition["source"] is not None:
            named.add(condition["source"])
        with at("status"):
            one_of(("", *STATUSES))(condition["status"])
    present = {key for key, who in fight["combatant"].items() if not who["removed"]}
    if not named <= present:
        raise misplaced
