"""A variant is one file and a registry line. `test_contract` plays the same one at random."""

import json
from dataclasses import replace
from fractions import Fraction
from io import BytesIO

import pytest

from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.commands.rounds import NewRound
from grapple_rules.commands.set_holds import Arrange
from grapple_rules.engine import Act
from grapple_rules.errors import BadInput
from grapple_rules.formats.rules_file import write_rules
from grapple_rules.formats.scenario import play, read_scenario, report
from grapple_rules.lab.takedown import by_round
from tracker import fights
from tracker.campaigns.campaign_file import add_campaign
from tracker.fights import storage

from ..lab.matchups import chain, matchup, question, unwatched
from ..rules.table import Table, aramin, goblins, ruleset
from ..scratch_variant import COLLAR, GRUDGES
from .dm import Dm

pytestmark = pytest.mark.usefixtures("scratch")

# One goblin has yet to grab after one, two and three tries, and trusses two rounds after it does.
STILL_MISSING = (Fraction(5, 6), Fraction(5 * 4, 6**2), Fraction(5 * 4 * 3, 6**3))
BY_HAND = [0, 0, *(1 - chance**2 for chance in STILL_MISSING)]


def test_its_exact_odds_are_as_worked_by_hand():
    assert chain(matchup(goblins(2), aramin(), grappling="scratch")).takedown(5) == BY_HAND


def test_its_odds_are_right_even_with_tactics_copied_from_a_variant_that_keeps_no_notes(scratch):
    scratch.tactics = replace(scratch.tactics, interchangeable=True)
    assert chain(matchup(goblins(2), aramin(), grappling="scratch")).takedown(5) == BY_HAND


def test_its_simulated_odds_agree():
    pair = matchup(goblins(2), aramin(), grappling="scratch")
    shares = by_round(question(pair, limit=0, fights=200), pair.rules, unwatched)
    assert all(abs(float(share) - odds) <= share.margin for share, odds in zip(shares, BY_HAND, strict=True))


def test_a_scenario_has_its_actions_inputs_settings_and_status():
    house = {"format": 1, "name": "Easy", "changes": {"scratch.needed": 5}}
    grab = {"do": "grapple", "by": ["Orc"], "target": "Wat"}
    wrench = {"do": "wrench", "by": ["Orc"], "target": "Wat"}
    new_round = {"do": "round", "dice": [5, 2]}
    scenario = {
        "format": 1,
        "rules": {"game": "bx", "grappling": "scratch", "house": house},
        "combatants": [
            {"name": name, "side": name, "hp": 5, "ac": 7, "thac0": 19} for name in ("Orc", "Wat")
        ],
        "steps": [new_round, grab | {"dice": [4]}, new_round, grab | {"dice": [3], "lunge": True}]
        + [new_round, wrench] * 2,
    }
    steps = [report(step) for step in play(read_scenario(scenario))]
    assert steps[3]["rolls"] == [{"total": 5, "needed": 5, "success": True}]
    assert [steps[5]["status"], steps[7]["status"]] == [{"Wat": ["held"]}, {"Wat": ["held", "trussed"]}]


def test_its_status_grades_and_notes_go_when_the_rules_change():
    table = Table(grappling="scratch")
    table.do("grapple", "Goblin 2", "Aramin", [1])
    table.arrange("Aramin", "Goblin 1", grade=COLLAR, add_status="trussed")
    table.play(ChangeRules(ruleset()))
    assert (table.status("Aramin"), table.fight.holds[0].grade) == ({"held"}, 0)
    assert table.fight.variant_state == {}


@pytest.fixture
def trussed(campaign):
    campaign.rules = write_rules(ruleset(grappling="scratch"))
    campaign.running = encounter = fights.create(campaign, "Grudge", arrivals=(goblins(2), aramin()))
    campaign.save()
    first, second, victim = storage.load(encounter).combatants
    fights.perform(encounter, NewRound())
    fights.perform(encounter, Act("grapple", (first,), victim), fights.Throw("1"))
    arrange = Arrange(victim, (second,), add_status="trussed", grade=COLLAR)
    fights.perform(encounter, arrange)
    return encounter


def exported(client, encounter):
    return client.get(encounter.campaign.get_absolute_url() + "export/").getvalue()


def test_the_drawing_names_its_holds_for_the_dm_and_the_players(trussed, client, watch):
    for page in (Dm(client, trussed).get(), watch()):
        assert "Goblin 2 <i>by the collar</i>" in page.content.decode()


def test_its_export_imports(trussed, client):
    copy = add_campaign(trussed.campaign.owner, BytesIO(exported(client, trussed))).encounters.get(
        name="Grudge"
    )
    fight = storage.load(copy)
    assert fight == storage.load(trussed)
    assert list(GRUDGES.read(fight).misses.values()) == [1]


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [('"misses"', '"hits"', "variant_state: Unknown key"), ('"grade": 2', '"grade": 3', "no such grade")],
)
def test_an_export_with_notes_or_a_grade_that_it_could_not_have_made_is_refused(
    trussed, client, good, bad, message
):
    spoiled = json.dumps(json.loads(exported(client, trussed))).replace(good, bad)
    with pytest.raises(BadInput, match=message):
        add_campaign(trussed.campaign.owner, BytesIO(spoiled.encode()))
