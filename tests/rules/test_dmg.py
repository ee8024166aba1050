"""The Dungeon Masters Guide. A man is 175 lb, 6 ft, Strength 12 and Dexterity 10 unless it says otherwise."""

from fractions import Fraction

import pytest

from grapple_rules import advice
from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.commands.ending import EndFight
from grapple_rules.commands.wounds import Heal
from grapple_rules.dice.rolls import Answer, added
from grapple_rules.engine import run
from grapple_rules.english import percent
from grapple_rules.lab.branching import branches
from grapple_rules.variants import hold_name

from .table import Table, creature, ruleset

FAILS = 100  # on the chance


def man(name, side, count=1, **details):
    return creature(name, side, count, **{"hp": 30, "ac": 5, "armed": False, "armour": "none"} | details)


def brawl(thug=None, wat=None, thugs=1, **rules):
    """A thug's chance is 60 to grapple and 65 to pummel, and he adds 22 to a grapple's result."""
    cast = man("Thug", "Goblins", thugs, **thug or {}), man("Wat", "Party", **wat or {})
    return Table(*cast, grappling="dmg", **rules)


def offer(table, action, by, target="Wat"):
    selection = advice.Selection(table.keys(by), table.keys(target))
    return next(made for made in advice.offers(table.fight, selection) if made.action.key == action)


def adjustment(action, thug, wat, **inputs):
    table = brawl(thug, wat | {"hp": 1})
    asked = []

    class Watching:
        def answer(self, request):
            asked.append(request)
            return Answer("faces", (1 if len(asked) == 1 else 100,))

    run(table.fight, table.command(action, "Thug", "Wat", **inputs), Watching())
    return added(asked[1].modifiers)


@pytest.mark.parametrize(
    ("action", "thug", "wat", "chance"),
    [
        ("pummel", {}, {}, 50 + 10 + 5),
        ("pummel", {"ac": -3, "strength": "18/76", "dexterity_score": 16}, {"ac": 2}, 20 + 16 + 3 + 3),
        ("pummel", {}, {"ac": -4}, 0),
        ("grapple", {"ac": -2}, {"armour": "leather"}, 0 + 10 + 10),
        ("grapple", {"ac": 3}, {"armour": "mail"}, 30 + 10 + 20),
        ("overbear", {"ac": 3}, {"armour": "plate"}, 30 + 10 + 30),
        ("overbear", {"ac": 10}, {}, 100),
    ],
)
def test_the_chance(action, thug, wat, chance):
    assert offer(brawl(thug, wat), action, "Thug").first_roll.needed == chance


def test_the_dms_modifier_adds_to_the_chance_and_not_to_the_fending():
    table = brawl(wat={"armed": True})
    table.do("grapple", "Thug", "Wat", [14, 66], modifier=5)
    assert table.rolls == [(14, 15, False), (66, 65, False)]


def test_every_percentage_is_itemised():
    table = brawl({"strength": "17"}, {"armour": "plate", "shield": 1})
    table.do("grapple", "Thug", "Wat", [40, 35])
    assert table.told == ["Thug grapples Wat: finger lock, for 3 temporary damage."]
    assert table.last.lines[0].working == (
        "40, needed 90 or under (50 own AC + 10 Dexterity + 30 target’s plate = 90); "
        "1d100: 35 + 10 Dexterity + 17 Strength − 10 target’s shield − 10 target’s plate = 42; "
        "damage 2, +1 Strength"
    )


STRONG = {"strength": "18/76", "dexterity_score": 17}
MIGHTY = {"strength": "19"}


@pytest.mark.parametrize(
    ("action", "thug", "wat", "total"),
    [
        ("pummel", STRONG, {}, 6 + 2 * 7),
        ("pummel", {}, STRONG | {"shield": 1, "armour": "plate"}, -6 - 10 - 40),
        ("pummel", {"weight": 900}, {"armour": "mail"}, -20),
        ("grapple", STRONG, {}, 17 + 18 + 7),
        ("grapple", {}, STRONG | {"armour": "mail"}, 22 - 6 - 6 - 7),
        ("grapple", {"weight": 200}, {"weight": 161, "height": "80 in"}, 22 + 5 - 5),
        ("grapple", {"weight": 200}, {"weight": 160, "height": "79 in"}, 22 + 10),
        ("overbear", MIGHTY, {"shield": 1, "armour": "plate"}, 18 + 2 * 10),
        ("overbear", {"size": "M", "height": "4 ft"}, STRONG, 12 - 70 - 15 - 6 - 4 - 14),
    ],
)
def test_the_adjustment(action, thug, wat, total):
    assert adjustment(action, thug, wat) == total


def test_a_rush_and_the_table_modifier_add_to_the_result():
    assert adjustment("overbear", {}, {}, rush=1, table_modifier=-50) == 12 + 15 - 50


def test_nobody_attacks_a_target_over_twice_their_height():
    assert offer(brawl({"height": "3 ft"}), "pummel", "Thug").refusal is None
    table = brawl({"height": "35 in"})
    for action in ("pummel", "grapple", "overbear"):
        assert table.refusal(action, "Thug", "Wat") == "Wat is more than twice as tall as Thug."


def test_fending_is_once_a_round_and_costs_no_action():
    table = brawl(wat={"armed": True}, thugs=3)
    table.do("grapple", ["Thug 1", "Thug 2"], "Wat", [15, FAILS])
    table.do("overbear", "Thug 3", "Wat", [FAILS])
    assert (table["Wat"].actions, table["Thug 1"].hp) == (1, 30)
    table.round()
    table.do("pummel", "Thug 1", "Wat", [15])
    assert table.told == ["Wat fends off Thug 1."]


@pytest.mark.parametrize("why", ["claws", "prone", "stunned", "held", "holding"])
def test_who_cannot_fend(why):
    table = brawl(wat={"armed": True, "natural_weapons": why == "claws"}, thugs=2)
    if why == "holding":
        table.arrange("Thug 2", "Wat")
    else:
        holders = ["Thug 2"] if why == "held" else []
        table.arrange("Wat", holders, prone=why == "prone", add_status="stunned" if why == "stunned" else "")
    assert offer(table, "grapple", "Thug 1").first_roll.sides == 100


def test_a_pummel_is_two_series_of_up_to_three_blows():
    table = brawl()
    table.do("pummel", "Thug", "Wat", [1, 10, 1, 50, 1, 90, 1, 50, FAILS])
    assert (table["Wat"].hp, table["Wat"].temporary) == (30 - 16, 16 - 4)


def test_a_stun_helps_the_second_series_and_makes_a_holder_let_go():
    table = brawl({"strength": "13"}, thugs=2).holding("Wat", "Thug 2")
    table.do("pummel", "Thug 1", "Wat", [1, 100, 85, 10])
    assert table.rolls[1] == (85, 85, True)
    assert (table["Wat"].hp, table.status("Wat"), table.holders("Thug 2")) == (30 - 10 - 2, {"stunned"}, [])


def test_half_an_overbearings_damage_is_real_and_the_prone_cannot_be_overborne():
    table = brawl(thugs=2)
    table.do("overbear", "Thug 1", "Wat", [1, 40, 1, 89])
    assert (table["Wat"].hp, table["Wat"].temporary, table.status("Wat")) == (25, 3, {"prone", "stunned"})
    assert table.refusal("overbear", "Thug 2", "Wat") == "Wat is prone."
    table.round()
    assert table.refusal("overbear", "Wat", "Thug 1") == "Wat is prone."


@pytest.mark.parametrize(("face", "lost"), [(1, 0), (20, 0), (40, 1)])
def test_strength_moves_only_damage_above_nothing_and_never_below_it(face, lost):
    table = brawl({"strength": "3", "dexterity_score": 3, "strength_damage": -1})
    table.do("grapple", "Thug", "Wat", [1, face])
    assert table["Wat"].hp == 30 - lost


def test_a_holder_rolls_only_the_result_and_keeps_the_better_hold():
    table = brawl()
    table.do("grapple", "Thug", "Wat", [1, 30])
    names = [hold_name(table.fight, table["Thug"])]
    for face in (1, 50, 1, 90):
        table.round()
        table.do("grapple", "Thug", "Wat", [face])
        names.append(hold_name(table.fight, table["Thug"]))
    assert names == ["finger lock", "finger lock", "headlock", "headlock", "headlock"]
    assert table.status("Wat") == {"held", "pinned", "stunned"}


def test_a_knee_gives_no_hold():
    table = brawl()
    table.do("grapple", "Thug", "Wat", [1, 74])
    assert (table.status("Wat"), table["Wat"].hp) == ({"stunned"}, 22)


def two_holds():
    """An arm lock, and then a headlock."""
    table = brawl(thugs=2)
    table.do("grapple", ["Thug 1", "Thug 2"], "Wat", [1, 1, 1, 50])
    return table


@pytest.mark.parametrize(
    ("face", "holders", "damage"),
    [(1, ["Thug 1", "Thug 2"], 1), (50, ["Thug 2"], 5), (70, [], 6), (74, [], 8)],
)
def test_a_counter_hurts_the_best_holder_and_ends_every_lower_hold(face, holders, damage):
    table = two_holds()
    table.do("break_free", "Wat", dice=[60, face])
    assert (table.holders("Wat"), table["Thug 1"].hp, table["Thug 2"].hp) == (holders, 30, 30 - damage)
    assert table.status("Thug 2") == ({"stunned"} if damage == 8 else set())


def test_the_pin_goes_with_the_hold_that_made_it():
    table = two_holds()
    assert table.refusal("attack", "Wat", "Thug 1") == "Wat is held."
    table.do("release", "Thug 2")
    assert table.status("Wat") == {"held"}


def test_the_helpless_need_no_chance_and_fare_worse():
    table = brawl(thugs=2).holding("Thug 2", "Wat", pinned=True)
    table.do("bind", "Thug 2", "Wat")
    table.do("pummel", "Thug 1", "Wat", [1, 31])
    assert (table.rolls, table["Wat"].hp) == ([], 30 - 2 - 6)


def knocked_out(**details):
    """At −1, with 5 to come back."""
    table = brawl(wat={"hp": 5} | details)
    table.do("pummel", "Thug", "Wat", [1, 70])
    return table


def test_the_knocked_out_recover_and_wake_prone_and_still_bound():
    table = knocked_out(kind="character")
    table.round()
    table.do("bind", "Thug", "Wat")
    assert (table["Wat"].hp, table.status("Wat")) == (0, {"down"})
    table.round()
    assert (table["Wat"].hp, table.status("Wat")) == (1, {"prone", "bound"})
    for _ in range(5):
        table.round()
    assert table["Wat"].hp == 4


@pytest.mark.parametrize(("damage", "hp_after_a_round", "dead"), [(3, -3, False), (4, -5, True)])
def test_the_knocked_out_can_be_hurt_past_recovering(damage, hp_after_a_round, dead):
    table = knocked_out()
    table.damage("Wat", damage)
    table.round()
    assert (table["Wat"].hp, table["Wat"].dead) == (hp_after_a_round, dead)


def test_a_sword_only_knocks_out_someone_whose_wounds_are_mostly_temporary():
    table = brawl(wat={"hp": 8})
    table.do("pummel", "Thug", "Wat", [1, 70, FAILS])
    table.damage("Wat", 4)
    assert table.told[-1] == "Wat is knocked out."


def test_temporary_damage_never_heals_past_whole_and_outlasts_a_change_of_rules():
    table = knocked_out()
    table.play(Heal(table.keys("Wat"), "4"))
    table.play(ChangeRules(ruleset()))
    for _ in range(4):
        table.round()
    assert (table["Wat"].hp, table["Wat"].temporary) == (5, 0)


def test_a_pin_by_hand_or_from_other_rules_is_a_headlock():
    table = Table().holding("Goblin 1", "Aramin", pinned=True)
    table.play(ChangeRules(ruleset(grappling="dmg")))
    assert (hold_name(table.fight, table["Goblin 1"]), table["Aramin"].pinned) == ("headlock", True)
    table.arrange("Aramin", "Goblin 1")
    assert (hold_name(table.fight, table["Goblin 1"]), table["Aramin"].pinned) == ("bear hug", False)


def test_the_tile_gives_the_overall_chance_of_a_hold():
    alone = offer(brawl(wat={"armed": True}), "grapple", "Thug")
    assert alone.odds == f"a hold: {percent(Fraction(14, 20) * Fraction(60, 100) * Fraction(73, 100))}"


def test_a_groups_chance_of_a_hold_is_what_the_engine_gives():
    table = brawl(wat={"armed": True}, thugs=2)
    made = offer(table, "grapple", ["Thug 1", "Thug 2"])
    exact = sum(chance for chance, after in branches(table.fight, made.command) if after.holds)
    assert made.odds == f"a hold: {percent(exact)}"


def test_the_party_shakes_off_temporary_damage_when_the_fight_ends_and_its_foes_stay_down():
    table = knocked_out()
    table.set("Thug", hp=-1, temporary=5, fate="knocked_out")
    table.play(EndFight())
    assert (table["Wat"].hp, table["Wat"].temporary, table["Thug"].hp) == (4, 0, -1)
