"""This is a page for one whole sheet. A member of the party and a creature of the bestiary each add to it."""

from typing import Any, ClassVar

from crispy_forms.layout import Div

from grapple_rules.fight.sheet import MAX_NAME, Kind, Sheet
from grapple_rules.games import derived

from ..campaigns import own_powers
from ..models import Campaign
from .base import TextLine, helper
from .figures import QUESTIONS, FiguresForm, usual_figures


class SheetForm(FiguresForm):
    usual_kind: ClassVar[Kind]

    name = TextLine(max_length=MAX_NAME)

    def __init__(self, data: Any, campaign: Campaign, sheet: Sheet, hit_points_layout: Any) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.use_scale(campaign.scale())
        self.use_variant(campaign.ruleset)
        self.use_own_powers(own_powers.OfDm(campaign.owner_id))
        self.initial = self.as_typed(sheet)
        main_figures = Div("name", "ac", hit_points_layout, *usual_figures(), css_class="fields")
        self.helper = helper(QUESTIONS, main_figures, *self.folded_sections())

    def sheet(self) -> Sheet:
        figures = self.figures()
        figures.setdefault("kind", self.usual_kind)
        return derived.trimmed(self._scale.game, self._sheet_shown.with_figures(figures))
