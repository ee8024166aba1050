import pytest

from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import GAMES, physique


@pytest.mark.parametrize(("height", "pounds"), [("6 ft", 175), ("4 ft", 52), ("9 ft", 591), ("2 in", 1)])
def test_weight_goes_by_the_cube_of_height(height, pounds):
    assert physique.weight(Sheet(ac=9, height=height)) == pounds


@pytest.mark.parametrize(
    ("game", "figures", "armour"),
    [
        ("osric", {"ac": 9}, "none"),
        ("osric", {"ac": 8}, "leather"),
        ("bx", {"ac": 8}, "none"),
        ("osric", {"ac": 5}, "mail"),
        ("osric", {"ac": 4}, "plate"),
        ("osric", {"ac": 4, "shield": 1, "dexterity": 3}, "leather"),
        ("osric", {"ac": 0, "natural_weapons": True}, "none"),
        ("osric", {"ac": 0, "natural_weapons": True, "armour": "mail"}, "mail"),
    ],
)
def test_armour_goes_by_its_own_points_of_ac(game, figures, armour):
    assert physique.armour(GAMES[game], Sheet(**figures)) == armour


def test_a_derived_strength_gives_no_bonus():
    ogre = Sheet(ac=5, size="L")
    assert (physique.strength(ogre), GAMES["osric"].strength(ogre)) == ((18, 0), (0, 0))
