"""This module upgrades a party from when each fight had its own copy of the members.

This gives each of them one home.
It works on rows, since both a migration and an import use it, once the campaign's encounters are stored.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from django.db.models import Max

from grapple_rules.fight.state import MEMBER_KEYS, split_label
from grapple_rules.games import GAMES

from . import old_sheets
from .old_log import Record

_SPENT = ("levels_lost", "spells_cast", "powers_used", "max_hp_lost")


def settle(
    apps: Any, campaign: Any, party: Sequence[Record], revisions: Mapping[int, Mapping[int, int]]
) -> None:
    """`revisions` says, for each encounter's primary key, how up to date its copy of each member was."""
    rules = campaign.rules | ({"house": campaign.house_rules.written} if campaign.house_rules else {})
    by_key = {old["key"]: old for old in party}
    on_the_partys_side = defaultdict(list)
    combatants = _rows(apps, "Combatant").filter(encounter__campaign=campaign, removed="")
    for row in combatants.exclude(member=None, side__party=False):
        on_the_partys_side[row.encounter_id].append(row)
    holders: dict[int, Any] = {}
    for encounter in _rows(apps, "Encounter").filter(campaign=campaign).order_by("-played_at", "-pk"):
        rows = on_the_partys_side[encounter.pk]
        if encounter.ended:
            _recognise_guests(rows, party)
        for row in rows:
            if old := by_key.get(row.member):
                is_current = old["last_fight"] == encounter.pk or old["revision"] == revisions[
                    encounter.pk
                ].get(row.member)
                _settle_copy(encounter, row, old, holders, is_current)
        encounter.state |= {"campaign_rules": rules, "absent": _absent(rows, party)}
        encounter.save(update_fields=["state", "has_old_copies"])
    _make_party(apps, campaign, rules, party, holders)
    _make_characters(apps, campaign, by_key, holders)
    for encounter in _rows(apps, "Encounter").filter(campaign=campaign):
        old_sheets.upgrade_rows(encounter, GAMES[rules["game"]])


def _rows(apps: Any, model: str) -> Any:
    return apps.get_model("tracker", model)._base_manager


def _as_member(old: Record) -> Record:
    member = {name: old[name] for name in ("key", "name", "hp", "max_hp", "dead", "lasting")}
    return member | {"sheet": old["figures"]}


def _absent(rows: Sequence[Any], party: Sequence[Record]) -> list[int]:
    """A room that nobody had entered was waiting for the whole party."""
    if not rows:
        return []
    here = {row.member for row in rows}
    return [old["key"] for old in party if not (old["key"] in here or old["retired"] or old["dead"])]


def _recognise_guests(rows: Sequence[Any], party: Sequence[Record]) -> None:
    """A guest who had a member's name earned that member's XP."""
    here = {row.member for row in rows}
    by_name = {old["name"].casefold(): old["key"] for old in party if old["key"] not in here}
    for row in rows:
        label = f"{row.name} {row.number}" if row.number else row.name
        row.member = row.member or by_name.pop(label.casefold(), None)


def _settle_copy(encounter: Any, row: Any, old: Record, holders: dict[int, Any], is_current: bool) -> None:
    """The fight that was played last keeps a member, unless the party has moved on from its copy."""
    member = _as_member(old)
    has_begun = encounter.round or encounter.phase
    is_free = not (old["key"] in holders or old["retired"] or encounter.deleted_at)
    if not (has_begun or encounter.ended) or not row.state.get("arrived"):
        row.state["arrived"] = member
    if has_begun and not encounter.ended:
        if is_current and is_free:
            holders[old["key"]] = encounter
            _take_edits_from_the_party(row, member)
        else:
            encounter.has_old_copies = True
    if row.state.get("levels_lost"):
        lost_here = row.state["levels_lost"] > old["lasting"].get("levels_lost", 0)
        taken_here = max(0, old["max_hp"] - row.max_hp) if lost_here else 0
        row.state["max_hp_lost"] = old["lasting"].get("max_hp_lost", 0) + taken_here
    row.save()


def _take_edits_from_the_party(row: Any, member: Record) -> None:
    """The party's page and the fight could each be edited, and now there is only one sheet."""
    came_as = row.state["arrived"]
    sheet = row.sheet | {"size": row.size}
    for name, value in member["sheet"].items():
        if sheet.get(name) == came_as["sheet"].get(name):
            sheet[name] = value
    row.size = sheet.pop("size")
    row.sheet = sheet
    if member["name"] != came_as["name"]:
        row.name, row.number = split_label(member["name"])
    row.state["arrived"] = member


def _make_party(
    apps: Any, campaign: Any, rules: Record, party: Sequence[Record], holders: Mapping[int, Any]
) -> None:
    state = {"rules": rules}
    home = _rows(apps, "Encounter").create(campaign=campaign, name="The party", is_party=True, state=state)
    side = _rows(apps, "Side").create(encounter=home, key=1, name="Party", party=True)
    keys = count(2)
    for old in party:
        for award in old["awards"]:
            _rows(apps, "Award").create(encounter=home, key=next(keys), state=award | {"member": old["key"]})
        if old["key"] in holders:
            continue
        who = _rows(apps, "Combatant").create(encounter=home, side=side, **_columns_at_home(old))
        for lingering in () if old["retired"] else old["lasting"].get("conditions", ()):
            condition = lingering["condition"] | {"target": who.key, "last_round": lingering.get("rounds")}
            del condition["key"]
            _rows(apps, "Condition").create(encounter=home, key=next(keys), state=condition)
    home.next_key = next(keys)
    home.save(update_fields=["next_key"])


def _columns_at_home(old: Record) -> Record:
    name, number = split_label(old["name"])
    sheet = dict(old["figures"])
    spent = {field: old["lasting"][field] for field in _SPENT if field in old["lasting"]}
    fate = "stable" if old["hp"] <= 0 and not old["dead"] else ""
    return {
        "key": MEMBER_KEYS + old["key"],
        "member": old["key"],
        "name": name,
        "number": number,
        "hp": old["hp"],
        "max_hp": old["max_hp"],
        "removed": "early" if old["retired"] else "",
        "size": sheet.pop("size", "M"),
        "sheet": sheet,
        "state": {"fate": fate, "arrived": _as_member(old), **spent},
    }


def _make_characters(
    apps: Any, campaign: Any, party: Mapping[int, Record], holders: Mapping[int, Any]
) -> None:
    """A fight or a share may name someone whose joining was undone. Their key is never given again."""
    in_fights = _rows(apps, "Combatant").filter(encounter__campaign=campaign).aggregate(last=Max("member"))
    in_shares = _rows(apps, "Share").filter(campaign=campaign).aggregate(last=Max("member"))
    for key in {*party, in_fights["last"], in_shares["last"]} - {None}:
        _rows(apps, "Character").update_or_create(
            campaign=campaign, key=key, defaults={"fight": holders.get(key)}
        )
