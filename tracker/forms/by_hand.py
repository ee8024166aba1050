"""The small dialogs in which the DM sets things directly."""

from typing import Any

from crispy_forms.layout import Div, Field
from django import forms

from grapple_rules.by_hand import Arrange, Damage, Heal
from grapple_rules.dice import read_dice
from grapple_rules.english import figure
from grapple_rules.errors import BadInput
from grapple_rules.roster import EditSide
from grapple_rules.rounds import INITIATIVE
from grapple_rules.state import MAX_NAME, Combatant, Side
from grapple_rules.statuses import STATUSES
from grapple_rules.variants import variant_of

from .base import FightForm, Line, Whole, helper


def _read_amount(text: str) -> tuple[str, str]:
    """A leading + heals and a leading - hurts, whichever button is pressed."""
    sign = text[0] if text[0] in "+-−" else ""
    dice = read_dice(text.removeprefix(sign))
    if dice.highest < 0:
        raise BadInput("Give an amount of 0 or more.")
    return sign, str(dice)


class HitPointsForm(FightForm):
    button = "Damage"

    amount = Line(_read_amount, max_length=50, help_text="A number, or dice like 2d6. Type +3 to heal 3.")

    def __init__(self, data: Any = None, *, who: Combatant, **options: Any) -> None:
        super().__init__(data, **options)
        self.who, self.title = who, f"{who.label}: {figure(who.hp)} of {who.max_hp}"
        self.fields["amount"].widget.attrs |= {"autofocus": True, "class": "die"}

    def command(self) -> Damage | Heal:
        sign, amount = self.cleaned_data["amount"]
        heals = sign == "+" or (not sign and "heal" in self.data)
        return (Heal if heals else Damage)(self.who.key, amount)


def _ticks(label: str, choices: list[tuple[int, str]]) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.TypedMultipleChoiceField(
        label=label, choices=choices, coerce=int, required=False, widget=widget
    )


class ArrangeForm(FightForm):
    """It shows only what the variant has a place for."""

    button = "Set"

    def __init__(self, data: Any = None, *, who: Combatant, **options: Any) -> None:
        super().__init__(data, **options)
        self.who, self.title = who, f"{who.label}: set by hand"
        fight, variant = self.fight, variant_of(self.fight.rules)
        layout: list[Any] = []
        if variant.has_holds:
            others = [each for each in fight.combatants.values() if each != who and not each.down]
            others.sort(key=lambda each: each.side == who.side)
            self.fields["holders"] = _ticks("Held by", [(each.key, each.label) for each in others])
            self.initial["holders"] = [each.key for each in fight.holders_of(who)]
            layout.append(Field("holders", wrapper_class="chips"))
        for status in ("pinned", "prone") if variant.has_pins else ("prone",):
            self.fields[status] = forms.BooleanField(required=False, initial=getattr(who, status))
            layout.append(status)
        if running := fight.conditions_on(who):
            choices = [
                (each.key, f"{STATUSES[each.status].label}, to round {each.last_round}") for each in running
            ]
            self.fields["end_conditions"] = _ticks("End now", choices)
            layout.append(Field("end_conditions", wrapper_class="chips"))
        if variant.timed_statuses:
            effects = [
                ("", "None"),
                *((each.key, each.label.capitalize()) for each in variant.timed_statuses),
            ]
            self.fields["add_status"] = forms.ChoiceField(label="New effect", choices=effects, required=False)
            self.fields["for_rounds"] = Whole(1, 999, initial=1)
            layout.append(Div("add_status", "for_rounds", css_class="pair"))
        self.helper = helper(*layout)

    def command(self) -> Arrange:
        given = {name: value for name, value in self.cleaned_data.items() if name != "revision"}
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
    name = Line(max_length=MAX_NAME)
    party = forms.BooleanField(label="The players’ side: they see its hit points", required=False)

    def __init__(self, data: Any = None, *, side: Side, **options: Any) -> None:
        super().__init__(data, **options)
        self.side, self.title = side, side.name
        self.initial |= {"name": side.name, "party": side.party, "initiative": side.initiative}
        self.fields["initiative"].widget.attrs["autofocus"] = True

    def command(self) -> EditSide:
        given = self.cleaned_data
        return EditSide(self.side.key, given["name"], given["party"], given["initiative"])
