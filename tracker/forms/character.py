"""One member of the party."""

from dataclasses import replace
from typing import Any

from crispy_forms.layout import Div
from django import forms

from grapple_rules.commands.combatants import hit_points_within
from grapple_rules.dice import MAX_NUMBER
from grapple_rules.fight.sheet import MAX_STORED_NAME, figures_of
from grapple_rules.games.experience import MOST_XP

from ..campaigns import party, party_log, xp_totals
from ..models import Character
from .base import TextLine, Whole
from .members import wounds
from .sheet import SheetForm
from .stale_forms import AsShown


class CharacterForm(SheetForm):
    """Only the figures that the DM has touched are saved, so a page left open undoes nothing."""

    usual_kind = "character"

    name = TextLine(max_length=MAX_STORED_NAME)  # a guest may have come with a number after a long name
    hp = Whole(-MAX_NUMBER, 999_999, label="Hit points")
    max_hp = Whole(1, 999_999, label="When whole")
    dead = forms.BooleanField(label="Dead, while at 0 or less", required=False)
    xp_so_far = Whole(0, MOST_XP, label="XP so far", required=False)
    xp_shown = forms.IntegerField(widget=forms.HiddenInput, required=False)
    revision = forms.IntegerField(widget=forms.HiddenInput)
    shown = AsShown()

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, character.campaign, character.sheet, Div("hp", "max_hp", css_class="pair"))
        self.character = character
        xp = min(max(0, xp_totals.of_member(character)), MOST_XP)
        self.initial = {
            **self.initial,
            "shown": self.initial,
            "name": character.name,
            "hp": character.hp,
            "max_hp": character.max_hp,
            "dead": character.dead,
            "xp_so_far": xp,
            "xp_shown": xp,
            "revision": character.revision,
        }
        self.fields["xp"].widget = forms.HiddenInput()
        self.helper.layout[0].append("xp_so_far")
        self.helper.layout.insert(1, "dead")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        namesake = party.called(name, party.active(self.campaign))
        if namesake and namesake != self.character:
            raise forms.ValidationError(f"The party already has a {name}.")
        return name

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("revision") != self.character.revision:
            self.data = {**self.data, "revision": self.character.revision}  # told once is enough
            self.add_error("hp", f"Since you opened this, it has become {wounds(self.character)}.")

    def save(self) -> None:
        given = self.cleaned_data
        changed = self.changed_since(given["shown"]) - {"xp"}
        touched = {name: value for name, value in figures_of(self.sheet()).items() if name in changed}
        sheet = self.character.sheet.with_figures(touched)
        edited = replace(
            self.character.member.with_sheet(sheet),
            name=given["name"],
            hp=hit_points_within(given["hp"], self.character.max_hp, given["max_hp"]),
            max_hp=given["max_hp"],
            dead=given["dead"],
        )
        with party_log.step(self.campaign):
            party.change(self.campaign, edited)
            if given["xp_so_far"] not in (None, given["xp_shown"]):
                xp_totals.correct(self.campaign, edited.key, given["xp_so_far"])
