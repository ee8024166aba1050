"""A form that was left open saves what the DM changed on it, and undoes nothing that was saved since."""

import json
from collections.abc import Collection, Iterable
from copy import copy
from typing import Any

from django import forms

_CLASH = "Another window has changed this{}. Save again to put yours in its place."


class _AsShown(forms.JSONField):
    """This carries what a form showed when it opened. Whatever cannot be read counts as nothing."""

    widget = forms.HiddenInput

    def __init__(self, form: forms.BaseForm) -> None:
        super().__init__(required=False)
        self._form = form
        self.clashes: list[str] = []  # fields that were changed both here and elsewhere

    def to_python(self, value: Any) -> Any:
        try:
            shown = json.loads(value or "null")
        except (ValueError, RecursionError):  # JSONField lets a number of thousands of digits through.
            return None
        return shown if isinstance(shown, dict) else None

    def bound_data(self, data: Any, initial: Any) -> Any:
        return self.to_python(data)

    def validate(self, value: Any) -> None:
        for name in self.clashes:
            now = self._form[name].initial
            in_words = f", to “{now}”" if now and isinstance(now, str | int) else ""
            self._form.add_error(name, _CLASH.format(in_words))


def catch_up(form: forms.BaseForm, together: Collection[str] = ()) -> bool:
    """Gives each field that was not touched its present value. Returns True if any has changed elsewhere.

    Touching one of `together` counts as touching them all. Call it once the form has all of its fields.
    """
    present = {field.name: field.initial for field in form.visible_fields()}
    as_shown = form.fields["shown"] = _AsShown(form)
    form.initial = {**form.initial, "shown": present}
    shown = as_shown.to_python(form.data.get("shown"))
    if shown is None:
        return False

    known = [name for name in present if name in shown]
    as_now = json.loads(json.dumps(present))
    changed_elsewhere = [name for name in known if as_now[name] != shown[name]]
    touched = {name for name in known if form.fields[name].has_changed(shown[name], form[name].data)}
    if not touched.isdisjoint(together):
        touched.update(together)

    data: Any = copy(form.data)
    for name, value in present.items():
        field, sent = form.fields[name], form[name].data
        if isinstance(field, forms.MultipleChoiceField):
            data.setlist(name, _merged_ticks(shown.get(name), sent, value))
        elif name in known and name not in touched:
            data[name] = "" if value is None else value
        elif name in changed_elsewhere and name not in together and field.has_changed(value, sent):
            as_shown.clashes.append(name)
    data["shown"] = json.dumps(present)  # If the form comes back with an error, this is what it shows.
    form.data = data
    return bool(changed_elsewhere)


def _merged_ticks(shown: Any, sent: Iterable[str], present: Iterable[Any] | None) -> list[str]:
    """Each box is a field of its own."""
    were = {str(value) for value in shown} if isinstance(shown, list) else set()
    unticked = were - set(sent)
    ticked = [value for value in sent if value not in were]
    return list(
        dict.fromkeys([*(str(value) for value in present or () if str(value) not in unticked), *ticked])
    )
