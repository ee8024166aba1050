import pytest

from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import BX, OSRIC


def worth(game, hit_dice):
    return game.worth(Sheet(ac=9, hit_dice=hit_dice))


@pytest.mark.parametrize(
    ("hit_dice", "xp"),
    [("1/2", 5), ("1-1", 5), ("1", 10), ("1+1", 15), ("4+1", 125), ("10", 900), ("12", 1100), ("21", 2500)],
)
def test_a_basic_monster_is_worth_so_much_for_its_hit_dice(hit_dice, xp):
    assert worth(BX, hit_dice) == xp


@pytest.mark.parametrize(
    ("hit_dice", "base", "for_hit_points"),
    [("1/2", 5, 2), ("1-1", 10, 4), ("1+1", 30, 6), ("2", 30, 9), ("4+1", 110, 76), ("30", 5000, 4725)],
)
def test_an_advanced_monster_is_also_worth_its_average_hit_points(hit_dice, base, for_hit_points):
    assert worth(OSRIC, hit_dice) == base + for_hit_points


@pytest.mark.parametrize(
    ("game", "hit_dice", "xp"),
    [
        (BX, "6+3*", 350 + 300),
        (BX, "1/2*", 5 + 1),
        (BX, "7+2**", 450 + 2 * 400),
        (BX, "23*", 2500 + 2000 + 2 * (250 + 250)),
        (OSRIC, "2**", 30 + 2 * 10 + 9),
    ],
)
def test_each_asterisk_adds_the_bonus_for_a_special_ability(game, hit_dice, xp):
    assert worth(game, hit_dice) == xp


@pytest.mark.parametrize(("level", "xp"), [(0, 5), (3, 35)])
def test_a_level_counts_as_a_hit_die(level, xp):
    assert BX.worth(Sheet(ac=9, character_class="thief", level=level)) == xp


def test_a_typed_figure_stands_even_if_it_is_nothing():
    assert BX.worth(Sheet(ac=9, hit_dice="6", xp=0)) == 0
