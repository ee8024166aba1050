"""A line of dice that can be read in two ways is asked about, and each answer is taken as it stands."""

from contextlib import suppress
from random import Random

import pytest

from grapple_rules.dice.sources import NeedsRoll, TableDice
from grapple_rules.engine import run
from grapple_rules.errors import BadInput
from grapple_rules.play.ambiguous_dice import Unclear, check_one_reading

from .table import GOBLINS, Table, aramin, goblins

TWO_D6 = {"dice": "2d6", "rows": [{"roll": "2-12", "words": "held", "effects": [], "rounds": "1d4"}]}


def amounts(table, command, line):
    """What each roll but the attack rolls came to."""
    fight = table.fight
    calls = table.calls(command, line)
    dice = TableDice(calls.attack_rolls, calls)
    with suppress(NeedsRoll):
        run(fight, command, dice)
    calls.check_all_used()
    check_one_reading(fight, calls, lambda other: run(fight, command, TableDice(other.attack_rolls, other)))
    return [result.value for result in dice.results.values() if hasattr(result, "value")]


def each_way(table, command, line):
    with pytest.raises(Unclear) as asked:
        amounts(table, command, line)
    return {reading.line: amounts(table, command, reading.line) for reading in asked.value.readings}


def breaking_free():
    table = Table(goblins(), aramin(character_class="fighter", level=3), grappling="hit_dice_pool").holding(
        GOBLINS[:2], "Aramin"
    )
    return table, table.command("break_free", "Aramin")


def on_a_2d6_table():
    table = Table(grappling="result_table", house={"result_table.table": TWO_D6})
    return table, table.command("grapple", "Goblin 1", "Aramin")


def two_with_2d4():
    table = Table(goblins(damage=("2d4",)), aramin())
    return table, table.command("attack", GOBLINS[:2], "Aramin")


def test_a_contest_typed_on_one_line_could_begin_with_either_side():
    assert each_way(*breaking_free(), "6 5 4 1 2") == {
        "6 / 5 / 4 1 2": [6, 5, 7],
        "1 / 2 / 6 5 4": [1, 2, 15],
    }


def test_two_numbers_could_be_2d6_or_its_sum_and_then_the_rounds():
    assert each_way(*on_a_2d6_table(), "17 6 2") == {"17 / 8": [8], "17 / 6 / 2": [6, 2]}


def test_two_numbers_could_be_one_attackers_damage_or_both():
    assert each_way(*two_with_2d4(), "19 19 / 3 4") == {"19 19 / 7": [7], "19 19 / 3 / 4": [3, 4]}


@pytest.mark.parametrize(
    ("scene", "line", "rolled"),
    [
        (breaking_free, "4", [4]),
        (breaking_free, "1 / 2 / 15", [1, 2, 15]),
        (on_a_2d6_table, "17 8 2", [8, 2]),
        (on_a_2d6_table, "17 6 2 3", [8, 3]),
        (on_a_2d6_table, "17 1 2", [3]),
        (two_with_2d4, "19 2 / 3 4", [7]),
        (two_with_2d4, "19 19 / 3 4 2 2", [7, 4]),
    ],
)
def test_a_line_with_one_reading_is_not_asked_about(scene, line, rolled):
    assert amounts(*scene(), line) == rolled


def test_a_die_that_does_not_fit_says_whose_it_was_taken_for():
    with pytest.raises(BadInput, match="That die was for “Hit dice of Goblin 1”"):
        amounts(*breaking_free(), "15 1 2")


@pytest.mark.parametrize("scene", [breaking_free, on_a_2d6_table, two_with_2d4])
def test_any_line_is_played_or_refused_and_no_answer_is_asked_about_again(scene):
    table, command = scene()
    random = Random(7)
    usual = [*"1223344566/", "19", "19"]
    odd = ["0", "-3", "t17", "=4", "ac", "hit", "m", ",", "i hit", "٣", "²", "9" * 5000, "\0", "+", "d6"]
    asked_about = 0
    for _ in range(500):
        words = random.choices(usual if random.random() < 0.8 else usual + odd, k=random.randint(1, 6))
        try:
            amounts(table, command, random.choice(["", "19 ", "19 19 / "]) + " ".join(words))
        except Unclear as asked:
            asked_about += 1
            for reading in asked.readings:
                amounts(table, command, reading.line)
        except BadInput:
            pass
    assert asked_about


@pytest.mark.parametrize("word", ["1 ", "/", ", ", "hit ", "i hit ", "ac ", " ", "9"])
def test_a_huge_line_is_refused_without_stalling(word):
    with pytest.raises(BadInput):
        amounts(*two_with_2d4(), word * 50_000 + "x")
