"""Trip, disarm, shove, drag, carrying off, and shots into a grapple."""

from dataclasses import replace

import pytest

from grapple_rules import advice
from grapple_rules.advice.rules_card import card
from grapple_rules.commands.carrying_off import to_ask_about
from grapple_rules.commands.conditions import Afflict, Recipe
from grapple_rules.commands.ending import lot_of
from grapple_rules.commands.morale import CheckMorale, GiveUp
from grapple_rules.commands.wounds import Heal
from grapple_rules.fight.sheet import Weapon
from grapple_rules.formats.rules_file import read_rules, write_rules
from grapple_rules.variants import VARIANTS

from .table import GOBLINS, Table, aramin, brenna, goblins, ogre

BOW = Weapon("Bow", ("1d6",), missile=True)


def brawl(**rules):
    return Table(goblins(), ogre(), aramin(weapons=(BOW,)), brenna(), **rules)


def offered(table, action, by, target, **inputs):
    selection = advice.Selection(table.keys(by), table.keys(target), inputs=inputs)
    return next(made for made in advice.offers(table.fight, selection) if made.action.key == action)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_trip_is_one_roll_at_two_a_step_of_size_in_every_variant(variant):
    table = brawl(grappling=variant)
    table.do("trip", "Goblin 1", "Aramin", [18])
    assert table.rolls == [(16, 17, False)]
    table.do("trip", "Ogre", "Aramin", [10])
    assert table.rolls == [(12, 12, True)]
    assert (table.status("Aramin"), table["Aramin"].hp, table["Ogre"].actions) == ({"prone"}, 20, 0)


def test_many_legs_are_harder_to_trip_and_none_impossible():
    table = brawl()
    table.set("Ogre", legs=4)
    table.do("trip", "Aramin", "Ogre", [10])
    assert table.rolls == [(10 + 2 - 2 - 4, 13, False)]
    table.set("Ogre", legs=0)
    assert table.refusal("trip", "Brenna", "Ogre") == "Ogre has no legs."


def test_the_prone_cannot_trip_but_can_shove():
    table = brawl()
    table.arrange("Aramin", prone=True)
    assert table.refusal("trip", "Aramin", "Ogre") == "Aramin is prone."
    table.do("shove", "Aramin", "Ogre", [10])
    assert table.rolls == [(10 + 2 - 2 - 4, 13, False)]


@pytest.mark.parametrize("action", ["trip", "disarm", "shove"])
def test_neither_the_held_nor_their_holder_is_free(action):
    table = brawl(options=["held_may_attack"]).holding("Ogre", "Aramin")
    assert table.refusal(action, "Aramin", "Ogre") == "Aramin is held."
    assert table.refusal(action, "Ogre", "Brenna") == "Ogre is holding Aramin."


def test_a_holder_disarms_the_held_with_no_penalty():
    table = brawl().holding("Ogre", "Aramin")
    table.do("disarm", "Ogre", "Aramin", [10])
    assert table.rolls == [(12, 12, True)]
    assert table.status("Aramin") == {"held", "disarmed"}
    assert table.refusal("rearm", "Aramin") == "Aramin is held."


def test_natural_weapons_cannot_be_taken():
    table = brawl()
    table.set("Ogre", natural_weapons=True)
    assert table.refusal("disarm", "Aramin", "Ogre") == "Ogre has natural weapons."


def test_the_disarmed_fight_bare_handed_until_they_spend_an_action():
    table = brawl()
    table.do("disarm", "Ogre", "Aramin", [14])
    table.do("attack", "Aramin", "Ogre", [20, 2], weapon=1)
    assert table.last.lines[0].working.endswith("1d2: 2 + 1 Strength = 3")
    table.round()
    table.do("rearm", "Aramin")
    assert (table.status("Aramin"), table["Aramin"].actions) == (set(), 0)
    assert table.refusal("rearm", "Brenna") == "Brenna is not disarmed."


def test_falling_gives_no_weapon_back_and_the_bound_have_no_other_status():
    table = brawl()
    table.do("disarm", "Aramin", "Ogre", [20])
    table.damage("Ogre", 19)
    table.play(Heal(table.keys("Ogre"), "5"))
    assert table.status("Ogre") == {"disarmed"}
    table.play(GiveUp(table.keys("Ogre"), "surrendered"))
    table.do("bind", "Brenna", "Ogre")
    assert table.status("Ogre") == {"bound"}


@pytest.mark.parametrize(("variant", "dice"), [("dmg", [100, 1]), ("d20", [1])])
def test_the_disarmed_neither_fend_nor_strike_first(variant, dice):
    table = brawl(grappling=variant)
    table.do("disarm", "Ogre", "Aramin", [14])
    table.do("grapple", "Goblin 1", "Aramin", dice)
    assert [roll.check.who for roll in table.last.checks] == [table["Goblin 1"].key]


def test_a_shove_ends_only_the_targets_own_hold():
    table = brawl().holding(GOBLINS[:2], "Brenna")
    table.do("shove", "Aramin", "Goblin 1", [7])
    assert table.holders("Brenna") == ["Goblin 2"]
    assert table.told[0] == "Aramin drives Goblin 1 back."


def test_dragging_is_a_shove_at_two_for_each_other_holder_from_the_next_round():
    table = brawl()
    table.arrange("Aramin", GOBLINS)
    assert table.refusal("drag", GOBLINS, "Aramin") == "Goblin 1 took hold only this round."
    table.round()
    table.do("drag", GOBLINS, "Aramin", [13])
    assert table.rolls == [(13 - 2 + 6, 17, True)]
    assert table.told == ["Four goblins drag Aramin away."]


def test_the_pinned_the_helpless_and_the_smaller_are_dragged_with_no_roll():
    pinned = brawl().holding("Goblin 1", "Aramin", pinned=True)
    asleep = brawl().holding("Goblin 1", "Aramin")
    asleep.play(Afflict(asleep.keys("Aramin"), Recipe("dazed", helpless=True)))
    smaller = brawl().holding("Ogre", "Aramin")
    for table in (pinned, asleep, smaller):
        table.do("drag", table.holders("Aramin"), "Aramin")
        assert table.fight.holds[0].dragged


def test_holders_who_have_dragged_and_then_fail_morale_take_the_victim():
    table = brawl(game="bx").holding(GOBLINS, "Aramin")
    table.do("drag", GOBLINS, "Aramin", [20])
    assert to_ask_about(table.fight, table.fight.holders_of(table["Aramin"])) == []
    table.play(CheckMorale(table.keys(GOBLINS)), 6, 6)
    assert table.told == ["Four goblins flee.", "Four goblins carry Aramin off."]
    assert (lot_of(table.fight, table["Aramin"]), table.fight.holds) == ("captured", ())
    assert table.refusal("attack", "Ogre", "Aramin") == "Aramin has been carried off."
    assert table.refusal("attack", "Aramin", "Ogre") == "Aramin has been carried off."
    table.play(GiveUp(table.keys("Aramin"), ""))
    assert table.status("Aramin") == set()


@pytest.mark.parametrize(
    ("holder", "told_to", "house", "status"),
    [
        ("Ogre", True, None, {"carried_off"}),
        ("Ogre", False, None, set()),
        ("Goblin 1", True, None, set()),
        ("Ogre", True, {"manoeuvres.carry_off": "off"}, set()),
    ],
)
def test_without_dragging_only_a_portable_victim_is_carried_and_only_at_the_dms_word(
    holder, told_to, house, status
):
    table = brawl(house=house).holding(holder, "Aramin")
    table.play(GiveUp(table.keys(holder), "fled", table.keys("Aramin") if told_to else ()))
    assert table.status("Aramin") == status


def pinned_on_the_result_table():
    table = brawl(grappling="result_table")
    table.do("grapple", "Ogre", "Aramin", [20, 8, 2])
    return table


def bound(**rules):
    table = brawl(**rules)
    table.play(GiveUp(table.keys("Aramin"), "surrendered"))
    table.do("bind", "Goblin 1", "Aramin")
    return table


def test_where_there_are_no_holds_a_grappler_drags_whoever_is_under_their_effect():
    table = pinned_on_the_result_table()
    table.round()
    assert table.refusal("drag", "Goblin 1", "Aramin") == "Goblin 1 has no hold on Aramin."
    table.do("drag", "Ogre", "Aramin")
    table.round()
    assert table.status("Aramin") == {"anchored"}
    table.play(GiveUp(table.keys("Ogre"), "fled"))
    assert table.told == ["Ogre flees.", "Ogre carries Aramin off."]


def test_a_drag_that_the_dm_allows_anyway_takes_the_victim_along():
    table = brawl(grappling="result_table")
    table.do("drag", "Ogre", "Aramin", anyway=True)
    table.play(GiveUp(table.keys("Ogre"), "fled"))
    assert table.status("Aramin") == {"carried_off"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_anyone_may_drag_the_bound_away(variant):
    table = bound(grappling=variant)
    table.do("drag", "Ogre", "Aramin")
    table.round()
    table.play(GiveUp(table.keys("Ogre"), "fled"))
    assert table.status("Aramin") == {"carried_off", "bound"}


@pytest.mark.parametrize("caught", [bound, pinned_on_the_result_table])
def test_the_dm_is_asked_about_a_victim_whom_nobody_holds(caught):
    table = caught()
    assert to_ask_about(table.fight, [table["Brenna"]]) == []
    assert to_ask_about(table.fight, [table["Ogre"]]) == [table["Aramin"]]
    table.play(GiveUp(table.keys("Ogre"), "fled", table.keys("Aramin")))
    assert "carried_off" in table.status("Aramin")


def test_a_captive_who_is_knocked_out_can_be_carried_off_and_wakes_far_away():
    table = bound()
    table.set("Aramin", hp=0, temporary=5, fate="knocked_out")
    assert table.refusal("drag", "Ogre", "Aramin", anyway=True) == "Aramin is down."
    table.play(GiveUp(table.keys("Ogre"), "fled", table.keys("Aramin")))
    assert lot_of(table.fight, table["Aramin"]) == "captured"
    table.round()
    assert (table["Aramin"].hp, table["Aramin"].gone) == (1, True)


def test_a_friend_who_is_dragged_to_safety_is_no_captive():
    table = bound()
    table.do("drag", "Brenna", "Aramin")
    table.play(GiveUp(table.keys("Brenna"), "fled"))
    assert lot_of(table.fight, table["Aramin"]) == "fled"


def test_those_who_surrender_carry_nobody():
    table = brawl().holding("Ogre", "Aramin")
    table.do("drag", "Ogre", "Aramin")
    table.play(GiveUp(table.keys("Ogre"), "surrendered"))
    assert table.status("Aramin") == set()


@pytest.mark.parametrize("action", ["trip", "disarm", "shove", "drag"])
def test_a_house_rule_switches_each_off(action):
    table = brawl(house={f"manoeuvres.{action}": "off"})
    assert table.refusal(action, "Aramin", "Ogre", anyway=True) == "Your house rules leave that out."
    on_the_card = [
        "".join(text for text, _ in said.parts) for said in card(table.fight.rules).common["Manoeuvres"]
    ]
    assert f"{action.capitalize()} is not allowed." in on_the_card


def test_house_rules_change_the_numbers():
    table = brawl(house={"manoeuvres.size_step": 5, "manoeuvres.disarm_penalty": -1})
    table.do("disarm", "Ogre", "Aramin", [3])
    assert table.rolls == [(7, 12, False)]


def test_in_osric_a_die_picks_who_is_shot_from_everyone_in_the_grapple():
    table = brawl().holding(GOBLINS[:2], "Brenna")
    assert offered(table, "attack", "Aramin", "Goblin 2", weapon=1).outlook == (
        "Goblin 2 is in a grapple with Brenna and Goblin 1. "
        "A d3 first picks the real target: 1 is Goblin 2, 2 is Brenna, 3 is Goblin 1."
    )
    table.do("attack", "Aramin", "Goblin 2", [2, 14, 5], weapon=1)
    assert table.rolls == [(14, 14, True)]
    assert (table["Brenna"].hp, table["Goblin 2"].hp) == (9, 4)


@pytest.mark.parametrize(
    ("game", "option", "dice"), [("bx", {}, []), ("osric", False, []), ("bx", True, [1])]
)
def test_the_shot_is_always_flagged_but_risky_only_by_the_option(game, option, dice):
    table = brawl(game=game).holding("Ogre", "Brenna")
    options = {} if option == {} else {"risky_shots": option}
    rules = read_rules({"game": game, "grappling": "chgowiz", "options": options})
    assert read_rules(write_rules(rules)) == rules
    table.fight = replace(table.fight, rules=rules)
    assert "Ogre is in a grapple with Brenna." in offered(table, "attack", "Aramin", "Ogre", weapon=1).outlook
    table.do("attack", "Aramin", "Ogre", [*dice, 2], weapon=1)


def test_a_sword_needs_no_such_die():
    table = brawl().holding("Ogre", "Brenna")
    assert offered(table, "attack", "Aramin", "Ogre").outlook == ""
    table.do("attack", "Aramin", "Ogre", [2])
