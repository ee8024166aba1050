import pytest

from grapple_rules.commands.morale import GiveUp
from grapple_rules.commands.wounds import Heal
from grapple_rules.variants import VARIANTS

from .table import Table, aramin, brenna, grab, ogre

HUG = grab("hug", parts=(1, 2), damage="2d8")
COILS = grab("coils", damage="2d4", holds=True, each_round="2d4")


def test_a_pinned_foe_is_tied_up_and_is_then_only_bound():
    table = Table().holding("Aramin", "Goblin 1")
    assert table.refusal("bind", "Aramin", "Goblin 1") == "Goblin 1 is not pinned, helpless or surrendered."
    table.do("pin", "Aramin", "Goblin 1", [20])
    table.do("bind", "Brenna", "Goblin 1")
    assert (table.status("Goblin 1"), table.fight.holds) == ({"bound"}, ())
    assert table.refusal("attack", "Goblin 1", "Aramin") == "Goblin 1 is bound."
    table.do("untie", "Goblin 2", "Goblin 1")
    assert table.status("Goblin 1") == set()


@pytest.mark.parametrize("variant", ["osric", "trollsmyth"])
def test_a_hold_is_enough_where_there_is_no_pin(variant):
    table = Table(grappling=variant).holding("Aramin", "Goblin 1")
    table.do("bind", "Aramin", "Goblin 1")
    assert table.status("Goblin 1") == {"bound"}


def test_a_pin_from_the_result_table_is_enough():
    table = Table(grappling="result_table")
    table.do("grapple", "Aramin", "Goblin 1", [20, 8, 2])
    table.do("bind", "Brenna", "Goblin 1")
    assert table.status("Goblin 1") == {"bound"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_surrendered_can_be_bound_in_every_variant(variant):
    table = Table(grappling=variant)
    table.play(GiveUp(table.keys("Goblin 1"), "surrendered"))
    table.do("bind", "Aramin", "Goblin 1")
    assert table.status("Goblin 1") == {"bound"}


@pytest.mark.parametrize(("dice", "hp"), [([15, 1, 15, 1, 2, 4, 4], 10), ([15, 1, 2, 15, 1], 18)])
def test_an_owlbear_hugs_only_when_both_claws_hit(dice, hp):
    table = Table(ogre(damage=("1d8",) * 3, powers=HUG), aramin())
    table.do("attack", "Ogre", "Aramin", dice)
    assert table["Aramin"].hp == hp


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_python_squeezes_once_a_round_whether_or_not_the_dm_says_so(variant):
    table = Table(ogre(powers=COILS, height="1 ft"), aramin(hp=40), grappling=variant)
    table.do("attack", "Ogre", "Aramin", [15, 1, 1, 1])
    table.round()
    assert (table.status("Aramin"), table["Aramin"].hp) == ({"held"}, 37)
    table.do("squeeze", "Ogre", dice=[2, 2])
    table.round()
    table.round(3, 3, 5, 2)
    assert table["Aramin"].hp == 27


def test_the_rider_says_who_may_still_attack():
    for allowed in (False, True):
        coils = grab("coils", holds=True, holder_attacks=allowed, victim_attacks=allowed)
        table = Table(ogre(powers=coils), aramin(), brenna())
        table.do("attack", "Ogre", "Aramin", [15, 1])
        table.round()
        if allowed:
            table.do("attack", "Ogre", "Brenna", [1])
            table.do("attack", "Aramin", "Ogre", [2])
            assert table.rolls == [(4, 13, False)]
        else:
            assert table.refusal("attack", "Ogre", "Brenna") == "Ogre is holding Aramin."
            assert table.refusal("attack", "Aramin", "Ogre") == "Aramin is held."


def test_where_a_variant_has_no_escape_it_goes_by_relative_strength():
    table = Table(ogre(powers=COILS), aramin(), grappling="result_table")
    table.do("attack", "Ogre", "Aramin", [15, 1, 1, 1])
    table.do("break_free", "Aramin", dice=[25])
    assert (table.rolls, table.fight.holds) == ([(25, 25, True)], ())


def test_someone_knocked_out_can_be_tied_up_and_wakes_still_bound():
    table = Table()
    table.do("attack", "Aramin", "Goblin 1", [15, 8], subdual=1)
    table.do("bind", "Brenna", "Goblin 1")
    table.play(Heal(table.keys("Goblin 1"), "9"))
    assert table.status("Goblin 1") == {"bound"}


def test_a_subduing_hug_does_not_kill():
    table = Table(ogre(powers=grab("hug", damage="30")), aramin())
    table.do("attack", "Ogre", "Aramin", [15, 1], subdual=1)
    assert table["Aramin"].fate == "knocked_out"
