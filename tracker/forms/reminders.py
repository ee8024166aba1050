"""This is the dialog for what is coming in a later round."""

from typing import Any

from crispy_forms.layout import Div, Field
from django import forms

from grapple_rules.commands.reminders import SetReminder
from grapple_rules.errors import BadInput

from ..campaigns import reinforcements
from ..importing import rosters
from ..models import Campaign
from .base import FightForm, TextLine, Whole, helper


class ReminderForm(FightForm):
    title, button = "For a later round", "Set"

    round = Whole(1, 9999, label="In round")
    text = TextLine(label="Remind me", required=False, max_length=200, example="from the north door")
    coming = TextLine(label="Reinforcements", required=False, max_length=1000, example="4 zombies")

    def __init__(self, data: Any = None, *, campaign: Campaign, **options: Any) -> None:
        super().__init__(data, **options)
        self._campaign = campaign
        sides = [(side.name, side.name) for side in self.fight.sides.values()]
        self.fields["side"] = forms.ChoiceField(
            label="They join", choices=[("", "Their kin, or the foes"), *sides], required=False
        )
        self.initial["round"] = self.fight.round + 1
        self.helper = helper(Field("text", autofocus=True), Div("coming", "side", css_class="pair"), "round")

    def clean_coming(self) -> tuple[rosters.Creature, ...]:
        if not self.cleaned_data["coming"]:
            return ()
        try:
            return reinforcements.read(self._campaign, self.fight, self.cleaned_data["coming"])
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None

    def command(self) -> SetReminder:
        given = self.cleaned_data
        groups = reinforcements.mustered(self.fight, given["coming"], given["side"])
        return SetReminder(given["round"], given["text"], groups)
