from random import Random

import pytest

from grapple_rules.fight.sheet import Sheet, Weapon
from grapple_rules.games import BX, OSRIC
from grapple_rules.powers import read_power
from tracker.importing.rosters import Bestiary, arrival, read_text
from tracker.importing.rosters.deriving import morale_score


def arrive(text, game=BX):
    [creature] = read_text(text, Bestiary(game)).creatures
    return arrival(creature, game, "Foes", Random(1))


def test_what_was_read_is_not_called_derived():
    brutes = arrive("2 BRUTES: AC 5; HD 4+1; hp 19, 20; THAC0 14; D 1-10; SZ L (9' tall); XP 90")
    assert (brutes.join.name, brutes.join.side, brutes.join.hit_points) == ("Brute", "Foes", ("19", "20"))
    read = {"ac": 5, "hit_dice": "4+1", "thac0": 14, "damage": ("1d10",), "xp": 90}
    assert read.items() <= brutes.join.figures.items()
    assert Sheet(**brutes.join.figures).inches == 108
    assert brutes.derived == {}


def test_everything_else_is_derived_aloud():
    assert arrive("Snark: AC 5, HD 1-1", OSRIC).derived == {
        "thac0": "THAC0 20, from its hit dice in OSRIC.",
        "damage": "Damage 1d6, as none is given.",
        "size": "Medium, as no size is given.",
        "height": "Height 6′, as usual for its size.",
        "xp": "14 XP, from its hit dice alone.",
        "hp": "Hit points are rolled on 1d8-1.",
    }


@pytest.mark.parametrize(
    ("written", "basic", "advanced"),
    [("AC 6 [13]", 6, 6), ("AC 13 [6]", 6, 6), ("AC 14, Sv F1", 6, 6), ("AAC 14", 5, 6), ("AC 14", 5, 6)],
)
def test_armour_class_ends_up_descending(written, basic, advanced):
    assert [arrive(f"Orc: {written}, HD 1", game).join.figures["ac"] for game in (BX, OSRIC)] == [
        basic,
        advanced,
    ]


def test_an_attack_bonus_becomes_a_thac0_that_hits_the_same_creatures():
    assert arrive("Orc: AC 14, HD 1, AB +2, Sv F1").join.figures["thac0"] == 18
    assert arrive("Orc: AAC 14, HD 1, AB +2").join.figures["thac0"] == 17


def test_a_subclass_attacks_as_its_parent_and_strength_is_not_counted_twice():
    ranger = arrive("Ann: AC 4; Level 4 Ranger; hp 30; D 1d8+2; Str 18", OSRIC)
    assert ranger.derived["thac0"] == "THAC0 17, from its class and level in OSRIC."
    assert ranger.join.figures["character_class"] == "ranger"
    barbarian = arrive("Ulf: AC 4; Level 4 Barbarian; hp 30", OSRIC)
    assert barbarian.derived["character_class"] == "Attacks as a fighter."
    assert ranger.join.figures["strength_damage"] == 0


def test_hit_dice_come_from_hit_points_and_size_from_height():
    details = arrive("name,side,hp,height (cm)\nIdol,Temple,45,300").join.figures
    assert (details["hit_dice"], Sheet(**details).size_category, details["ac"]) == ("10", "L", 9)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("3 orcs: AC 6, HD 1, hp 4", ("4", "4", "4")),
        ("3 orcs: AC 6, HD 1, hp 4, 5", ("4", "5", "1d8")),
        ("1d6 orcs: AC 6, HD 1, hp 4, 5", ("4", "5")),
        ("2 kobolds", ("1d4", "1d4")),
    ],
)
def test_each_newcomer_has_hit_points(text, points):
    assert arrive(text).join.hit_points == points


def test_a_count_in_dice_is_rolled():
    goblins = arrive("2d4 goblins")
    assert goblins.derived["count"] == f"{len(goblins.join.hit_points)} of them, rolled on 2d4."


def test_morale_on_other_scales_holds_about_as_often_on_2d6():
    assert [morale_score(morale) for morale in (7, 12, 14, 20, 45, 60, 85, 125)] == [
        7,
        12,
        9,
        12,
        6,
        7,
        9,
        12,
    ]


def test_the_usual_routine_is_for_melee_and_the_others_are_weapons():
    details = arrive(
        "Scout: AC 7, HD 1, Att 2 × shortbow (1d6) or 1 × axe (1d8) or 1 × knife (1d4)"
    ).join.figures
    assert details["damage"] == ("1d8",)
    assert details["weapons"] == (Weapon("Shortbow", ("1d6", "1d6"), missile=True), Weapon("Knife", ("1d4",)))


def test_movement_saves_morale_and_xp_come_along():
    imps = arrive("2 imps: AC 5; HD 2; hp 8, 10; MV 6; Save F4; ML 60; SA stings; XP 30 + 2/hp")
    given = {"movement": "6", "saves": "F4", "special": "stings", "morale": 7, "xp": 48}
    assert given.items() <= imps.join.figures.items()
    assert {"morale", "xp"} <= imps.derived.keys()


def test_the_bestiary_brings_hugs_and_coils():
    owlbear, python = arrive("owlbear").join.figures, arrive("python").join.figures
    assert owlbear["powers"] == (read_power("Hug: on a hit with 1 and 2, 2d8"),)
    assert owlbear["natural_weapons"]
    assert python["powers"] == (read_power("Coils: on a hit, 2d4, holds, 2d4 a round"),)


def test_the_usual_weapon_keeps_its_name():
    orc = arrive("Orc: AC 6, HD 1, Att 1 × bow (1d6) or 1 × spear (1d6)")
    assert orc.join.figures["weapon_name"] == "spear"
