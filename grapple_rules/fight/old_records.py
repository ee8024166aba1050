"""This module translates records that earlier releases stored. They are never rewritten, only read anew."""

from typing import Any

from ..codec import Record
from ..json_fields import Fields, at, list_of, whole

_RIDERS_KEYS = ("name", "parts", "damage", "holds", "each_round", "holder_attacks", "victim_attacks")


def power_with_traits(old: Record) -> Record:
    """A power once had the keys `regeneration`, `needs` and `immune`, where it now has `traits`."""
    if "traits" in old:
        return old
    power = dict(old)
    traits = []
    if regeneration := power.pop("regeneration", None):
        is_sound = isinstance(regeneration, dict)  # the codec refuses anything else
        traits.append({**regeneration, "trait": "regeneration"} if is_sound else regeneration)
    if needs := power.pop("needs", ""):
        traits.append({"trait": "needs_weapon", "sort": needs})
    if immune := power.pop("immune", ()):
        traits.append({"trait": "immunity", "kinds": immune})
    return {**power, "traits": traits}


def sheet_without_rider(old: Record) -> Record:
    """A hug or coils were once a sheet's `rider`. It becomes the last of its powers."""
    if "rider" not in old:
        return old
    sheet = dict(old)
    if rider := sheet.pop("rider"):
        with at("powers"):
            powers = list_of(lambda power: power)(sheet.get("powers", []))
        sheet["powers"] = [*powers, rider_as_power(rider)]
    return sheet


def rider_as_power(old: Any) -> Record:
    with at("rider"):
        rider = Fields(old, _RIDERS_KEYS)
        parts = sorted(set(rider.get("parts", list_of(whole(1, 100)), [1])))
    given = rider.data
    power = {"name": given.get("name"), "when": "hit", "after_routine": True}
    power |= {"parts": parts, "all_parts": len(parts) > 1}
    if given.get("damage"):
        power["damage"] = {"dice": given["damage"]}
    if given.get("holds"):
        power["grip"] = {name: given.get(name, False) for name in ("holder_attacks", "victim_attacks")}
    if given.get("holds") and given.get("each_round"):
        power["each_round"] = {"dice": given["each_round"]}
    return power
