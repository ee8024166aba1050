"""Adding a combatant, and editing one."""

import re
from dataclasses import replace
from typing import Any

from crispy_forms.layout import HTML, Div, Field
from django import forms

from grapple_rules.dice import MAX_NUMBER, read_dice, read_routine
from grapple_rules.english import figure, signed
from grapple_rules.errors import BadInput
from grapple_rules.games import CLASSES, game_of
from grapple_rules.measures import SIZES, feet_and_inches, read_height, read_hit_dice, read_strength
from grapple_rules.roster import Edit, Join, read_arrivals
from grapple_rules.state import MAX_NAME, Combatant, Fight

from ..pages.roster import shown_ac
from .base import FightForm, Line, Whole, checked_by, helper

_PLAIN = Combatant(key=0, name="", side=0, hp=1, max_hp=1, ac=0)
_USUAL = ("hit_dice", "damage", "size", "hidden")
_MORE = (
    *("character_class", "level", "strength", "thac0", "strength_to_hit", "strength_damage"),
    *("attack_bonus", "shield_and_dexterity", "height", "armed", "natural_weapons", "notes"),
)


class CombatantForm(FightForm):
    refusals_go_to = "name"

    ac = Whole(-20, 40, label="AC")
    side = forms.ChoiceField(widget=forms.RadioSelect, required=False)
    new_side = Line(label="Or a new side", required=False, max_length=MAX_NAME)
    hit_dice = Line(checked_by(read_hit_dice), required=False, max_length=10, example="1, 1-1, 4+1")
    damage = Line(read_routine, required=False, max_length=200, example="1d6, or 1d3/1d3/1d6")
    size = forms.ChoiceField(choices=[(key, size.name) for key, size in SIZES.items()], required=False)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)

    character_class = forms.ChoiceField(
        label="Class",
        choices=[("", "Monster"), *((each, each.capitalize()) for each in CLASSES)],
        required=False,
    )
    level = Whole(0, 99, required=False)
    strength = Line(checked_by(read_strength), required=False, max_length=10, example="17, or 18/50")
    thac0 = Whole(-20, 30, label="THAC0", required=False)
    strength_to_hit = Whole(-20, 20, required=False)
    strength_damage = Whole(-20, 20, required=False)
    attack_bonus = Whole(-20, 20, label="Magic to hit", required=False)
    shield_and_dexterity = Whole(0, 20, label="AC from shield, Dex", required=False)
    height = Line(checked_by(read_height), required=False, max_length=30, example="5'10\", 180 cm")
    armed = forms.BooleanField(label="Armed, or has claws", required=False)
    natural_weapons = forms.BooleanField(label="Natural weapons", required=False)
    notes = forms.CharField(
        label="DM’s notes", required=False, max_length=5000, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, data: Any = None, *, fight: Fight, ascending: bool, **options: Any) -> None:
        super().__init__(data, fight=fight, **options)
        self._ascending = ascending
        self.fields["ac"].label = "AC (ascending)" if ascending else "AC"
        side = self.fields["side"]
        assert isinstance(side, forms.ChoiceField)
        side.choices = [(each.key, each.name) for each in fight.sides.values()]

    @property
    def more_is_open(self) -> bool:
        return any(name in self.errors for name in _MORE)

    def lay_out(self, *first: Any, extra: tuple[str, ...] = ()) -> None:
        self.helper = helper(
            Div(*first, "hit_dice", "damage", "size", css_class="fields"),
            Div(Field("side", wrapper_class="chips wide"), "new_side", css_class="fields"),
            "hidden",
            HTML(
                "<details{% if form.more_is_open %} open{% endif %}><summary>Class, THAC0 and more</summary>"
            ),
            HTML("<p class='quiet'>THAC0 and Strength bonuses are worked out unless you type over them.</p>"),
            Div(*_MORE[:-1], *extra, Field("notes", wrapper_class="whole"), css_class="fields"),
            HTML("</details>"),
        )

    def start_from(self, who: Combatant) -> None:
        self.initial |= {name: getattr(who, name) for name in (*_USUAL, *_MORE)} | {
            "ac": shown_ac(self.fight, who.ac, self._ascending),
            "side": who.side,
            "damage": "/".join(who.damage),
        }

    def clean(self) -> None:
        if not self.cleaned_data.get("side") and not self.cleaned_data.get("new_side"):
            self.add_error("side", "Choose a side, or name a new one.")

    def side_name(self) -> str:
        return str(self.cleaned_data["new_side"] or self.fight.sides[int(self.cleaned_data["side"])].name)

    def details(self) -> dict[str, Any]:
        given = {name: self.cleaned_data[name] for name in (*_USUAL, *_MORE)}
        details = {
            name: getattr(_PLAIN, name) if value in (None, "") else value for name, value in given.items()
        }
        return details | {"ac": shown_ac(self.fight, self.cleaned_data["ac"], self._ascending)}


def _read_hit_points(text: str) -> list[str]:
    """One number or dice expression for all, or a list with one for each."""
    parts = [read_dice(part) for part in re.split(r"\s*,\s*|(?<=\d) (?=\d+(?:[ ,]|$))", text.strip(", "))]
    if any(part.highest < 1 for part in parts):
        raise BadInput("Give at least 1 hit point.")
    return [str(part) for part in parts]


class JoinForm(CombatantForm):
    title, button = "Add to the fight", "Add"

    name = Line(read_arrivals, max_length=MAX_NAME, example="Aramin, or 6 goblins")
    hit_points = Line(_read_hit_points, required=False, max_length=3000, example="7, 1d8, or 4, 3, 6")

    def __init__(self, data: Any = None, *, typed: str = "", **options: Any) -> None:
        super().__init__(data, **options)
        self.initial |= {
            "name": typed,
            "size": _PLAIN.size,
            "armed": True,
            "side": next(iter(self.fight.sides)),
        }
        if like := self._already_here(typed):
            self.start_from(replace(like, hidden=False))
        self.fields["ac" if typed and not like else "name"].widget.attrs["autofocus"] = True
        self.lay_out("name", "ac", "hit_points")

    def _already_here(self, typed: str) -> Combatant | None:
        """Reinforcements start with the figures of their kin."""
        try:
            name = read_arrivals(typed.strip())[1].casefold()
        except BadInput:
            return None
        return next((each for each in self.fight.combatants.values() if each.name.casefold() == name), None)

    def clean(self) -> None:
        super().clean()
        given = self.cleaned_data
        if "name" not in given or "hit_points" not in given or "hit_dice" not in given:
            return
        count, listed = given["name"][0], len(given["hit_points"])
        if not listed and not given["hit_dice"]:
            self.add_error("hit_points", "Give hit points, or hit dice to roll them from.")
        elif listed > 1 and listed != count:
            self.add_error("hit_points", f"That is {listed} sets of hit points for {count}.")

    def command(self) -> Join:
        count, name = self.cleaned_data["name"]
        each = self.cleaned_data["hit_points"] or [
            str(read_hit_dice(self.cleaned_data["hit_dice"]).hit_points)
        ]
        return Join(name, self.side_name(), tuple(each if each[1:] else each * count), self.details())


class EditForm(CombatantForm):
    button = "Save"

    name = Line(max_length=MAX_NAME)
    hp = Whole(-MAX_NUMBER, 999_999, label="Hit points")
    max_hp = Whole(1, 999_999, label="When whole")
    pc = forms.BooleanField(label="Player character", required=False)

    def __init__(self, data: Any = None, *, who: Combatant, **options: Any) -> None:
        super().__init__(data, **options)
        self.who, self.title = who, who.label
        self.start_from(who)
        self.initial |= {"name": who.label, "hp": who.hp, "max_hp": who.max_hp, "pc": who.pc}
        game = game_of(self.fight.rules)
        derived = replace(who, thac0=None, strength_to_hit=None, strength_damage=None, height="")
        to_hit, damage = game.strength(derived)
        for name, value in {
            "thac0": figure(game.thac0(derived)),
            "strength_to_hit": signed(to_hit),
            "strength_damage": signed(damage),
            "height": feet_and_inches(derived.inches),
        }.items():
            self.fields[name].widget.attrs["placeholder"] = value
        self.fields["name"].widget.attrs["autofocus"] = True
        self.lay_out("name", "ac", Div("hp", "max_hp", css_class="pair"), extra=("pc",))

    def command(self) -> Edit:
        own = {name: self.cleaned_data[name] for name in ("hp", "max_hp", "pc")}
        return Edit(self.who.key, self.cleaned_data["name"], self.side_name(), self.details() | own)
