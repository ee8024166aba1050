"""This is the dialog in which the DM changes what a phone has sent, or says why not."""

from dataclasses import replace
from typing import Any

from crispy_forms.layout import Div, Field
from django import forms

from grapple_rules.engine import MAX_MODIFIER, actions_for
from grapple_rules.fight.state import Fight

from ..players.accepting import Alteration
from ..players.proposal_status import Judged
from ..players.proposals import LONGEST_WORDS
from .base import TextLine, Whole, helper, ticks


class ChangeForm(forms.Form):
    reason = TextLine(label="Or tell them why not", required=False, max_length=LONGEST_WORDS)

    def __init__(self, data: Any = None, *, fight: Fight, judged: Judged) -> None:
        plan = judged.plan
        super().__init__(data, initial={"action": plan.action, "target": plan.targets}, auto_id="change_%s")
        self._judged = judged
        self.may_change = bool(plan.action) and judged.when != "later"
        if not self.may_change:
            self.fields["reason"].label = "Tell them why not"
            self.helper = helper(Field("reason", autofocus=True))
            return
        assert judged.who
        actions = [(action.key, action.label) for action in actions_for(fight, (judged.who.key,))]
        targets = [(who.key, who.label) for who in fight.combatants.values() if not who.dead]
        self.fields["action"] = forms.ChoiceField(choices=actions)
        self.fields["modifier"] = Whole(-MAX_MODIFIER, MAX_MODIFIER, required=False, label="Your modifier")
        self.fields["target"] = ticks("Target", targets)
        self.fields["anyway"] = forms.BooleanField(label="Allow it, whatever the rules say", required=False)
        self.helper = helper(
            Div("action", Field("modifier", autofocus=True), css_class="pair"),
            Field("target", wrapper_class="chips"),
            "anyway",
            "reason",
        )

    def change(self) -> Alteration:
        assert self._judged.who
        given = self.cleaned_data
        sent = self._judged.plan.selection(self._judged.who)
        # The player's own order decides who takes which blow.
        targets = sorted(given["target"], key=lambda key: (*sent.targets, key).index(key))
        if given["action"] != self._judged.plan.action:
            sent = replace(sent, named="")
        return Alteration(
            given["action"], replace(sent, targets=tuple(targets), modifier=given["modifier"] or 0)
        )
