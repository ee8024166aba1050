import json
from dataclasses import dataclass

import pytest

from grapple_rules import codec
from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.commands.combatants import Edit
from grapple_rules.commands.members import JoinParty
from grapple_rules.commands.wounds import Damage, Save
from grapple_rules.dice.sources import ScriptedDice
from grapple_rules.engine import Act, Command, Together, Untold, run
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import Sheet, Weapon
from grapple_rules.fight.state import Member
from grapple_rules.formats.stored_commands import read_command, write_command

from .table import Table, goblins, grab, ruleset

BOW = Weapon("Bow", ("1d6",), missile=True)
OWLBEAR = Sheet(5, size="L", damage=("1d8",) * 3, weapons=(BOW,), powers=grab("hug", (1, 2), "2d8"), morale=9)


def through_json(written):
    return json.loads(json.dumps(written))


def test_a_sheet_comes_back_as_it_was():
    assert codec.read(Sheet, through_json(codec.write(OWLBEAR))) == OWLBEAR


def test_a_figure_that_an_old_file_lacks_takes_its_default():
    assert codec.read(Sheet, {"ac": 7}) == Sheet(7)


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ([], "Expected an object in braces."),
        ({}, "“ac” is missing."),
        ({"ac": "7"}, "ac: Give a whole number"),
        ({"ac": True}, "ac: Give a whole number"),
        ({"ac": 7, "armed": 1}, "armed: Give true or false."),
        ({"ac": 7, "hit_die": "1"}, "Unknown key “hit_die”. Did you mean “hit_dice”?"),
        ({"ac": 7, "kind": "dragon"}, "kind: “dragon” is not known."),
        ({"ac": 7, "damage": "1d6"}, "damage: Give a list in square brackets."),
        ({"ac": 7, "damage": []}, "damage: Give from 1 to 100 attacks."),
        ({"ac": 7, "saves": "\0"}, "saves: Give some plain text."),
        ({"ac": 7, "rider": {"name": " "}}, "powers: item 1: name: Give some plain text."),
        ({"ac": 7, "weapons": [{"name": "Bow", "damage": ["d"]}]}, "weapons: item 1: damage: item 1: “d” is"),
    ],
)
def test_a_fault_is_named_with_its_place(written, message):
    with pytest.raises(BadInput) as refused:
        codec.read(Sheet, written)
    assert str(refused.value).startswith(message)


def test_what_could_not_be_read_back_is_not_saved():
    with pytest.raises(BadInput, match="hit_dice: Write hit dice like"):
        codec.checked(Sheet(7, hit_dice="lots"))


@pytest.mark.parametrize(
    "command",
    [
        Act("attack", (3, 4), 5, inputs={"charge": 1}),
        Damage((3,), "2d6", save=Save(1, negates=True)),
        ChangeRules(ruleset("bx", house={"common.bare_hands": "1d3"})),
        Edit(3, None, "Party", {"weapons": (BOW,), "powers": ()}, {"hp": 2}),
        Together((goblins(weapons=(BOW,)), JoinParty((Member(1, "Owlbear", 3, 9, False, OWLBEAR),)))),
    ],
)
def test_a_command_comes_back_as_it_was(command):
    assert read_command(through_json(write_command(command))) == command


def test_a_command_that_changes_the_fight_must_say_so():
    @dataclass(frozen=True)
    class Sneak(Command):
        def play(self, scene):
            scene.change(ended=True)

    with pytest.raises(Untold, match="Sneak changed the fight without a line in the log"):
        run(Table().fight, Sneak(), ScriptedDice())
