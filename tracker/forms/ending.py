"""Ending a fight."""

from functools import cached_property
from typing import Any

from django import forms

from grapple_rules.commands.ending import EndFight, Enlisting
from grapple_rules.commands.joining import levels_between
from grapple_rules.commands.lasting_effects import LEVELS, Burden, home_from, left_behind
from grapple_rules.english import counted, listed

from ..campaigns import party_log, party_return, xp_awards
from ..models import Campaign, Encounter
from .base import FightForm, ticks
from .members import wounds


class EndForm(FightForm):
    title = "End the fight"
    button = "End the fight"

    party_version = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any = None, *, encounter: Encounter, **options: Any) -> None:
        super().__init__(data, **options)
        self.encounter = encounter
        self._returning = party_return.returning(encounter, self.fight)
        self.initial["party_version"] = party_log.version(party_log.next_to_undo(encounter.campaign))
        self._add_wounds()
        self._add_burdens()

    def _add_wounds(self) -> None:
        choices = [(back.who.key, _label(back)) for back in self._returning]
        if choices:
            self.fields["carry"] = ticks("Carry these wounds to the next fight", choices)
            self.initial["carry"] = [back.who.key for back in self._returning if _starts_ticked(back)]

    def _add_burdens(self) -> None:
        choices = []
        ticked = []
        for back in self._returning:
            unticked = self._unticked_at_first(back)
            for burden in back.burdens:
                choices.append((_value(back, burden.key), f"{back.who.label}: {_words(back, burden)}"))
                if burden.key not in unticked:
                    ticked.append(_value(back, burden.key))
        if choices:
            self.fields["lasting"] = forms.MultipleChoiceField(
                label="And with their wounds",
                choices=choices,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.initial["lasting"] = ticked

    def _unticked_at_first(self, back: party_return.Returning) -> set[str]:
        """A level that may have been gained since, or else whatever was unticked last time."""
        if back.may_have_risen:
            return {LEVELS}
        if not self.fight.ended or back.moved_on or back.character is None:
            return set()
        return left_behind(back.fight, back.who, back.member)

    def clean(self) -> None:
        """A tick must not overwrite a change that the dialog did not show."""
        version = self.initial["party_version"]
        if self.cleaned_data.get("party_version") in ("", version):
            return
        changed = [back for back in self._carried if back.moved_on]
        if not changed:
            return
        data: Any = self.data
        data["party_version"] = version
        data.setlist("carry", [back.who.key for back in self._carried if not back.moved_on])
        risen = {_value(back, LEVELS) for back in changed if back.may_have_risen}
        data.setlist("lasting", [value for value in data.getlist("lasting") if value not in risen])
        names = listed(back.who.label for back in changed)
        raise forms.ValidationError(f"The party has changed meanwhile. Check {names}, and try again.")

    @property
    def _carried(self) -> list[party_return.Returning]:
        return [back for back in self._returning if back.who.key in self.cleaned_data.get("carry", ())]

    @cached_property
    def _guests(self) -> tuple[Enlisting, ...]:
        return party_return.enlisting(self.encounter, self._carried)

    def command(self) -> EndFight:
        return EndFight(self._guests)

    def remember(self, campaign: Campaign) -> None:
        carried = self.cleaned_data.get("carry", ())
        lasting = self.cleaned_data.get("lasting", ())
        rid_of = {}
        for back in self._returning:
            unticked = [burden for burden in back.burdens if _value(back, burden.key) not in lasting]
            rid_of[back.who.key] = [burden.key for burden in unticked]
        party_return.carry(self.encounter, self.fight, carried, rid_of, self._guests)
        xp_awards.close(self.encounter, just_ended=not self.fight.ended)


def _value(back: party_return.Returning, burden: str) -> str:
    return f"{back.who.key} {burden}"


def _words(back: party_return.Returning, burden: Burden) -> str:
    if burden.key == LEVELS and back.may_have_risen:
        levels = counted(levels_between(back.who.sheet, back.member.sheet), "level")
        return f"{levels} lower here than in the party"
    return burden.words


def _label(back: party_return.Returning) -> str:
    label = f"{back.who.label}, {wounds(home_from(back.fight, back.who, back.member))}"
    character = back.character
    if character is None:
        return f"{label}, new to the party"
    if not back.moved_on:
        return label
    label += f". The party has {wounds(character)}"
    if back.who.member is None:
        return label
    if character.last_fight:
        return f"{label}, after “{character.last_fight}”"
    return f"{label}, after a rest or an edit"


def _starts_ticked(back: party_return.Returning) -> bool:
    """Not where that would overwrite what has happened to them since, or give away a secret ally."""
    if back.character is None:
        is_secret = not back.fight.is_known(back.who)
        return not (back.who.dead or is_secret or back.who.sheet.kind == "monster")
    return not back.moved_on
