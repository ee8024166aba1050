"""This is one of the DM's own powers or spells."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from grapple_rules.fight.powers import Power
from grapple_rules.powers import write_power

from ..campaigns import own_powers
from ..models import OwnPower
from .base import helper
from .powers import Powers, reading_back, with_read_back


class OwnPowerForm(forms.Form):
    powers = Powers("The power or spell, in one line")

    def __init__(self, data: Any, owner: User, kept: OwnPower | None) -> None:
        super().__init__(data)
        self.owner = owner
        self.kept = kept
        field = self.fields["powers"]
        assert isinstance(field, Powers)
        example = "Frost ray: spell, 1 target, 2d6 cold, save vs spells for half"
        field.widget = forms.TextInput({"placeholder": example, "autofocus": True, **reading_back()})
        if kept:
            field.shown = (kept.power,)
            self.initial = {"powers": write_power(kept.power)}
        self.helper = helper(with_read_back("powers"))

    def clean_powers(self) -> Power:
        powers: tuple[Power, ...] = self.cleaned_data["powers"]
        if len(powers) != 1:
            raise forms.ValidationError("Write one line: a name, a colon, and what it does.")
        [power] = powers
        namesake = own_powers.called(self.owner, power.name)
        if namesake and namesake != self.kept:
            raise forms.ValidationError(
                f"You already have {namesake.power.name}. Change that, or rename this."
            )
        if not self.kept and len(own_powers.by_name(self.owner)) >= own_powers.MOST:
            raise forms.ValidationError(f"You can keep {own_powers.MOST}. Delete one first.")
        return power

    def save(self) -> None:
        own_powers.keep(self.owner, self.cleaned_data["powers"], self.kept)
