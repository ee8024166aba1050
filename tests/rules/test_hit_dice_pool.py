from fractions import Fraction

import pytest

from grapple_rules import advice
from grapple_rules.english import percent
from grapple_rules.formats.scenario import play, read_scenario

from .table import GOBLINS, Table, aramin, goblins


def pool(**details):
    hero = aramin(character_class="fighter", level=2)
    return Table(goblins(hit_dice="1/2"), hero, grappling="hit_dice_pool", **details)


def test_with_no_hit_there_is_no_contest():
    table = pool().holding("Goblin 4", "Aramin")
    table.do("grapple", GOBLINS[:2], "Aramin", [1, 1])
    assert table.holders("Aramin") == ["Goblin 4"]


@pytest.mark.parametrize(
    ("hero", "status"), [([3, 3], {"held", "pinned"}), ([3, 4], {"held"}), ([4, 4], set())]
)
def test_higher_pins_a_tie_holds_and_lower_is_thrown_off(hero, status):
    table = pool()
    table.do("grapple", GOBLINS[:3], "Aramin", [18, 1, 18, 3, 4, *hero])
    assert table.status("Aramin") == status
    assert table.holders("Aramin") == (["Goblin 1", "Goblin 3"] if status else [])


def test_the_first_to_roll_takes_the_remainder_and_a_share_of_nothing_does_not_stun():
    table = pool().holding(GOBLINS[:2], "Aramin")
    table.do("grapple", "Goblin 3", "Aramin", [18, 1, 1, 1, 2, 3])
    assert table.told[-1] == "Goblin 3 is stunned for 2 rounds."
    assert [table.status(label) for label in GOBLINS[:3]] == [set(), set(), {"stunned"}]
    assert table["Goblin 1"].actions == 1


def test_the_stunned_are_easier_to_hit_and_stay_stunned_when_the_victor_falls():
    table = pool().holding("Goblin 1", "Aramin")
    table.do("pin", "Goblin 1", "Aramin", [1, 6, 6])
    table.do("attack", "Aramin", "Goblin 1", [1])
    assert table.rolls == [(7, 11, False)]
    table.damage("Aramin", 20)
    assert table.status("Goblin 1") == {"stunned"}


def test_a_failed_escape_ends_in_a_pin_and_the_pinned_cannot_try_again():
    table = pool().holding(GOBLINS[:2], "Aramin")
    table.do("break_free", "Aramin", dice=[6, 6, 1, 1])
    table.round()
    assert table.refusal("break_free", "Aramin") == "Aramin is pinned."
    assert table.refusal("pin", "Goblin 1", "Aramin") == "Aramin is already pinned."


def test_players_are_not_told_the_totals_which_would_give_away_hit_dice():
    table = pool().holding(GOBLINS[:2], "Aramin")
    table.do("pin", GOBLINS[:2], "Aramin", [6, 6, 1, 1])
    assert (table.told, table.told_to_players) == (
        ["Two goblins pin Aramin, 12 to 2."],
        ["Two goblins pin Aramin."],
    )


def test_the_chance_of_escape_agrees_with_icepool():
    icepool = pytest.importorskip("icepool")
    table = pool().holding(GOBLINS[:3], "Aramin")
    [offer] = advice.open_to(table.fight, *advice.tangles(table.fight))
    chance = Fraction((2 @ icepool.d6 > 3 @ icepool.d6).probability(True))
    assert offer.odds == f"2d6 against 3d6 · {percent(chance)}"


def test_the_outlook_says_whose_dice_come_in_what_order():
    table = pool().holding(GOBLINS[:2], "Aramin")
    [offer] = advice.open_to(table.fight, *advice.tangles(table.fight))
    assert offer.outlook == "Hit dice, in order: 1d6 for Goblin 1 and 1d6 for Goblin 2, then 2d6 for Aramin."
    assert offer.first_roll.label == "Hit dice of Goblin 1"


def test_a_latecomer_cannot_grapple_the_pinned():
    table = pool().holding("Goblin 1", "Aramin", pinned=True)
    assert table.refusal("grapple", "Goblin 2", "Aramin") == "Aramin is already pinned."


def test_an_old_scenario_in_which_a_latecomer_freed_the_pinned_still_replays():
    scenario = {
        "format": 1,
        "rules": {"game": "osric", "grappling": "hit_dice_pool"},
        "combatants": [{"name": name, "side": name, "hp": 9, "ac": 7, "thac0": 19} for name in "ABC"],
        "steps": [
            {"do": "round", "dice": [3, 2, 1]},
            {"do": "grapple", "by": ["A"], "target": "C", "dice": [20, 6, 1]},
            {"do": "grapple", "by": ["B"], "target": "C", "dice": [20, 1, 1, 6]},
            {"do": "attack", "by": ["C"], "target": "A", "dice": [20, 3]},
            {"do": "attack", "by": ["B"], "target": "A"},  # with no dice, as B had acted
            {"do": "round", "dice": [3, 2, 1]},
        ],
    }
    *refusals, without_dice, next_round = [step.refused for step in play(read_scenario(scenario))]
    assert refusals == [None, None, "C is already pinned.", "C is held."]
    assert without_dice.startswith("The fight has gone another way since this step was written. Too few dice")
    assert next_round is None
