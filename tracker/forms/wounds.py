"""This is the dialog for damage, healing and saving throws."""

from collections.abc import Sequence
from typing import Any

from crispy_forms.layout import HTML, Div, Field
from django import forms

from grapple_rules.commands.wounds import Damage, Heal, Save
from grapple_rules.dice import read_dice
from grapple_rules.english import figure, sentence_case
from grapple_rules.errors import BadInput
from grapple_rules.fight.events import names
from grapple_rules.fight.powers import DAMAGE_KINDS, SAVE_KINDS, SaveKind
from grapple_rules.fight.state import Combatant, keys_of
from grapple_rules.games.saves import read_save_kind

from ..fights import Throw
from .base import FightForm, TextLine, Whole, helper, thrown, ticks

_FOLD = "<details{% if form.more_is_open %} open{% endif %}><summary>Saving throws and more</summary>"


def _read_amount(text: str) -> tuple[str, str, str]:
    """A leading + heals and a leading - hurts, whichever button is pressed. A kind may follow."""
    amount, _, last_word = text.lower().rpartition(" ")
    kind = last_word if amount and last_word in DAMAGE_KINDS else ""
    if kind:
        text = amount
    sign = text[0] if text[0] in "+-−" else ""
    dice = read_dice(text.removeprefix(sign))
    if dice.highest < 0:
        raise BadInput("Give an amount of 0 or more.")
    return sign, str(dice), kind


class _SaveKind(forms.ChoiceField):
    """Takes whatever the rules read as a kind of save. None is no save."""

    def to_python(self, value: Any) -> SaveKind | None:
        if value in self.empty_values:
            return None
        try:
            return read_save_kind(value)
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None


class WoundsForm(FightForm):
    button = "Damage"
    refusals_go_to = "amount"

    amount = TextLine(
        _read_amount,
        required=False,
        max_length=50,
        help_text="A number, or dice like 2d6 fire. Type +3 to heal 3.",
    )
    kind = forms.ChoiceField(
        label="Kind of damage",
        choices=[("", "Ordinary"), *((kind, kind.capitalize()) for kind in DAMAGE_KINDS)],
        required=False,
    )
    subdual = forms.BooleanField(label="Subdual: knocks out, and does not kill", required=False)
    against = _SaveKind(
        label="Saving throw",
        choices=[("", "None"), *((kind, kind.capitalize()) for kind in SAVE_KINDS)],
        required=False,
    )
    modifier = Whole(-20, 20, required=False, label="Modifier to the save")
    negates = forms.BooleanField(label="A save means no damage, not half", required=False)

    def __init__(self, data: Any = None, *, group: Sequence[Combatant], **options: Any) -> None:
        super().__init__(data, **options)
        self.group = group
        self.title = _title(group)
        self.fields["amount"].widget.attrs |= {"autofocus": True, "class": "die"}
        self.fields["halved"] = ticks("Half damage for", [(who.key, who.label) for who in group])
        for who in group:
            field = Whole(1, 20, required=False, label=who.label)
            field.widget.attrs["placeholder"] = "d20"
            self.fields[_save_box(who)] = field
        self.helper = helper(*self._layout())

    def _layout(self) -> list[Any]:
        in_sight: list[Any] = ["amount"]
        folded = [
            Div("against", "modifier", css_class="pair"),
            Div(*map(_save_box, self.group), css_class="fields narrow"),
        ]
        if any(map(_minds_kind_of_damage, self.group)):
            in_sight.append("kind")
        else:
            folded.append("kind")
        halves = Field("halved", wrapper_class="chips")
        if len(self.group) > 1:
            in_sight.append(halves)
        else:
            folded.append(halves)
        folded += ["negates", "subdual"]
        return [*in_sight, HTML(_FOLD), *folded, HTML("</details>")]

    @property
    def more_is_open(self) -> bool:
        folded_errors = self.errors.keys() - {"amount", "__all__"}
        return bool(self.data.get("against") or folded_errors)

    def clean(self) -> None:
        given = self.cleaned_data
        is_a_save = given.get("against") is not None
        saves_typed = any(given.get(_save_box(who)) for who in self.group)
        needs_amount = not is_a_save or "heal" in self.data
        if saves_typed and not is_a_save:
            self.add_error("against", "Say what these saves are against.")
        elif needs_amount and given.get("amount") == "":
            self.add_error("amount", "Give an amount.")

    def command(self) -> Damage | Heal:
        given = self.cleaned_data
        who = keys_of(self.group)
        sign, amount, kind = given["amount"] or ("", "", "")
        heals = sign == "+" if sign else "heal" in self.data
        if heals:
            return Heal(who, amount)
        save = None
        if given["against"] is not None:
            save = Save(given["against"], given["modifier"] or 0, given["negates"])
        return Damage(who, amount, tuple(given["halved"]), save, given["subdual"], kind or given["kind"])

    def throw(self) -> Throw:
        return thrown("save", {who.key: self.cleaned_data[_save_box(who)] for who in self.group})


def _minds_kind_of_damage(who: Combatant) -> bool:
    return any(trait.minds_kind_of_damage for trait in who.sheet.traits)


def _title(group: Sequence[Combatant]) -> str:
    if len(group) > 1:
        return sentence_case(names(group))
    who = group[0]
    return f"{who.label}: {figure(who.hp)} of {who.max_hp}"


def _save_box(who: Combatant) -> str:
    return f"save_{who.key}"
