"""This module upgrades a fight from before members lived in one place.

Its log tells what its rows did not.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from grapple_rules.fight.state import MEMBER_KEYS

from . import old_log
from .old_log import Change, Record

Steps = Sequence[Sequence[Change]]


@dataclass(frozen=True)
class OldFight:
    own: Record
    present: Sequence[Record]  # combatants
    departed: Sequence[Record]  # rows that were flagged as removed, for whatever reason
    conditions: Sequence[Record]
    done: Steps  # oldest first
    undone: Steps  # with any that were dropped

    @property
    def revisions(self) -> dict[int, int]:
        """Returns, by member's key, how up to date the fight's copy was."""
        return {who["member"]: who.get("member_revision", 0) for who in self.present if who.get("member")}


def upgrade_combatants(old: OldFight) -> list[Record]:
    """Returns everyone who is to stay in the fight. Those whose joining was undone are left out."""
    marks, fought = _replay(old.done)
    is_prepared = not (old.own["round"] or old.own["phase"] or old.own["ended"])
    everyone = list(old.present)
    for who in old.departed:
        if who["key"] in marks:
            everyone.append(who | marks[who["key"]])
        elif is_prepared and who.get("member") and who["key"] < old.own["next_key"]:
            everyone.append(who)  # They retired, and what was set for them here waits for their return.
    arrivals = _arrivals(old, everyone)
    upgraded = []
    for who in everyone:
        added = {"fought": who["key"] in fought, "arrived": arrivals.get(who["key"])}
        upgraded.append(old_log.whole_record(who) | added)
    return upgraded


def next_key(old: OldFight) -> int:
    """Returns a key above every one that was ever used. Conditions and reminders had series of their own."""
    used = [old.own["next_key"] - 1]
    records = [*old.present, *old.departed, *old.conditions, *old.own.get("reminders", ())]
    for changes in (*old.done, *old.undone):
        for _, key, before, after in changes:
            used.append(key)
            records += [*(before or {}).get("reminders", ()), *(after or {}).get("reminders", ())]
    used += [record["key"] for record in records]
    return int(max((key for key in used if key < MEMBER_KEYS), default=0)) + 1


def _replay(steps: Steps) -> tuple[dict[int, Record], set[int]]:
    """Returns the marks of those who were removed, and the keys of those who fought."""
    marks = {}
    fought = set()
    has_begun = has_anyone_acted = False
    for changes in steps:
        for kind, key, before, after in changes:
            if kind == "encounter" and (after.get("round") or after.get("phase")):
                has_begun = True
            if kind != "combatant" or before is None:
                continue
            if after is None:
                marks[key] = old_log.removal(before, changes, in_play=has_begun or has_anyone_acted)
                continue
            acts = _falls("actions", before, after)
            has_anyone_acted = has_anyone_acted or acts
            if has_begun and (acts or _falls("hp", before, after)):
                fought.add(key)
    return marks, fought


def _falls(name: str, before: Record, after: Record) -> bool:
    return name in after and after[name] < before[name]


def _arrivals(old: OldFight, everyone: Iterable[Record]) -> dict[int, Record]:
    """Undoes the log, to find each member as they came. Returns them by their key in the fight."""
    fight: dict[str, dict[int, Record]] = {
        "encounter": {0: old.own},
        "combatant": {who["key"]: who for who in everyone},
        "condition": {condition["key"]: condition for condition in old.conditions},
    }
    arrivals: dict[int, Record] = {}
    for changes in reversed(old.done):
        joining = [key for kind, key, before, _ in changes if kind == "combatant" and before is None]
        arrivals |= _members_among(fight, joining)
        for kind, key, before, _ in changes:
            records = fight.setdefault(kind, {})
            if before is None:
                records.pop(key, None)
            else:
                records[key] = records.get(key, {}) | before
    return arrivals | _members_among(fight, fight["combatant"])


def _members_among(fight: Mapping[str, Mapping[int, Record]], keys: Iterable[int]) -> dict[int, Record]:
    members = {}
    for key in keys:
        who = fight["combatant"].get(key, {})
        if who.get("member"):
            members[key] = old_log.as_member(who, fight["condition"].values(), fight["encounter"][0]["round"])
    return members
