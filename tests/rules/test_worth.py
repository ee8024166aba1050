import pytest

from grapple_rules.games import BX, OSRIC
from grapple_rules.games.monster_xp import worth, worth_after_change


@pytest.mark.parametrize(
    ("hit_dice", "xp"),
    [("1/2", 5), ("1-1", 5), ("1", 10), ("1+1", 15), ("4+1", 125), ("10", 900), ("12", 1100), ("30", 2500)],
)
def test_a_basic_monster_is_worth_so_much_for_its_hit_dice(hit_dice, xp):
    assert worth(BX, hit_dice) == xp


@pytest.mark.parametrize(
    ("hit_dice", "base", "for_hit_points"),
    [("1/2", 5, 2), ("1-1", 10, 4), ("1+1", 30, 6), ("2", 30, 9), ("4+1", 110, 76), ("30", 5000, 4725)],
)
def test_an_advanced_monster_is_also_worth_its_average_hit_points(hit_dice, base, for_hit_points):
    assert worth(OSRIC, hit_dice) == base + for_hit_points


def test_a_bigger_ghoul_keeps_its_bonus_for_paralysis():
    assert worth_after_change(BX, 25, "2", "4") == 75 + 5
