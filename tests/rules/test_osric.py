from fractions import Fraction

from .table import GOBLINS, Table, aramin, goblins, ogre


def osric(*arrivals, **details):
    return Table(*arrivals, grappling="osric", **details)


def test_each_attacker_rolls_their_own_grapple_with_nothing_for_numbers_or_size():
    table = osric()
    table.do("grapple", GOBLINS[:3], "Aramin", [17, 2, 16, 20, 1])
    assert table.rolls == [(17, 17, True), (16, 17, False), (20, 17, True)]
    assert (table.holders("Aramin"), table["Aramin"].hp) == (["Goblin 1", "Goblin 3"], 19)


def test_overbearing_knocks_down_and_helps_the_next_charger():
    table = osric()
    table.do("overbear", GOBLINS[:2], "Aramin", [15, 1, 10])
    assert table.rolls == [(17, 17, True), (16, 17, False)]
    assert table.status("Aramin") == {"prone"}
    assert table.refusal("overbear", "Aramin", "Goblin 3") == "Aramin is prone, and cannot charge."


def test_escape_sets_might_against_the_strongest_holder_and_two_for_each_other():
    fighter = aramin(character_class="fighter", level=3)
    table = osric(goblins(), ogre(), fighter).holding(["Goblin 1", "Ogre", "Goblin 2"], "Aramin")
    table.do("break_free", "Aramin", dice=[15], modifier=5)
    own, theirs = 5 + 3 + 3, 10 + 4 + 2 * 2
    assert table.rolls == [(15, 50 + 5 * (own - theirs), True)]


def test_the_dm_may_give_another_chance():
    table = osric().holding("Goblin 1", "Aramin")
    table.do("break_free", "Aramin", dice=[31], chance=30)
    assert table.last.checks[0].check.chance == Fraction(3, 10)
    assert table.status("Aramin") == {"held"}
