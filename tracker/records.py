"""A fight as plain JSON records, and the differences between two fights.

The log stores these differences, so undo never runs a rule again.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from grapple_rules.rules_file import read_rules, write_rules
from grapple_rules.state import Combatant, Condition, Fight, Hold, Rider, Side, Weapon

T = TypeVar("T")
Record = dict[str, Any]
Records = dict[str, dict[int, Record]]  # by kind, then by key

ENCOUNTER = "encounter"
ENCOUNTER_FIELDS = (
    "rules",
    "round",
    "phase",
    "acting",
    "turns_done",
    "ended",
    "parting_note",
    "next_key",
    "numbers_used",
    "variant_state",
)


class Change(NamedTuple):
    """The fields that differ. None on either side means that the record was not there."""

    kind: str
    key: int
    before: Record | None
    after: Record | None


def thaw(value: type[T], record: Mapping[str, Any]) -> T:
    """JSON has lists where frozen values have tuples."""
    return value(**{name: tuple(each) if isinstance(each, list) else each for name, each in record.items()})


def to_fight(records: Records) -> Fight:
    encounter = records[ENCOUNTER][0]
    holds = (Hold(**each) for each in records["hold"].values())
    parts = {
        "rules": read_rules(encounter["rules"]),
        "sides": {key: thaw(Side, each) for key, each in sorted(records["side"].items())},
        "combatants": {key: to_combatant(each) for key, each in sorted(records["combatant"].items())},
        "holds": tuple(sorted(holds, key=lambda hold: hold.order)),
        "conditions": tuple(Condition(**each) for _, each in sorted(records["condition"].items())),
    }
    return thaw(Fight, encounter | parts)


def to_combatant(record: Record) -> Combatant:
    weapons, rider = [thaw(Weapon, each) for each in record["weapons"]], record["rider"]
    return thaw(Combatant, record | {"weapons": weapons, "rider": rider and thaw(Rider, rider)})


def combatant_record(who: Combatant) -> Record:
    return vars(who) | {
        "weapons": [vars(each) for each in who.weapons],
        "rider": who.rider and vars(who.rider),
    }


def to_records(fight: Fight) -> Records:
    encounter = {name: getattr(fight, name) for name in ENCOUNTER_FIELDS}
    return {
        ENCOUNTER: {0: encounter | {"rules": write_rules(fight.rules)}},
        "side": {key: vars(each) for key, each in fight.sides.items()},
        "combatant": {key: combatant_record(each) for key, each in fight.combatants.items()},
        "hold": {each.holder: vars(each) for each in fight.holds},
        "condition": {each.key: vars(each) for each in fight.conditions},
    }


def differences(before: Fight, after: Fight) -> list[Change]:
    changes, old_records = [], to_records(before)
    for kind, new in to_records(after).items():
        old = old_records[kind]
        for key in sorted(old.keys() | new.keys()):
            if key not in old or key not in new:
                changes.append(Change(kind, key, old.get(key), new.get(key)))
            elif old[key] != new[key]:
                fields = [name for name, value in new[key].items() if value != old[key][name]]
                changes.append(Change(kind, key, _only(fields, old[key]), _only(fields, new[key])))
    return changes


def forwards(stored: Iterable[Any]) -> list[Change]:
    return [Change(*each) for each in stored]


def backwards(stored: Iterable[Any]) -> list[Change]:
    return [Change(kind, key, after, before) for kind, key, before, after in stored]


def changed(fight: Fight, changes: Iterable[Change]) -> Fight:
    records = to_records(fight)
    for kind, key, _, after in changes:
        if after is None:
            del records[kind][key]
        else:
            records[kind][key] = records[kind].get(key, {}) | after
    return to_fight(records)


def _only(fields: Iterable[str], record: Mapping[str, Any]) -> Record:
    return {name: record[name] for name in fields}
