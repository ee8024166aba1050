"""Proving that a fight makes sense now, and at every step that undo or redo could reach."""

from collections.abc import Sequence
from typing import Any

from grapple_rules.codec import Record
from grapple_rules.errors import BadInput
from grapple_rules.fight.state import MAX_COMBATANTS
from grapple_rules.fight.statuses import STATUSES
from grapple_rules.json_fields import at, one_of
from grapple_rules.variants import VARIANTS

from ...fights import diffs, records
from ...fights.diffs import Change
from ...fights.records import ENCOUNTER, Records, key_of
from .values import count


def read_record(kind: str, written: Any) -> Record:
    """As it would be written today, so with any fields that the file is too old to have."""
    return records.write(kind, records.read(kind, written))


def _read_part(kind: str, written: Any) -> Record:
    return records.write_part(kind, records.read_part(kind, written))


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
    if not before or before.keys() != after.keys():
        raise BadInput("Before and after must have the same fields.")
    return Change(kind, key, before, after)


def check_timeline(present: Records, log: Sequence[dict[str, Any]]) -> None:
    _check_fight(present)
    if log and log[0]["overrules"]:
        raise BadInput("log: The first step has nothing to overrule.")
    to_undo = []
    to_redo = []
    for number, entry in enumerate(log, 1):
        if entry["undone"]:
            to_redo.append((number, entry["changes"]))
        elif to_redo:
            raise BadInput("log: Only the last steps can be undone ones.")
        else:
            to_undo.append((number, diffs.backwards(entry["changes"])))
    _walk(present, to_undo[::-1])
    _walk(present, to_redo)


def _walk(present: Records, steps: Sequence[tuple[int, Sequence[Change]]]) -> None:
    """Each change must start from exactly what is there, so that going back over it is as safe."""
    fight = {kind: dict(by_key) for kind, by_key in present.items()}
    for number, changes in steps:
        with at(f"log: step {number}"):
            touched = {(change.kind, change.key) for change in changes}
            if len(touched) < len(changes):
                raise BadInput("It changes the same thing twice.")
            for change in changes:
                _apply(fight[change.kind], change)
            _check_fight(fight)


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
    return there | before == there


def _check_fight(fight: Records) -> None:
    if not fight[ENCOUNTER] or not fight["side"]:
        raise BadInput("There must be a fight, with a side.")
    _check_roster(fight)
    _check_holds_and_conditions(fight)
    own = fight[ENCOUNTER][0]
    variant = VARIANTS[own["rules"]["grappling"]]
    if any(hold["grade"] not in (0, *variant.grades) for hold in fight["hold"].values()):
        raise BadInput(f"{variant.name} has no such grade of hold.")
    with at("variant_state"):
        variant.check_state(own["variant_state"])


def _check_roster(fight: Records) -> None:
    sides = fight["side"]
    combatants = fight["combatant"]
    if len(combatants) > MAX_COMBATANTS:
        raise BadInput(f"An encounter holds {MAX_COMBATANTS}.")
    keys = {*sides, *combatants}
    all_different = len(keys) == len(sides) + len(combatants)
    in_range = min(keys) > 0 and max(keys) < fight[ENCOUNTER][0]["next_key"]
    if not (all_different and in_range):
        raise BadInput("Sides and combatants need keys of their own, from 1 to below “next_key”.")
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
    if not named <= fight["combatant"].keys():
        raise misplaced
