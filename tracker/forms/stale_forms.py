"""A form that was left open saves what the DM changed on it, and undoes nothing that was saved since."""

import json
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from typing import Any

from django import forms


class AsShown(forms.JSONField):
    """What a form showed when it opened, carried unseen. Whatever cannot be read counts as nothing."""

    widget = forms.HiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> Any:
        try:
            shown = json.loads(value or "null")
        except (ValueError, RecursionError):  # JSONField lets a number of thousands of digits through
            return None
        return shown if isinstance(shown, dict) else None

    def bound_data(self, data: Any, initial: Any) -> Any:
        return self.to_python(data)


def touched(form: forms.BaseForm, shown: Mapping[str, Any]) -> set[str]:
    """The fields that no longer hold what the form opened with."""
    names = set()
    for name, field in form.fields.items():
        if field.has_changed(shown.get(name), form[name].data):
            names.add(name)
    return names


def catch_up(form: forms.BaseForm, together: Collection[str] = (), apart_from: Collection[str] = ()) -> None:
    """For a form that is saved whole: whatever was not touched takes its present value.

    Touching one of `together` counts as touching them all.
    """
    present = {name: form[name].initial for name in form.fields if name not in apart_from}
    form.fields["shown"] = AsShown()
    form.initial = {**form.initial, "shown": present}
    shown = form.fields["shown"].to_python(form.data.get("shown"))
    if shown is None:
        return
    the_dms = touched(form, shown)
    if not the_dms.isdisjoint(together):
        the_dms.update(together)
    data: Any = copy(form.data)
    for name in present:
        value = present[name]
        if isinstance(form.fields[name], forms.MultipleChoiceField):
            data.setlist(name, _merged_ticks(shown.get(name), form[name].data, value))
        elif name in shown and name not in the_dms:
            data[name] = "" if value is None else value
    data["shown"] = json.dumps(present)  # If the form comes back with an error, this is what it shows.
    form.data = data


def _merged_ticks(shown: Any, sent: Iterable[str], present: Iterable[Any] | None) -> list[str]:
    """Each box is a field of its own."""
    were = {str(value) for value in shown} if isinstance(shown, list) else set()
    unticked = were - set(sent)
    ticked = [value for value in sent if value not in were]
    return list(
        dict.fromkeys([*(str(value) for value in present or () if str(value) not in unticked), *ticked])
    )
