"""A bonus beside an attack is added where it is sure to belong, and is otherwise reported."""

from random import Random

import pytest

from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import BX
from tracker.importing.rosters import arrival

from .test_rooms import pasted

THAC0_OF_TWO_DICE = BX.thac0(Sheet(ac=6, hit_dice="2"))


def played(text):
    roster = pasted(text)
    sheet = Sheet(**arrival(roster.creatures[0], BX, "Foes", Random(1)).join.figures)
    return sheet, " ".join(roster.all_warnings)


@pytest.mark.parametrize(
    ("written", "damage", "to_hit"),
    [
        ("D 1d8, +1 to damage", "1d8+1", 0),
        ("D 1d8, +1 damage, ML 8", "1d8+1", 0),
        ("D 1d8 +1 damage", "1d8+1", 0),
        ("D 1-8 damage", "1d8", 0),
        ("D 1d8; +2 to hit; ML 8", "1d8", 2),
        ("D 1d8, -1 to hit", "1d8", -1),
        ("D 1d8, +1 to hit and damage", "1d8+1", 1),
        ("D 1d8 + 1 to hit and damage", "1d8+1", 1),
        ("D 1d8 (+1)", "1d8+1", 0),
        ("D 1-8 (+2 for strength)", "1d8+2", 0),
        ("D 1d8 (+2 to hit, +1 damage)", "1d8+1", 2),
        ("D 1d8 plus 1", "1d8+1", 0),
        ("D 1d8, Dmg bonus +1", "1d8+1", 0),
        ("D 1d8, MV 90', +1 to damage", "1d8+1", 0),
        ("D 1d8, SA +2 to hit", "1d8", 2),
        ("D 1d8, SD +1 to hit", "1d8", 0),
        ("D mace, +1 to hit and damage", "1d6+1", 1),
        ("D mace or club +2 to damage for strength", "1d6+2", 0),
        ("D spear or knife +1 damage from a strength of 16", "1d6+1", 0),
        ("Att 1 × sword (1d8, +1 to hit)", "1d8", 1),
        ("#AT 3, D 1d3/1d3/1d6, +1 to damage", "1d3+1/1d3+1/1d6+1", 0),
    ],
)
def test_a_plain_bonus_is_added(written, damage, to_hit):
    sheet, warnings = played(f"Brute: AC 6, HD 2, {written}")
    assert ("/".join(sheet.damage), BX.thac0(sheet), warnings) == (damage, THAC0_OF_TWO_DICE - to_hit, "")
    assert sheet.attack_bonus == 0  # which would let it harm a wight


@pytest.mark.parametrize(
    ("written", "damage", "quoted"),
    [
        ("D 1d8, +2 to hit when charging", "1d8", "+2 to hit"),
        ("D 1d8; when charging, +2 to hit", "1d8", "+2 to hit"),
        ("D sword, +2 damage vs. elves", "1d8", "+2 damage"),
        ("D 1d8+1 (+1 to damage)", "1d8+1", "+1 to damage"),
        (f"THAC0 {THAC0_OF_TWO_DICE}, D 1d8, +2 to hit", "1d8", "+2 to hit"),
        ("D 1d8, Str 17, +1 to hit and damage", "1d8", "+1 to hit and damage"),
        ("Att sword (1d8) or bow (1d6, +1 to hit)", "1d8", "+1 to hit"),
        ("Att claw (1d3), bite (1d6, +1 to damage)", "1d3/1d6", "+1 to damage"),
        ("Att claw (1d3) or weapon (+3 damage)", "1d3", "+3 damage"),
        ("Att claw (1d3) or weapon +3 damage for strength", "1d3", "+3 damage for strength"),
        ("D sword or bow +1 damage for strength", "1d8", "+1 damage for strength"),
        ("Att sword +1 (1d8)", "1d8", "sword +1"),
        ("Atk +3 sword (1d8+1)", "1d8+1", "+3"),
        ("D 1d8, Special: -1 to hit in sunlight", "1d8", "-1 to hit"),
        ("D 1d8. He gets +1 to hit and damage.", "1d8", "+1 to hit and damage"),
    ],
)
def test_a_bonus_in_doubt_is_reported_and_not_added(written, damage, quoted):
    sheet, warnings = played(f"Brute: AC 6, HD 2, {written}")
    assert ("/".join(sheet.damage), BX.thac0(sheet)) == (damage, THAC0_OF_TWO_DICE)
    assert f"“{quoted}”" in warnings


@pytest.mark.parametrize("weapon", ["mace +1", "+1 mace", "1d6+1 (mace +1)"])
def test_a_magic_weapon_also_helps_to_hit(weapon):
    sheet, warnings = played(f"Curate: AC 2, C3, hp 14, D {weapon}")
    assert (sheet.damage, sheet.attack_bonus, warnings) == (("1d6+1",), 1, "")


def test_a_bonus_in_a_cell_is_added():
    sheet, warnings = played('Name,AC,HD,Damage\nBrute,6,2,"1d8, +1 to hit and damage"')
    assert (sheet.damage, BX.thac0(sheet), warnings) == (("1d8+1",), THAC0_OF_TWO_DICE - 1, "")


def test_a_bonus_in_a_room_with_no_block_is_reported():
    assert "“+2 to hit”" in played("Two ogres sleep here. They get +2 to hit.")[1]


@pytest.mark.parametrize(
    ("written", "damage", "to_hit"),
    [("by weapon +2 to damage from strength", 2, 0), ("weapon, +1 to hit and damage", 1, 1)],
)
def test_a_bonus_to_an_unnamed_weapon_is_kept(written, damage, to_hit):
    sheet, warnings = played(f"Brute: AC 6, HD 2, D {written}")
    assert (sheet.strength_damage, BX.thac0(sheet)) == (damage, THAC0_OF_TWO_DICE - to_hit)
    assert "No dice" in warnings
    assert "not added" not in warnings


@pytest.mark.parametrize("room", ["Brute: AC 6, HD 2, D 1d8.", "Two ogres sleep here."])
@pytest.mark.parametrize(
    ("sentence", "is_reported"),
    [
        ("They suffer -1 to hit in bright sunlight.", False),
        ("They are +2 to hit in the first round.", False),
        ("Ale gives them -2 to hit until noon.", False),
        ("Anyone who smells them is at -2 to hit.", False),
        ("Those bitten must save or fight at -1 to hit.", False),
        ("When the gong sounds, they rise and strike at +1 to hit.", True),
        ("They are so slow that attackers get +2 to hit.", False),
        ("They rush the characters at +1 to hit.", True),
        ("They fear the characters and are at -1 to hit.", True),
        ("They have +1 to damage with their mauls.", True),
    ],
)
def test_a_description_warns_only_of_a_bonus_that_may_be_a_standing_one(room, sentence, is_reported):
    sheet, warnings = played(f"{room} {sentence}")
    assert ("not added" in warnings) == is_reported
    assert (sheet.attack_bonus, sheet.strength_damage) == (0, None)
