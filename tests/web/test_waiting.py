"""Any command can wait for a die, outlast a reload, and be overruled."""

import re

import pytest

from grapple_rules.commands.morale import CheckMorale
from grapple_rules.commands.rounds import NewRound
from grapple_rules.commands.set_holds import Arrange
from grapple_rules.commands.surprise import RollSurprise
from grapple_rules.commands.wounds import Damage, Heal, Save
from grapple_rules.errors import Refusal
from tracker import fights
from tracker.fights import cache, history

from ..rules.table import creature
from .dm import GOBLINS, text

GOBLIN, ARAMIN = 3, 1_000_001


def ask(dm, command):
    fights.perform(dm.encounter, command, fights.Throw())


@pytest.mark.parametrize(
    ("command", "prompt", "dice", "told"),
    [
        (NewRound(), "Initiative for Goblins", ["2", "5"], "Party goes first."),
        (RollSurprise(), "Surprise for Goblins", ["5", "1"], "Party is surprised for 1 segment."),
        (CheckMorale((GOBLIN,)), "Morale: Goblin 1", ["3"], "Goblin 1 stands firm."),
        (Damage((ARAMIN,), "2d6", save=Save(4)), "Saving throws: Aramin", ["3 4", "19"], "Aramin takes 3"),
        (creature("Orc", "Goblins", hp="1d8"), "Hit points: 1d8", ["6"], "Orc joins the fight."),
    ],
)
def test_a_command_waits_for_each_die_through_a_restart(dm, command, prompt, dice, told):
    before = dm.fight
    ask(dm, command)
    assert prompt in text(dm.get())
    for die in dice:
        assert dm.fight == before
        cache._fights.clear()
        dm.post("answer/", die=die)
    assert dm.log[-1].startswith(told)
    dm.post("undo/")
    assert dm.fight == before


def test_overruling_a_contest_says_whose_success_it_would_be(dm):
    dm.post("rules/", game="osric", grappling="d20")
    dm.round()
    fights.perform(dm.encounter, Arrange(ARAMIN, (dm["Goblin 1"].key,)))
    dm.round()
    page = text(dm.act("pin", "Goblin 1", "Aramin", "20 1"))
    assert dm.log[-1] == "Goblin 1 pins Aramin."
    assert "Overrule “Aramin resists Goblin 1”: make it a success" in page


def test_undoing_an_overruling_does_not_say_that_the_action_was_undone(dm):
    dm.round()
    dm.act("attack", "Aramin", "Goblin 1", "19 1")
    action = history.done(dm.encounter)[0]
    dm.post("overrule/", overrule=action.verdicts[0]["roll"])
    assert f"Undone: the overruling of “{action}”" in text(dm.post("undo/"))
    assert f"Redone: the overruling of “{action}”" in text(dm.post("redo/"))
    dm.post("undo/")
    assert f"Undone: {action}" in text(dm.post("undo/"))


def test_only_one_command_waits_at_a_time(dm):
    dm.hurt("Aramin", "5")
    ask(dm, Heal((ARAMIN,), "1d6"))
    with pytest.raises(Refusal, match="waiting for a die"):
        ask(dm, NewRound())


@pytest.mark.parametrize("typed", ["2", ""])
def test_a_saving_throw_can_be_overruled_whoever_rolled_it(dm, typed):
    page = dm.hurt("Aramin", "10", against=0, modifier=-20, **{f"save_{ARAMIN}": typed})
    assert dm["Aramin"].hp == 10
    assert re.search("Overrule “Aramin.*”: make it a success", text(page))
    dm.post("overrule/", overrule=history.done(dm.encounter)[0].verdicts[0]["roll"])
    assert dm["Aramin"].hp == 15
    dm.post("undo/")
    assert dm["Aramin"].hp == 10


def test_a_die_typed_for_initiative_takes_the_place_of_one_entered_earlier(dm):
    dm.post("sides/2/", name="Party", party="on", initiative=6)
    dm.round(3, 1)
    assert dm.log[-1] == "Goblins go first."


def volley(dm):
    """Four goblins have hit, and the first two have done 3 and 4."""
    dm.round()
    dm.act("attack", GOBLINS, "Aramin", "20 20 20 20 / 3")
    return dm.post("answer/", die="4")


def test_dice_outlast_a_correction_that_leaves_no_need_of_more(dm):
    volley(dm)
    assert "This roll needs no more dice" in text(dm.hurt("Aramin", "14"))
    dm.post("answer/")
    assert dm["Aramin"].hp == 20 - 14 - 3 - 4


@pytest.mark.parametrize("correction", [("Aramin", "hp/"), ("Goblin 4", "hp/"), ("Aramin", "remove/")])
def test_dice_outlast_a_mistyped_correction_and_undo_takes_back_the_correction(dm, correction):
    volley(dm)
    page = text(dm.on(*correction, amount="55"))
    assert "This roll cannot go on" in page
    assert "Entered so far: 20, 3, 20, 4, 20, 20." in page
    assert "Undone" in text(dm.post("undo/"))
    dm.post("answer/", die="1 2")
    assert dm["Aramin"].hp == 20 - 3 - 4 - 1 - 2


def test_undo_takes_back_only_the_dice_last_entered(dm):
    volley(dm)
    assert "The last dice are taken back." in text(dm.post("undo/"))
    dm.post("answer/", die="1 1 1")
    assert dm["Aramin"].hp == 20 - 3 - 1 - 1 - 1


def test_cancel_gives_up_every_die(dm):
    volley(dm)
    dm.post("cancel/")
    assert (dm.encounter.pending, dm["Aramin"].hp) == (None, 20)


def test_dice_outlast_a_redo(dm):
    dm.round()
    dm.hurt("Aramin", "5")
    dm.post("undo/")
    dm.act("attack", "Goblin 1", "Aramin", "20")
    dm.post("redo/")
    dm.post("answer/", die="2")
    assert dm["Aramin"].hp == 13


def test_waiting_dice_never_pass_into_another_round(dm):
    volley(dm)
    assert "Finish or cancel it first." in text(dm.round(status=422))
    assert dm.fight.round == 1
    assert dm.encounter.pending


def test_an_overruling_uses_the_dice_typed_for_later_attackers(dm):
    dm.round()
    dm.hurt("Aramin", "18")
    dm.act("attack", GOBLINS, "Aramin", "20 1 2 3 / 6")
    assert dm["Aramin"].down
    dm.post("overrule/", overrule=history.done(dm.encounter)[0].verdicts[0]["roll"])
    assert dm.encounter.pending is None
    assert dm.log[-4:] == [f"{goblin} misses Aramin." for goblin in GOBLINS]


def test_an_overruling_that_waits_for_a_die_is_not_lost_to_a_correction(dm):
    dm.round()
    dm.act("attack", "Goblin 1", "Aramin", "1")
    dm.post("overrule/", overrule=history.done(dm.encounter)[0].verdicts[0]["roll"])
    assert "Finish or cancel it first." in text(dm.hurt("Goblin 2", "1", status=422))
    dm.post("answer/", die="4")
    assert dm["Aramin"].hp == 16
