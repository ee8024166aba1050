"""The DM's panel and a phone show one menu of actions."""

import pytest

from grapple_rules.advice import Selection
from grapple_rules.advice.menu import offer_of, offers
from tracker.players.chooser import Chooser
from tracker.players.menu import Picks
from tracker.players.proposal_status import Sight


def on_the_panel(dm, name, **query):
    return dm.get("panel/", by=dm.key_of(name), **query).context["choosing"]


def on_a_phone(dm, name, action=""):
    return Chooser(Sight(dm.encounter, dm.fight), dm[name]).menu(Picks(action), show_health=True)


@pytest.mark.parametrize("name", ["Brom", "Mazir", "Pip"])
def test_both_offer_the_same_actions_in_the_same_order(crypt, name):
    crypt.round(2, 5)
    panel, phone = on_the_panel(crypt, name), on_a_phone(crypt, name)
    assert [tile.name for tile in phone.tiles] == [tile.name for tile in panel.tiles]
    assert phone.action == panel.chosen.key == "attack"


@pytest.mark.parametrize(("name", "action"), [("Mazir", "cast"), ("Pip", "attack")])
def test_both_ask_for_the_same_inputs(crypt, name, action):
    crypt.round(2, 5)
    panel = on_the_panel(crypt, name, action=action, more="1")
    [working] = [working for working in panel.workings if working.action == action]
    inputs = [field for field in (*working.inputs, *panel.more.inputs) if field.action == action]
    options = on_a_phone(crypt, name, action).options
    assert any(option.choices for option in options)
    assert {option.asked.key: option.choices for option in options} == {
        field.html_name: field.choices for field in inputs
    }


def test_both_propose_a_free_attack_before_the_usual_one(dm):
    dm.round()
    dm.act("retreat", "Goblin 1")
    assert on_the_panel(dm, "Aramin").chosen.key == on_a_phone(dm, "Aramin").action == "free_attack"


def test_a_rare_action_costs_no_dry_run_until_it_is_asked_for(dm):
    dm.round()
    selection = Selection((dm.key_of("Aramin"),), (dm.key_of("Goblin 1"),))
    usual = offers(dm.fight, selection, only_usual=True)
    assert [offer.action.key for offer in usual if offer.is_worked_out] == ["attack", "grapple"]
    assert offer_of(offers(dm.fight, selection, only_usual=True, asked_for="trip"), "trip").first_roll
