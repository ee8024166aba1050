import pytest

from grapple_rules.advice.rules_card import card
from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.commands.conditions import DeclareSpell

from .table import GOBLINS, Table, aramin, creature, goblins, grab, ogre, ruleset


def guy(*arrivals, **details):
    return Table(*arrivals, grappling="result_table", **details)


@pytest.mark.parametrize(
    ("dice", "status"),
    [
        ([1], "loses_action"),
        ([2, 1], "cannot_move"),
        ([3, 1], "half_move"),
        ([4, 1], "only_grappler"),
        ([5, 1], "attack_penalty"),
        ([6, 1], "cannot_attack"),
        ([7, 3], "prone"),
        ([8, 1], "pinned"),
    ],
)
def test_each_row_of_the_table(dice, status):
    table = guy()
    table.do("grapple", GOBLINS, "Aramin", [17, *dice])
    assert table.rolls == [(17, 17, True)]
    assert (table.status("Aramin"), table.fight.holds) == ({status}, ())


@pytest.mark.parametrize(("has_acted", "rounds_seen"), [(False, 2), (True, 3)])
def test_an_effect_covers_the_targets_next_turns(has_acted, rounds_seen):
    table = guy()
    if has_acted:
        table.do("attack", "Aramin", "Goblin 2", [1])
    table.do("grapple", "Goblin 1", "Aramin", [17, 2, 2])
    while table.status("Aramin"):
        table.round()
    assert table.fight.round == rounds_seen + 1


def test_a_lost_action_ends_with_the_round_even_for_someone_who_had_acted():
    table = guy()
    table.do("attack", "Aramin", "Goblin 2", [1])
    table.do("grapple", "Goblin 1", "Aramin", [17, 1])
    table.round()
    assert table.status("Aramin") == set()


def test_two_penalties_run_side_by_side_and_do_not_add_up():
    table = guy()
    table.do("grapple", "Goblin 1", "Aramin", [17, 5, 2])
    table.do("grapple", "Goblin 2", "Aramin", [17, 5, 1])
    table.do("grapple", "Aramin", "Goblin 1", [10])
    assert table.rolls == [(8, 11, False)]


def test_under_two_grapplers_either_may_be_attacked():
    table = guy()
    for goblin in GOBLINS[:2]:
        table.do("grapple", goblin, "Aramin", [17, 4, 2])
    assert table.refusal("grapple", "Aramin", "Goblin 3") == "Aramin may fight only the grappler."
    table.do("attack", "Aramin", "Goblin 2", [1])


def test_the_pinned_are_easier_to_hit_and_can_neither_fight_nor_stand():
    table = guy(goblins(), aramin())
    table.set("Aramin", prone=True)
    table.do("grapple", "Goblin 1", "Aramin", [13, 8, 1])
    assert (
        table.refusal("attack", "Aramin", "Goblin 1")
        == table.refusal("stand", "Aramin")
        == "Aramin is pinned."
    )


@pytest.mark.parametrize("how", ["lets go", "goes down"])
def test_an_effect_ends_early_with_its_source(how):
    table = guy()
    table.do("grapple", GOBLINS[:2], "Aramin", [17, 6, 2])
    assert table.refusal("release", "Goblin 2") == "Goblin 2 is holding nobody."
    table.do("release", "Goblin 1") if how == "lets go" else table.damage("Goblin 1", 9)
    assert table.status("Aramin") == set()


def test_size_and_the_dms_modifier_move_the_roll_as_far_as_the_end_rows():
    table = guy(goblins(), ogre(), aramin(), options=["size_shift"])
    table.do("grapple", "Ogre", "Aramin", [17, 6, 1], table_modifier=4)
    table.do("grapple", "Aramin", "Ogre", [17, 3], table_modifier=-4, anyway=True)
    assert (table.status("Aramin"), table.status("Ogre")) == ({"pinned"}, {"loses_action"})


def test_a_house_row_may_have_several_effects_a_duration_and_damage():
    rows = [
        {"roll": "2-6", "words": "slips {away}"},
        {
            "roll": "7-12",
            "words": "a headlock",
            "effects": ["prone", "cannot_move"],
            "rounds": "2",
            "damage": "1d4",
        },
    ]
    table = guy(house={"result_table.table": {"dice": "2d6", "rows": rows}})
    table.do("grapple", "Goblin 1", "Aramin", [17, 1, 1])
    assert table.told == ["Goblin 1 grapples Aramin: slips {away}."]
    table.do("grapple", "Goblin 2", "Aramin", [17, 3, 4, 3])
    assert table.told == ["Goblin 2 grapples Aramin: a headlock, for 2 rounds, with 3 damage."]
    assert (table.status("Aramin"), table["Aramin"].hp) == ({"prone", "cannot_move"}, 17)


def one_row(**row):
    table = {"dice": "1d2", "rows": [{"roll": "1-2", "words": "this", **row}]}
    return Table(grappling="result_table", house={"result_table.table": table})


def test_no_action_lasts_for_the_rounds_that_its_row_gives():
    table = one_row(effects=["loses_action"], rounds="2")
    table.do("grapple", "Goblin 1", "Aramin", [20, 1])
    table.round()
    assert table.refusal("attack", "Aramin", "Goblin 1") == "Aramin has no action."
    table.round()
    assert table.status("Aramin") == set()


def test_the_prone_stay_down_for_the_rounds_that_their_row_gives():
    table = one_row(effects=["prone"], rounds="2")
    table.do("grapple", "Goblin 1", "Aramin", [20, 1])
    table.round()
    assert table.refusal("stand", "Aramin") == "Aramin is kept down."
    table.round()
    table.do("stand", "Aramin")
    assert table.status("Aramin") == set()


@pytest.mark.parametrize(("row", "status"), [({}, "casting"), ({"damage": "1"}, "spoiled")])
def test_a_row_that_does_nothing_spoils_no_spell(row, status):
    table = one_row(**row)
    table.play(DeclareSpell(table.keys("Aramin"), "Sleep"))
    table.do("grapple", "Goblin 1", "Aramin", [20, 1])
    assert table.status("Aramin") == {status}


def test_changing_to_the_table_ends_wrestlers_holds_even_beside_a_monsters():
    table = Table(goblins(), creature("Python", "Goblins", powers=grab("coils", holds=True)), aramin())
    table.do("attack", "Python", "Aramin", [20, 1])
    table.do("grapple", "Goblin 1", "Aramin", [20, 1])
    table.play(ChangeRules(ruleset(grappling="result_table")))
    assert table.holders("Aramin") == ["Python"]


BOILED = {
    "result_table.attack_roll": "never",
    "result_table.helper_bonus": 0,
    "result_table.grapplers": 4,
    "result_table.rounds": 3,
    "result_table.table": {
        "dice": "d20",
        "rows": [
            {"roll": "1-10", "words": "free"},
            {"roll": "11-20", "words": "pinned", "effects": ["pinned"], "rounds": "3"},
        ],
    },
}


def wrestling(face):
    table = Table(grappling="result_table", house=BOILED)
    table.do("grapple", GOBLINS, "Aramin", [face])
    return table


def test_a_group_too_small_for_the_houses_table_plays_by_the_book():
    table = Table(grappling="result_table", house=BOILED)
    table.do("grapple", GOBLINS[:3], "Aramin", [17, 3, 2])
    assert table.told == ["Three goblins grapple Aramin: half movement, for 2 rounds."]
    assert table.status("Goblin 1") == set()


def test_a_groups_effect_lasts_until_the_last_of_them_is_down():
    table = wrestling(20)
    table.damage(GOBLINS[:3], 9)
    assert table.status("Aramin") == {"pinned"}
    table.damage("Goblin 4", 9)
    assert table.status("Aramin") == set()


@pytest.mark.parametrize("face", [1, 20])
def test_nobody_goes_on_wrestling_the_dead(face):
    table = wrestling(face)
    assert table.status("Goblin 2") == {"wrestling"}
    table.damage("Aramin", 40)
    assert table.status("Goblin 2") == set()


def test_one_who_lets_go_stops_wrestling_and_the_rest_hold_on():
    table = wrestling(20)
    table.do("release", "Goblin 1")
    assert [table.status(who) for who in (*GOBLINS[:2], "Aramin")] == [set(), {"wrestling"}, {"pinned"}]


@pytest.mark.parametrize(
    "by_the_book", ["stays free to act", "and on a hit rolls", "if the grappler lets go"]
)
def test_the_card_of_a_groups_table_drops_what_is_no_longer_true(by_the_book):
    def grappling(house):
        sections = card(ruleset(grappling="result_table", house=house)).grappling.values()
        return "".join(text for section in sections for said in section for text, _ in said.parts)

    assert by_the_book in grappling(None)
    assert by_the_book not in grappling(BOILED)


def test_the_card_of_a_groups_table_shows_the_books_too():
    charts = card(ruleset(grappling="result_table", house=BOILED)).charts
    assert [chart.dice for chart in charts] == ["1d20", "1d8"]
