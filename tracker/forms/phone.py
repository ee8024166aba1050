"""This module reads what a phone has picked."""

from django.http import QueryDict

from grapple_rules.variants import every_input

from ..players.menu import Picks

MOST_TARGETS = 100
_DIE = "die-"


def whole(text: object) -> int | None:
    is_number = isinstance(text, str) and text.isascii() and text.isdecimal() and len(text) < 10
    return int(str(text)) if is_number else None


def wholes(texts: list[str]) -> set[int]:
    return {number for number in map(whole, texts) if number is not None}


def read_picks(data: QueryDict) -> Picks:
    inputs = {}
    for key in every_input():
        if (number := whole(data.get(key))) is not None:
            inputs[key] = number
    targets = tuple(data.getlist("target")[:MOST_TARGETS])
    return Picks(data.get("action", ""), targets, inputs, may_aim_afresh="afresh" in data)


def read_dice(data: QueryDict) -> dict[str, str]:
    return {name.removeprefix(_DIE): data.get(name, "") for name in data if name.startswith(_DIE)}
