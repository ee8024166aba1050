"""This is the dialog for a reaction roll."""

from typing import Any

from crispy_forms.layout import Div

from grapple_rules.commands.reaction import RollReaction
from grapple_rules.games.reactions import REACTION_DICE

from ..fights import ROLL_IT_ALL, Throw
from .base import FightForm, Whole, helper


class ReactionForm(FightForm):
    title, button = "Reaction roll", "Roll"

    thrown = Whole(
        REACTION_DICE.lowest,
        REACTION_DICE.highest,
        required=False,
        label=f"{REACTION_DICE}, or empty to roll",
    )
    modifier = Whole(-20, 20, required=False, label="Modifier", help_text="Such as the speaker’s Charisma.")

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["thrown"].widget.attrs |= {"autofocus": True, "inputmode": "numeric"}
        self.helper = helper(Div("thrown", "modifier", css_class="pair"))

    def command(self) -> RollReaction:
        return RollReaction(modifier=self.cleaned_data["modifier"] or 0)

    def throw(self) -> Throw:
        shown = self.cleaned_data["thrown"]
        return Throw(str(shown), roll="all") if shown else ROLL_IT_ALL
