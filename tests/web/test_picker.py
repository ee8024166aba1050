"""Choosing a variant, a sequence and the rule for shots."""

import re

import pytest
from django.http import QueryDict

from grapple_rules.lab.takedown import by_round
from grapple_rules.variants import VARIANTS
from tracker.forms.lab import LabForm

from .dm import text


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_figure_is_what_the_lab_says_of_the_demo(campaign, variant):
    question = LabForm(QueryDict(f"rules={variant}"), campaign=campaign).question()
    defender = question.matchup.defender.sheet
    assert question.matchup.attackers_named == "four goblins"
    assert (defender.character_class, defender.level) == ("fighter", 3)
    chances = by_round(question, question.matchup.rules, lambda done: None)
    assert VARIANTS[variant].summary.takedown == round(100 * float(chances[-1]))


def test_the_picker_shows_every_feel_and_suggests_a_sequence(client, campaign):
    page = client.get(campaign.get_absolute_url() + "edit/")
    for variant in VARIANTS.values():
        assert variant.summary.feel in text(page)
    assert re.search(r'data-when="grappling=trollsmyth"[^>]*>\s*<p>[^<]*<b>By weapon', page.content.decode())


@pytest.mark.parametrize(("sent", "kept"), [("", None), ("True", True), ("False", False)])
def test_risky_shots_follow_the_game_unless_the_dm_says(client, campaign, sent, kept):
    path = campaign.get_absolute_url() + "edit/"
    client.post(path, {"name": "Ours", "game": "bx", "grappling": "d20", "risky_shots": sent})
    campaign.refresh_from_db()
    assert (campaign.ruleset.grappling, campaign.ruleset.risky_shots) == ("d20", kept)
    assert f'<option value="{sent}" selected' in client.get(path).content.decode()
