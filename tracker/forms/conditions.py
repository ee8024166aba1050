"""This is the dialog for conditions: ready-made, remembered, or named on the spot."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from crispy_forms.layout import HTML, Div
from django import forms

from grapple_rules.commands.conditions import READY_MADE, Afflict, Lift, Recipe
from grapple_rules.fight.sheet import MAX_NAME
from grapple_rules.fight.state import Combatant
from grapple_rules.fight.statuses import status_of

from ..models import Campaign
from .base import TextLine, Whole, helper
from .selection import SelectionForm

MOST_REMEMBERED = 20
_READY_MADE = {recipe.name: recipe for recipe in READY_MADE}


def forget(campaign: Campaign, name: str) -> None:
    campaign.conditions = _all_but(name, campaign)
    campaign.save(update_fields=["conditions"])


def _all_but(name: str, campaign: Campaign) -> list[dict[str, Any]]:
    return [stored for stored in campaign.conditions if stored["name"].casefold() != name.casefold()]


class ConditionForm(SelectionForm):
    """A known condition is one button. `lift` in the data ends one instead."""

    title = "Conditions"
    button = "Add my own"

    rounds = Whole(1, 9999, required=False, label="Rounds, if timed")
    secret = forms.BooleanField(label="Secret from the players", required=False)
    name = TextLine(required=False, max_length=MAX_NAME, example="poisoned")
    to_hit = Whole(-20, 20, required=False)
    ac = Whole(-20, 20, required=False, label="AC better by")
    stops_movement = forms.BooleanField(label="Cannot move", required=False)
    stops_action = forms.BooleanField(label="Cannot act", required=False)
    helpless = forms.BooleanField(required=False)

    def __init__(self, data: Any = None, *, remembered: Iterable[Mapping[str, Any]], **options: Any) -> None:
        super().__init__(data, **options)
        self.uses_up_selection = "badge" not in self.data  # one in the roster leaves the panel as it was
        self.own: dict[str, Recipe] = {}
        for stored in remembered:
            key = stored["name"].casefold()
            if key not in _READY_MADE:
                self.own[key] = Recipe(**stored)
        self.known = _READY_MADE | self.own
        self.running = self._running()
        self.helper = helper(
            self.who_field,
            Div("rounds", "secret", css_class="fields level"),
            HTML("{% include 'table/known_conditions.html' %}"),
            Div("name", "to_hit", "ac", "stops_movement", "stops_action", "helpless", css_class="fields"),
        )

    def is_eligible(self, who: Combatant) -> bool:
        """The fallen may be bound or burning."""
        return not who.down or bool(self.fight.conditions_on(who))

    def _running(self) -> dict[str, str]:
        """Returns the conditions that could be ended: those of the selected, or everyone's if nobody is."""
        running = {}
        for condition in self.fight.conditions:
            if not self.group or self.fight[condition.target] in self.group:
                status = status_of(condition)
                running[status.key] = status.label
        return running

    @property
    def _pressed(self) -> Recipe | None:
        return self.known.get(self.data.get("known", ""))

    def clean(self) -> None:
        named = self.data.get("name", "").strip()
        if not (self.data.get("lift") or self._pressed or named):
            self.add_error("name", "Press one of the conditions above, or name your own.")

    def command(self) -> Afflict | Lift:
        if status := self.data.get("lift"):
            return Lift(self.who, status)
        return Afflict(self.who, self._recipe())

    def remember(self, campaign: Campaign) -> None:
        if self.data.get("lift") or self._pressed:
            return
        recipe = replace(self._recipe(), secret=False)  # secrecy is chosen each time
        if recipe.name.casefold() in _READY_MADE:
            return
        campaign.conditions = [*_all_but(recipe.name, campaign), vars(recipe)][-MOST_REMEMBERED:]
        campaign.save(update_fields=["conditions"])

    def _recipe(self) -> Recipe:
        """What is filled in adds to a pressed or ready-made condition. The DM's own is just as filled in."""
        filled_in = {}
        for field in fields(Recipe):
            if self.cleaned_data[field.name]:
                filled_in[field.name] = self.cleaned_data[field.name]
        if pressed := self._pressed:
            filled_in.pop("name", None)
            return replace(pressed, **filled_in)
        if ready_made := _READY_MADE.get(filled_in["name"].casefold()):
            return replace(ready_made, **filled_in)
        return Recipe(**filled_in)
