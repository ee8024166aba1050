"""How the log puts missiles, effects and their times."""

import pytest

from grapple_rules.commands.powers import Suffer, read_suffering
from grapple_rules.fight.sheet import Weapon
from grapple_rules.powers import read_power
from grapple_rules.powers.conditions import time_left

from .table import Table, aramin, goblins, ogre


def suffer(table, line, *dice):
    table.play(Suffer(table.keys("Ogre"), read_suffering(line)), *dice)
    return table.told[-1]


@pytest.mark.parametrize(("name", "verb"), [("Long bow", "shoots"), ("Javelin", "hits"), ("Oil", "hits")])
def test_only_what_is_shot_shoots(name, verb):
    table = Table(ogre(), aramin(weapons=(Weapon(name, ("1d6",), missile=True),)))
    table.do("attack", "Aramin", "Ogre", [20, 3], weapon=1)
    assert table.told == [f"Aramin {verb} Ogre for 3 damage."]


def test_a_condition_with_no_word_goes_by_its_power():
    oil = read_power("Burning oil: on a hit, 1d8 fire a round for 2 rounds")
    table = Table(ogre(), aramin(powers=(oil,)))
    table.do("attack", "Aramin", "Ogre", [20, 3])
    assert table.told[-1] == "Ogre suffers from burning oil for 2 rounds."


def test_what_the_dm_inflicts_is_told_by_what_it_does():
    table = Table(ogre(tags=("undead",)), aramin())
    assert suffer(table, "asleep") == "Nothing happens to Ogre: undead."
    assert suffer(table, "1d6 acid a round for 3 rounds") == "Ogre suffers from ongoing acid for 3 rounds."
    assert suffer(table, "+1 to hit") == "Ogre gains a boon."
    suffer(table, "save vs spells at -2 or die", 20)
    assert table.last.lines[0].working.startswith("20 − 2 DM’s modifier = 18")


@pytest.mark.parametrize(
    ("game", "time", "logged", "badge"),
    [
        ("osric", "25 rounds", "2½ turns", "2½ more turns"),
        ("osric", "22 rounds", "2 turns", "2 more turns"),
        ("osric", "2 turns", "2 turns", "2 more turns"),
        ("osric", "15 rounds", "15 rounds", "14 more rounds"),
        ("osric", "1 turn", "10 rounds", "9 more rounds"),
        ("bx", "25 rounds", "25 rounds", "24 more rounds"),
        ("bx", "1 turn", "1 turn", "1 more turn"),
        ("bx", "2 turns", "2 turns", "2 more turns"),
    ],
)
def test_the_log_and_the_badge_use_one_unit(game, time, logged, badge):
    table = Table(ogre(), aramin(), game=game)
    assert suffer(table, f"asleep {time}") == f"Ogre is asleep for {logged}."
    assert time_left(table.fight, table.fight.conditions[0]) == badge


def test_the_number_affected_is_given_once():
    table = Table(goblins(hit_dice="1"), aramin(spells=("Sleep",)), game="bx")
    table.do("cast", "Aramin", ["Goblin 1", "Goblin 2"], [4, 5, 1, 1, 1, 1])
    counted = table.last.lines[1]
    assert (counted.text, counted.working) == ("Hit dice affected, on 2d8: 4 + 5 = 9.", "")
