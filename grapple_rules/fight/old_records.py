"""This module translates records that earlier releases stored. They are never rewritten, only read anew."""

from ..codec import Record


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
