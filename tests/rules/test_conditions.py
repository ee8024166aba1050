import pytest

from grapple_rules.advice.proposal import propose
from grapple_rules.commands.conditions import READY_MADE, Afflict, DeclareSpell, Lift, Recipe
from grapple_rules.commands.rounds import NextTurn
from grapple_rules.errors import Refusal

from .table import GOBLINS, Table

ASLEEP, PARALYSED, NETTED, BLESSED = READY_MADE


def test_sleepers_let_go_are_skipped_and_are_hit_without_a_roll():
    table = Table().holding(GOBLINS, "Aramin")
    table.play(Afflict(table.keys(GOBLINS), ASLEEP))
    assert table.told == ["Four goblins are asleep.", "Aramin is free."]
    table.round(6, 1)
    assert (table.acting, propose(table.fight).by) == (["Party"], table.keys("Aramin"))
    table.do("attack", "Aramin", "Goblin 1", [3])
    assert (table.rolls, table["Goblin 1"].hp) == ([], 0)


def test_a_condition_takes_a_key_that_nothing_has_had():
    table = Table()
    keys = [*table.fight.sides, *table.fight.combatants]
    for _ in range(2):
        table.play(Afflict(table.keys(["Aramin", "Brenna"]), Recipe("dazzled", rounds=1)))
        keys += [condition.key for condition in table.fight.conditions]
        table.round()
        table.round()
        assert table.fight.conditions == ()
    assert keys == list(range(1, 13))
    assert table.fight.next_key == 13


def test_a_condition_changes_to_hit_and_ac_and_does_not_stack_with_itself():
    table = Table()
    for _ in range(2):
        table.play(Afflict(table.keys("Aramin"), Recipe("warded", to_hit=1, ac=2)))
    assert table.do("attack", "Goblin 1", "Aramin", [2]).checks[0].check.needed == 19
    assert table.do("attack", "Aramin", "Goblin 1", [2]).checks[0].total == 5


@pytest.mark.parametrize("initiative", [None, (5, 2)])
def test_a_timed_condition_covers_so_many_turns_whenever_it_began(initiative):
    table = Table(initiative=initiative)
    table.play(Afflict(table.keys(["Aramin", "Brenna"]), BLESSED))
    while table.status("Aramin"):
        table.round()
    assert (table.fight.round, table.told[0]) == (7, "“blessed” ends for Aramin and Brenna.")


def test_an_untimed_condition_lasts_until_lifted():
    table = Table()
    table.play(Afflict(table.keys("Aramin"), NETTED))
    table.round()
    assert table.refusal("attack", "Aramin", "Goblin 1") == "Aramin is netted."
    table.play(Lift(table.keys("Aramin"), "named netted"))
    assert table.status("Aramin") == set()


def test_a_secret_condition_is_never_told_and_is_left_out_of_the_players_total():
    table = Table()
    table.play(Afflict(table.keys("Aramin"), Recipe("cursed", rounds=1, to_hit=-1, secret=True)))
    assert table.told_to_players == []
    assert table.do("attack", "Aramin", "Goblin 1", [2]).lines[0].public_working == "Rolled 2, total 4"
    table.round()
    assert table.told_to_players == ["Goblins go before Party."]


@pytest.mark.parametrize(("action", "dice"), [("attack", [20, 1]), ("grapple", [20, 1])])
def test_a_declared_spell_is_spoiled_by_a_wound_or_a_grab(action, dice):
    table = Table()
    table.play(DeclareSpell(table.keys("Brenna"), "Sleep"))
    table.do(action, "Goblin 1", "Brenna", dice)
    assert "Brenna loses the spell." in table.told
    assert table.refusal("cast", "Brenna") == "Brenna has lost the spell."
    table.round()
    assert "spoiled" not in table.status("Brenna")


def test_a_spell_declared_after_ones_turn_is_for_the_next_round():
    table = Table(initiative=(1, 6))
    table.play(NextTurn())
    table.play(DeclareSpell(table.keys("Brenna"), "Sleep"))
    table.round()
    table.do("cast", "Brenna")
    assert (table.told, table.status("Brenna")) == (["Brenna casts Sleep."], set())


def test_players_do_not_learn_a_monsters_spell():
    table = Table()
    table.play(DeclareSpell(table.keys("Goblin 1"), "Curse"))
    assert table.told_to_players == []
    table.do("cast", "Goblin 1")
    assert table.told_to_players == ["Goblin 1 casts a spell."]


def test_the_down_take_no_conditions():
    table = Table()
    table.damage("Goblin 1", 9)
    with pytest.raises(Refusal, match="still up"):
        table.play(Afflict(table.keys("Goblin 1"), PARALYSED))


def test_a_condition_costs_a_turn_even_when_the_last_one_went_unrecorded():
    table = Table()
    table.play(NextTurn())
    table.play(Afflict(table.keys("Goblin 1"), Recipe("dazed", rounds=1, stops_action=True)))
    table.round()
    assert table.refusal("attack", "Goblin 1", "Aramin") == "Goblin 1 is dazed."


def test_a_sleeper_slain_in_a_tied_round_has_no_parting_blow():
    table = Table(initiative=(3, 3))
    table.play(Afflict(table.keys("Goblin 1"), ASLEEP))
    table.damage("Goblin 1", 9)
    assert table.refusal("attack", "Goblin 1", "Aramin") == "Goblin 1 is down."


def test_a_sleeper_puts_up_no_contest():
    table = Table(grappling="hit_dice_pool")
    table.play(Afflict(table.keys("Aramin"), ASLEEP))
    table.do("grapple", "Goblin 1", "Aramin")
    assert "pinned" in table.status("Aramin")


def test_a_timed_sleep_on_an_untimed_one_ends_them_both():
    table = Table()
    table.play(Afflict(table.keys(["Goblin 1", "Goblin 2"]), Recipe("asleep", helpless=True)))
    table.play(Afflict(table.keys("Goblin 1"), Recipe("cursed")))
    table.play(Afflict(table.keys("Goblin 1"), Recipe("Asleep", rounds=1, helpless=True)))
    table.round()
    assert (table.status("Goblin 1"), table.status("Goblin 2")) == ({"cursed"}, {"asleep"})
