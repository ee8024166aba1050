"""A roll has one number, wherever a page gives it."""

import re

import pytest

from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.fight.ruleset import Ruleset
from tracker import fights

from .adding import as_sent
from .dm import GOBLINS, text
from .phone import seated


@pytest.mark.parametrize("variant", ["chgowiz", "unearthed_arcana"])
def test_a_held_characters_tile_agrees_with_the_card_beneath(dm, variant):
    fights.perform(dm.encounter, ChangeRules(Ruleset("osric", variant)))
    aramin = seated(dm, "Aramin")
    dm.round(2, 5)
    form = as_sent(dm.get(f"combatants/{dm['Aramin'].key}/holds/").context["form"])
    dm.on("Aramin", "holds/", **form | {"holders": [dm[label].key for label in GOBLINS]})
    page = text(aramin.page())
    [on_the_tile] = re.findall(r"Break free ([+−]\d+)", page)
    [on_the_card] = re.findall(r"break free at ([+−]\d+)", page)
    assert on_the_tile == on_the_card != "+2"  # That is his Strength alone.


def test_the_dm_is_given_the_face_needed_and_no_total_beside_it(dm):
    dm.round(2, 5)
    panel = text(dm.get("panel/", **dm.picks("Aramin", "Goblin 1")))
    assert "A 9+ · 60%" in panel
    assert "THAC0 18 against AC 7 Strength +2" in panel
    assert not re.search(r"\b11\b", panel)
