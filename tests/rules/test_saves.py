import pytest

from grapple_rules.commands.wounds import Damage, Save
from grapple_rules.errors import BadInput
from grapple_rules.fight.powers import SAVE_KINDS
from grapple_rules.fight.sheet import Sheet
from grapple_rules.formats.stored_commands import read_command, write_command
from grapple_rules.games import BX, LABYRINTH_LORD, OSRIC
from grapple_rules.games.saves import SavesAs, read_saves, save_needed, saves_of

from .table import Table


@pytest.mark.parametrize(
    ("game", "details", "saves"),
    [
        (BX, {"hit_dice": "1-1"}, (14, 15, 16, 17, 18)),
        (BX, {"hit_dice": "3+1"}, (12, 13, 14, 15, 16)),
        (BX, {"hit_dice": "22"}, (2, 2, 2, 2, 2)),
        (BX, {"saves": "F4"}, (10, 11, 12, 13, 14)),
        (BX, {"saves": "MU 1"}, (13, 14, 13, 16, 15)),
        (BX, {"saves": "Druid 4"}, (11, 12, 14, 16, 15)),
        (BX, {"character_class": "dwarf", "level": 1}, (8, 9, 10, 13, 12)),
        (BX, {"saves": "D12 W13 P14 B15 S16 (2)"}, (12, 13, 14, 15, 16)),
        (LABYRINTH_LORD, {"character_class": "thief", "level": 1}, (14, 15, 13, 16, 14)),
        (LABYRINTH_LORD, {"saves": "F7"}, (8, 9, 10, 9, 12)),
        (LABYRINTH_LORD, {"saves": "NH"}, (14, 15, 16, 17, 18)),
        (OSRIC, {"saves": "17"}, (17,) * 5),
        (OSRIC, {"character_class": "dwarf", "level": 3}, (13, 15, 14, 16, 16)),
        (OSRIC, {"character_class": "paladin", "level": 1}, (12, 14, 13, 15, 15)),
        (OSRIC, {"character_class": "monk", "level": 3}, (13, 14, 12, 16, 15)),
        (OSRIC, {"character_class": "fighter", "level": 19}, (2, 4, 3, 3, 5)),
        (OSRIC, {"character_class": "fighter", "saves": "Druid 4"}, (9, 13, 12, 15, 14)),
    ],
)
def test_saves_are_typed_or_come_from_class_and_level(game, details, saves):
    assert saves_of(game, Sheet(9, **details)) == saves


@pytest.mark.parametrize(
    ("hit_dice", "death"), [("1/2", 16), ("1-1", 14), ("2", 14), ("2+1", 13), ("4+1", 11)]
)
def test_an_osric_monster_saves_by_its_hit_dice_with_a_plus_rounding_up(hit_dice, death):
    assert save_needed(OSRIC, Sheet(9, hit_dice=hit_dice, saves="F9"), "death") == death


@pytest.mark.parametrize(("game", "paralysis"), [(OSRIC, 1), (BX, 3), (LABYRINTH_LORD, 3)])
def test_each_kind_has_its_column(game, paralysis):
    sheet = Sheet(9, saves="1 2 3 4 5")
    needed = {kind: save_needed(game, sheet, kind) for kind in SAVE_KINDS}
    own_columns = {"death": 1, "wands": 2, "petrification": 3, "breath": 4, "spells": 5}
    assert needed == own_columns | {"poison": 1, "paralysis": paralysis}


@pytest.mark.parametrize(
    ("game", "face", "modifier", "saved"),
    [("osric", 1, 20, False), ("bx", 1, 20, True), ("osric", 20, -20, False)],
)
def test_only_osrics_natural_one_is_special(game, face, modifier, saved):
    table = Table(game=game)
    table.play(Damage(table.keys("Aramin"), "", save=Save("poison", modifier)), face)
    assert table.last.checks[0].success == saved


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Druid 4", "druid"),
        ("D4", "dwarf"),
        ("Monk 4", "monk"),
        ("M4", "magic-user"),
        ("Magic User: 4", "magic-user"),
        ("M-U 4", "magic-user"),
        ("Pal. 4", "paladin"),
    ],
)
def test_a_class_is_matched_by_its_whole_name_or_an_abbreviation(typed, name):
    assert read_saves(typed) == SavesAs(name, 4)


@pytest.mark.parametrize("typed", ["good", "12 13", "25 1 1 1 1", "Dragon 4", "Monster 3"])
def test_saves_that_make_no_sense_are_refused(typed):
    with pytest.raises(BadInput):
        read_saves(typed)


def stored_save(against):
    return read_command(write_command(Damage((3,), "")) | {"save": {"against": against}})


@pytest.mark.parametrize(
    ("against", "kind"), [(0, "death"), (2, "petrification"), ("paralysis", "paralysis")]
)
def test_a_stored_save_is_read_by_its_kind_or_its_column(against, kind):
    table = Table()
    table.play(stored_save(against), 20)
    assert table.told == [f"Goblin 1 saves against {kind}."]


@pytest.mark.parametrize("against", [5, -1, True, "fear", None, [0]])
def test_a_stored_save_against_anything_else_is_refused(against):
    with pytest.raises(BadInput, match="A save is against one of"):
        stored_save(against)
