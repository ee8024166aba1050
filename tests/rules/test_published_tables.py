"""Every row of every table, against the reference data. The games' own tests stand without it."""

import json

import pytest

from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import BX, LABYRINTH_LORD, OSRIC, band
from grapple_rules.games.saves import saves_of

from ..rosters.reference import reference

LEVELS = range(1, 37)


@pytest.fixture
def published():
    return json.loads(reference("game-tables.json"))


def at(bands, level):
    return band({int(first): row for first, row in bands.items()}, level)


def by_class(table):
    return {name: bands for name, bands in table.items() if name != "source" and "monster" not in name}


def character(name, level):
    return Sheet(9, character_class=name, level=level)


def monster(hit_dice):
    return Sheet(9, hit_dice=str(hit_dice))


@pytest.mark.parametrize(
    ("game", "table"), [(OSRIC, "osric2_thac0"), (BX, "bx_thac0"), (LABYRINTH_LORD, "ll_thac0")]
)
def test_characters_attack_tables(published, game, table):
    for name, bands in by_class(published[table]).items():
        if name == "halfling":
            levels = range(1, 9)  # beyond a class's last level, we go on as for a fighter
        elif name in ("dwarf", "elf"):
            levels = range(1, 13)
        else:
            levels = LEVELS
        for level in levels:
            assert game.thac0(character(name, level)) == at(bands, level), (name, level)


def test_the_normal_humans_attacks(published):
    assert BX.thac0(character("fighter", 0)) == published["bx_monster_thac0"]["normal_human"]
    assert OSRIC.thac0(character("fighter", 0)) == published["osric2_thac0"]["fighter"]["0"]


def test_bx_monsters_attacks(published):
    bands = published["bx_monster_thac0"]["over_hd"]
    for dice in LEVELS:
        assert BX.thac0(monster(dice)) == at(bands, dice - 1)
        assert BX.thac0(monster(f"{dice}+1")) == at(bands, dice)


def test_osric_monsters_attack_as_fighters(published):
    for hit_dice, level in published["osric2_monster_level"]["level"].items():
        sheet = monster(hit_dice.replace("under 1-1", "1/2"))
        assert OSRIC.thac0(sheet) == at(published["osric2_thac0"]["fighter"], level), hit_dice


@pytest.mark.parametrize(
    ("game", "table"), [(OSRIC, "osric3_saves"), (BX, "bx_saves"), (LABYRINTH_LORD, "ll_saves")]
)
def test_characters_saves(published, game, table):
    for name, bands in by_class(published[table]).items():
        levels = [0, *LEVELS] if "0" in bands else LEVELS
        for level in levels:
            assert list(saves_of(game, character(name, level))) == at(bands, level), (name, level)


def test_osric_monsters_saves(published):
    for dice in (0, *LEVELS):
        assert list(saves_of(OSRIC, monster(dice))) == at(published["osric3_saves"]["monster"], dice)


def test_strength(published):
    for score in range(3, 19):
        bonus = at(published["bx_strength"]["bonus"], score)
        assert BX.strength(Sheet(9, strength=str(score))) == (bonus, bonus)
    bands = published["osric3_strength"]["hit_damage"]
    assert len(OSRIC.strength_bonuses) == len(bands)
    for score, bonuses in bands.items():
        assert list(OSRIC.strength(Sheet(9, strength=score))) == bonuses, score


def test_extra_attacks(published):
    for name, (three_in_two, two) in published["osric3_extra_attacks"]["three_in_two_then_two"].items():
        for level in LEVELS:
            attacks = [
                OSRIC.melee_attacks(character(name, level), number, sweeping=False) for number in (1, 2)
            ]
            assert sum(attacks) == at({1: 2, three_in_two: 3, two: 4}, level), (name, level)


def test_base_experience(published):
    for hit_dice, xp in published["bx_xp"]["base"].items():
        assert BX.worth(monster(hit_dice.replace("+", "+1"))) == xp, hit_dice


def test_the_bonus_for_each_asterisk():
    for row in json.loads(reference("ose-combat-tables.json"))["xp_awards"]:
        hit_dice = row["label"].replace("Less than 1", "1/2").partition("–")[0].replace("+", "+1")
        assert BX.worth(monster(f"{hit_dice}**")) == row["base"] + 2 * row["bonus"], hit_dice


def test_osrics_experience(published):
    _, *rows = published["osric3_xp"]["base_special_exceptional_per_hp"].values()
    for dice, (base, special, _, for_a_point) in enumerate(rows, 1):
        assert OSRIC.worth(monster(f"{dice}*")) == base + special + round(for_a_point * 4.5 * dice), dice
