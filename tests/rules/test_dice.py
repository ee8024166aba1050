import contextlib
from fractions import Fraction
from random import Random

import pytest

from grapple_rules.dice import read_dice, read_routine
from grapple_rules.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d6", "1d6"),
        ("d6", "1d6"),
        (" 2D4 + 1 ", "2d4+1"),
        ("1d2−1", "1d2-1"),
        ("d%", "1d100"),
        ("1d8+1d6+2", "1d8+1d6+2"),
        ("3", "3"),
        ("100d1000", "100d1000"),
    ],
)
def test_dice_are_read_as_people_write_them(typed, meant):
    assert str(read_dice(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    ["", "1d", "d", "0d6", "1d0", "101d6", "60d6+60d4", "1d1001", "1d6+", "1d6-1d4", "1-6", "1d6 2", "٣d6"],
)
def test_nonsense_and_too_many_dice_are_refused(typed):
    with pytest.raises(BadInput):
        read_dice(typed)


def test_a_routine_has_dice_for_each_part():
    assert read_routine("d3 / d3 / 1d6+1") == ("1d3", "1d3", "1d6+1")


def test_any_text_is_either_refused_or_reads_back_the_same():
    random, accepted = Random(1), 0
    for _ in range(5000):
        text = "".join(random.choices("0112369dd+-% x", k=random.randint(1, 7)))
        with contextlib.suppress(BadInput):
            dice = read_dice(text)
            accepted += 1
            assert dice.highest < 0 or read_dice(str(dice)) == dice
    assert accepted > 200


def test_two_dice_make_seven_one_time_in_six():
    assert read_dice("2d6+1").chances()[8] == Fraction(1, 6)


def test_the_chances_of_totals_agree_with_icepool():
    icepool = pytest.importorskip("icepool")
    theirs = 3 @ icepool.d6 + icepool.d(10) - 2
    assert read_dice("3d6+1d10-2").chances() == {total: theirs.probability(total) for total in theirs}


def test_a_routine_may_be_written_in_ranges():
    assert read_routine("1-3/2–8/2-5/1d6-1") == ("1d3", "2d4", "1d4+1", "1d6-1")
