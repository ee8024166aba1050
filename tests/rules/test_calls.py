"""What the die box takes. Aramin, held by four, needs 11 at +2 Strength, +2 size and −8."""

import pytest

from grapple_rules.dice.sources import NeedsRoll, TableDice
from grapple_rules.engine import run
from grapple_rules.errors import BadInput

from .table import GOBLINS, Table, aramin, goblins


def call(table, command, line, **reading):
    calls = table.calls(command, line, **reading)
    table.last = run(table.fight, command, TableDice(calls.attack_rolls, calls))
    calls.check_all_used()
    table.fight = table.last.fight


@pytest.mark.parametrize(
    ("line", "reading", "total", "success"),
    [
        ("14", {}, 10, False),
        ("t16", {}, 10, False),
        ("total 17", {}, 11, True),
        ("16", {"meaning": "total"}, 10, False),
        ("=10", {}, 10, False),
        ("I hit AC 2", {}, 10, False),
        ("ac1", {}, 11, True),
        ("-1", {"meaning": "ac"}, 13, True),
        ("AC 18", {"ascending": True}, 10, False),
        ("hit", {}, None, True),
        ("M", {}, None, False),
    ],
)
def test_every_way_of_calling_a_roll_counts_each_bonus_once(line, reading, total, success):
    table = Table().holding(GOBLINS, "Aramin")
    call(table, table.command("break_free", "Aramin"), line, **reading)
    assert table.rolls == [(total, 11, success)]


def test_a_called_twenty_is_not_a_natural_one():
    table = Table(goblins(ac=-5), aramin(), game="bx")
    call(table, table.command("attack", "Aramin", "Goblin 1", modifier=-1), "t20")
    assert table.rolls == [(19, 20, False)]


@pytest.mark.parametrize(("line", "hp"), [("15 3 4", 12), ("15 7", 12), ("hit t7", 13), ("15, =0", 20)])
def test_damage_is_faces_or_their_sum_or_a_finished_total(line, hp):
    table = Table(goblins(hp=20), aramin(damage=("2d6",)))
    call(table, table.command("attack", "Aramin", "Goblin 1"), line)
    assert table["Goblin 1"].hp == hp


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("21", "A d20 has no 21"),
        ("0", "A d20 has no 0"),
        ("1d", "Type the die’s face"),
        ("15 13", "2d6 cannot add up to 13"),
        ("15 1 7", "A d6 has no 7"),
        ("15 hit", "needs the dice as they fell"),
        ("15 ac 4", "not rolled against an AC"),
        ("2 6", "more dice than this action needs"),
    ],
)
def test_a_call_that_cannot_be_says_why(line, message):
    table = Table(goblins(), aramin(damage=("2d6",)))
    with pytest.raises(BadInput, match=message):
        call(table, table.command("attack", "Aramin", "Goblin 1"), line)


def test_rolling_one_die_asks_for_the_next_and_never_rolls_the_first_again():
    table = Table()
    command, first = table.command("attack", "Aramin", "Goblin 1", modifier=20), TableDice(roll="one")
    with pytest.raises(NeedsRoll, match="Damage"):
        run(table.fight, command, first)
    outcome = run(table.fight, command, TableDice(first.answers, roll="all"))
    assert [outcome.checks[0].answer] == list(first.answers.values())
