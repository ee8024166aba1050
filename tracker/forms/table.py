"""The forms of the action panel."""

from typing import Any

from django import forms

from grapple_rules.advice import Selection
from grapple_rules.engine import MAX_MODIFIER, NewRound
from grapple_rules.rounds import INITIATIVE, sides_in_play
from grapple_rules.state import Fight
from grapple_rules.variants import INPUTS

from ..fights import Throw
from .base import Line, Whole

_MEANINGS = ("face", "total", "ac", "final")


class Keys(forms.TypedMultipleChoiceField):
    """Any whole numbers. The rules know best whether they are still in the fight."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: str) -> bool:
        return True


class ActionForm(forms.Form):
    by = Keys()
    target = forms.IntegerField(required=False)
    primary = forms.IntegerField(required=False)
    modifier = Whole(-MAX_MODIFIER, MAX_MODIFIER, required=False)
    die = Line(required=False, max_length=2000)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        for key, each in INPUTS.items():
            self.fields[key] = Whole(each.low, each.high, required=False, label=each.label)
        self.cleaned_data = {}
        self.is_valid()

    @property
    def action(self) -> str:
        return str(self.data.get("allow") or self.data.get("action", ""))[:30]

    @property
    def meaning(self) -> str:
        """Each action on offer has its own row of these."""
        chosen = self.data.get(f"meaning_{self.action}")
        return next((each for each in _MEANINGS if each == chosen), "face")

    def selection(self) -> Selection:
        """Whatever could be read, so that one bad field does not lose the rest."""
        given = self.cleaned_data
        return Selection(
            by=tuple(given.get("by", ())),
            target=given.get("target"),
            modifier=given.get("modifier") or 0,
            inputs={key: given[key] for key in INPUTS if given.get(key) is not None},
            primary=given.get("primary"),
            anyway=str(self.data.get("allow") or self.data.get("anyway", "")),
        )

    def throw(self) -> Throw:
        if verdict := self.data.get("verdict"):
            return Throw(verdict)
        if self.cleaned_data["die"]:
            return Throw(self.cleaned_data["die"], self.meaning)
        return Throw(roll="one" if self.data.get("roll") == "one" else "all")


class InitiativeForm(forms.Form):
    def __init__(self, data: Any = None, *, fight: Fight) -> None:
        super().__init__(data, auto_id="initiative_%s")  # a dialog's ids share the page
        self._sides = sides_in_play(fight)
        for side in self._sides:
            field = Whole(INITIATIVE.lowest, INITIATIVE.highest, required=False, label=side.name)
            field.initial = None if fight.round else side.initiative
            field.widget.attrs |= {
                "placeholder": f"d{INITIATIVE.highest}",
                "inputmode": "numeric",
                "class": "die",
            }
            self.fields[f"side_{side.key}"] = field

    def command(self) -> NewRound:
        typed = {side.key: self.cleaned_data[f"side_{side.key}"] for side in self._sides}
        return NewRound({key: face for key, face in typed.items() if face is not None})
