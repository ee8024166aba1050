"""These are the small dialogs in which the DM sets things directly."""

from typing import Any

from crispy_forms.layout import Div, Field
from django import forms

from grapple_rules.commands.combatants import EditSide
from grapple_rules.commands.set_holds import Arrange
from grapple_rules.commands.surprise import MarkSurprised
from grapple_rules.fight.sheet import MAX_NAME
from grapple_rules.fight.state import Combatant, Side
from grapple_rules.play.initiative import INITIATIVE
from grapple_rules.variants import variant_of

from ..players.tags import running
from .base import FightForm, TextLine, Whole, helper, ticks
from .stale_forms import catch_up


class ArrangeForm(FightForm):
    """It shows only what the variant has a place for."""

    button = "Set"

    def __init__(self, data: Any = None, *, who: Combatant, **options: Any) -> None:
        super().__init__(data, **options)
        self.who = who
        self.group = [who]
        self.title = f"{who.label}: set by hand"
        self._variant = variant_of(self.fight.rules)
        self._layout: list[Any] = []
        self._add_holders()
        self._add_grade()
        self._add_posture()
        self._add_endings()
        self._add_effect()
        self.helper = helper(*self._layout)

    def _add_holders(self) -> None:
        holders = self.fight.holders_of(self.who)
        if not (self._variant.holds_under(self.fight.rules) or holders):
            return
        others = [other for other in self.fight.combatants.values() if other != self.who and not other.down]
        foes_first = sorted(others, key=lambda other: other.side == self.who.side)
        self.fields["holders"] = ticks("Held by", [(other.key, other.label) for other in foes_first])
        self.initial["holders"] = [holder.key for holder in holders]
        self._layout.append(Field("holders", wrapper_class="chips"))

    def _add_grade(self) -> None:
        if not self._variant.grades:
            return
        grades = [(grade, name.capitalize()) for grade, name in self._variant.grades.items()]
        self.fields["grade"] = forms.TypedChoiceField(
            label="Their hold", choices=[(0, "As it is"), *grades], coerce=int, required=False
        )
        self._layout.append("grade")

    def _add_posture(self) -> None:
        if self._variant.has_pins:
            self.fields["pinned"] = forms.BooleanField(required=False, initial=self.who.pinned)
            self._layout.append("pinned")
        self.fields["prone"] = forms.BooleanField(required=False, initial=self.who.prone)
        self._layout.append("prone")

    def _add_endings(self) -> None:
        conditions = self.fight.conditions_on(self.who)
        if not conditions:
            return
        choices = [(condition.key, running(self.fight, condition)) for condition in conditions]
        self.fields["end_conditions"] = ticks("End now", choices)
        self._layout.append(Field("end_conditions", wrapper_class="chips"))

    def _add_effect(self) -> None:
        if not self._variant.timed_statuses:
            return
        effects = [(status.key, status.label.capitalize()) for status in self._variant.timed_statuses]
        choices = [("", "None"), *effects]
        self.fields["add_status"] = forms.ChoiceField(label="New effect", choices=choices, required=False)
        self.fields["for_rounds"] = Whole(1, 999, initial=1)
        self._layout.append(Div("add_status", "for_rounds", css_class="pair"))

    def command(self) -> Arrange:
        given = {name: value for name, value in self.cleaned_data.items() if value}
        given.pop("revision", None)
        given.pop("subject", None)
        # Unticking the last holder is enough to end a pin.
        if self.who.pinned and not given.get("holders"):
            given["pinned"] = False
        return Arrange(self.who.key, **given)


class SideForm(FightForm):
    button = "Save"
    refusals_go_to = "name"

    initiative = Whole(
        INITIATIVE.lowest,
        INITIATIVE.highest,
        required=False,
        help_text="Correcting it does not move the turn.",
    )
    name = TextLine(max_length=MAX_NAME)
    party = forms.BooleanField(label="The players’ side: they see its hit points", required=False)

    def __init__(self, data: Any = None, *, side: Side, **options: Any) -> None:
        super().__init__(data, **options)
        self.side = side
        self.title = side.name
        self.initial |= {"name": side.name, "party": side.party, "initiative": side.initiative}
        self.fields["initiative"].widget.attrs["autofocus"] = True
        catch_up(self)

    def command(self) -> EditSide | MarkSurprised:
        if "surprised" in self.data:
            return MarkSurprised(self.side.key, int(not self.side.surprised))
        given = self.cleaned_data
        return EditSide(self.side.key, given["name"], given["party"], given["initiative"])
