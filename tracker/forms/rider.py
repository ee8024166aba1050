"""The fields that a hug or coils once had. No page shows them, but a form may still be sent with them."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from grapple_rules.dice import read_dice
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import MAX_NAME, Rider

from .base import TextLine

_PREFIX = "rider_"


def _read_parts(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-9][0-9]?(?:(?:, ?| | and )[1-9][0-9]?)*", text):
        raise BadInput("Count the routine’s parts from 1, like 1, 2.")
    return tuple(sorted({int(part) for part in re.findall(r"[0-9]+", text)}))


def _dice() -> TextLine:
    return TextLine(lambda text: str(read_dice(text)), required=False, max_length=30)


class _RiderForm(forms.Form):
    rider_name = TextLine(required=False, max_length=MAX_NAME)
    rider_parts = TextLine(_read_parts, required=False, max_length=60)
    rider_damage = _dice()
    rider_each_round = _dice()
    rider_holds = forms.BooleanField(required=False)
    rider_holder_attacks = forms.BooleanField(required=False)
    rider_victim_attacks = forms.BooleanField(required=False)


def has_rider_fields(data: Mapping[str, Any]) -> bool:
    return any(name in data for name in _RiderForm.base_fields)


def read_rider(data: Mapping[str, Any]) -> Rider | None:
    """None where the fields are all blank. Raises `BadInput`."""
    form = _RiderForm(data)
    for errors in form.errors.values():
        raise BadInput(str(errors[0]))
    given = {name.removeprefix(_PREFIX): value for name, value in form.cleaned_data.items() if value}
    if given and "name" not in given:
        raise BadInput("Name what it grabs with, or clear the rest.")
    return Rider(**given) if given else None
