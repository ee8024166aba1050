"""Spells, turning and a ghoul's touch, in the demo's crypt. Its adventurers are not of the party."""

import re

import pytest

from grapple_rules.fight.statuses import is_under

from .dm import text
from .phone import accept, inbox_of, inbox_text, seated

KOBOLDS = [f"Kobold {number}" for number in range(1, 6)]
SKELETONS = [f"Skeleton {number}" for number in range(1, 7)]
SLEEP, MAGIC_MISSILE = 0, 1


@pytest.fixture
def dm(crypt):
    crypt.post("show/")
    return crypt


def under(dm, status):
    return [who.label for who in dm.fight.combatants.values() if is_under(dm.fight, who, status)]


def test_a_spell_is_declared_before_initiative_and_cast_on_its_turn(dm):
    mazir = seated(dm, "Mazir")
    assert "Spells left: Sleep, Magic missile ×2, Web, Fireball" in mazir.sees()
    mazir.act("cast", "Troll", dice=(1, 2, 3), which_spell=MAGIC_MISSILE)
    assert "Mazir Cast magic missile: Troll Declared before initiative." in inbox_text(dm)
    accept(dm)
    assert dm.log[-1] == "Mazir begins to cast Magic missile."
    assert inbox_of(dm).acceptable == []
    dm.round(2, 5)
    accept(dm)
    assert dm["Troll"].hp == 30 - 9
    assert "Spells left: Sleep, Magic missile, Web, Fireball" in mazir.sees()


def test_a_spoiled_spell_goes_back_to_its_caster(dm):
    mazir = seated(dm, "Mazir")
    mazir.act("cast", KOBOLDS, which_spell=SLEEP)
    accept(dm)
    dm.round(5, 2)
    dm.act("attack", "Kobold 1", "Mazir", "20 1")
    assert "Back to you Cast sleep: five kobolds Mazir has lost the spell." in mazir.sees()


def test_an_automatic_seat_declares_only_as_the_round_starts(dm):
    mazir = seated(dm, "Mazir", automatic=True)
    dm.round(2, 5)
    dm.post("turn/")
    mazir.act("cast", KOBOLDS, dice=(16,), which_spell=SLEEP)
    assert under(dm, "casting") == []
    dm.round(5, 2)
    assert under(dm, "casting") == ["Mazir"]
    dm.post("turn/")
    assert under(dm, "asleep") == KOBOLDS


def test_a_spell_with_no_target_picked_is_not_aimed_for_them(dm):
    seated(dm, "Mazir").act("cast", status=422, which_spell=SLEEP)


def test_a_cleric_may_heal_herself(dm):
    ilse = seated(dm, "Sister Ilse")
    dm.round(2, 5)
    dm.hurt("Sister Ilse", "9")
    ilse.act("cast", "Sister Ilse", dice=(4,), which_spell=0)
    accept(dm)
    assert dm["Sister Ilse"].hp == 13


def test_a_cleric_tries_turning_on_anyone_and_only_the_dm_hears_that_they_are_alive(dm):
    ilse = seated(dm, "Sister Ilse")
    dm.round(2, 5)
    assert "Attack" in ilse.sees().split("What do you do?")[1][:8]
    assert {"Troll", "Ghoul 1", "Kobold 1"} <= set(ilse.fields("target", action="turn_undead", afresh=1))
    ilse.act("turn_undead", KOBOLDS)
    assert "Waiting for the DM" in ilse.sees()
    assert "Pick undead" in inbox_text(dm)
    ilse.post("withdraw/")
    ilse.act("turn_undead", SKELETONS, dice=(20, 12))
    accept(dm)
    assert under(dm, "turned") == SKELETONS


@pytest.mark.parametrize("typed", ["", "20 1"])
def test_a_ghouls_victim_is_asked_to_save_whether_the_dm_types_or_rolls(dm, typed):
    brom = seated(dm, "Brom")
    dm.round(5, 2)
    dm.act("attack", "Ghoul 1", "Brom", typed.replace(" ", " / "), modifier=30)
    asked = brom.sees()
    assert re.search(r"Ghoul 1 hits Brom for \d damage. Save against paralysis Brom’s save is 13.", asked)
    brom.throw("save/", "2")
    if typed:  # the DM goes on with their own dice
        assert dm.encounter.pending
        dm.post("answer/")
    assert under(dm, "paralysed") == ["Brom"]
    assert "paralysed" in brom.sees()


def test_a_friend_in_the_fireball_is_asked_for_their_own_save(dm):
    mazir, brom = seated(dm, "Mazir"), seated(dm, "Brom")
    dm.round(2, 5)
    mazir.act("cast", ["Troll", "Brom"], dice=(10,), which_spell=3)
    assert "It would wait for a die: Brom saves against spells." in inbox_text(dm)
    accept(dm)
    brom.throw("save/", "20")
    assert (dm["Brom"].hp, dm.encounter.pending) == (21, None)


@pytest.mark.parametrize(
    ("condition", "can_act"), [("paralysed", False), ("asleep", False), ("webbed", True)]
)
def test_only_someone_who_can_act_is_told_that_it_is_their_turn(dm, condition, can_act):
    brom = seated(dm, "Brom")
    dm.round(2, 5)
    dm.post("command/", line=f"brom {condition} 2 turns")
    assert (b"data-your-turn" in brom.own().content) == can_act
    assert ("You cannot act just now" in brom.sees()) != can_act


def test_the_tile_for_one_spell_says_that_there_are_others(dm):
    ilse = seated(dm, "Sister Ilse")
    dm.round(2, 5)
    assert "Cast hold person or another Turn undead More" in ilse.sees()
    assert "or another" not in ilse.sees(action="cast")


def test_damage_that_the_dm_inflicts_by_hand_is_plainly_named_while_a_phone_saves(dm):
    seated(dm, "Brom")
    waiting = text(dm.post("command/", line="brom save breath or 2d6"))
    assert "Damage 2d6:" in waiting


def test_a_spell_goes_back_when_its_target_surrenders(dm):
    mazir = seated(dm, "Mazir")
    dm.round(5, 2)
    mazir.act("cast", "Kobold 1", which_spell=MAGIC_MISSILE)
    dm.post("command/", line="kobold 1 surrender")
    assert "Back to you Cast magic missile: Kobold 1 Kobold 1 has surrendered." in mazir.sees()


@pytest.fixture
def mazir(dm):
    """He has sent a magic missile at a kobold, and it is declared."""
    phone = seated(dm, "Mazir")
    phone.act("cast", "Kobold 1", which_spell=MAGIC_MISSILE)
    accept(dm)
    assert under(dm, "casting") == ["Mazir"]
    return phone


@pytest.mark.parametrize("after_initiative", [False, True])
@pytest.mark.parametrize("declined", [False, True])
def test_a_spell_that_is_withdrawn_or_declined_is_no_longer_declared(dm, mazir, declined, after_initiative):
    if after_initiative:
        dm.round(5, 2)
    if declined:
        dm.post("inbox/decline/", ticket=inbox_of(dm).letters[0].ticket)
    else:
        mazir.post("withdraw/")
    assert under(dm, "casting") == []
    assert "Mazir stops casting Magic missile." in text(mazir.page())
    dm.hurt("Mazir", "1")
    assert "Magic missile ×2" in mazir.sees()


def test_a_spell_that_comes_back_stays_declared_until_something_else_is_sent(dm, mazir):
    dm.round(5, 2)
    dm.hurt("Kobold 1", "9")
    mazir.post("withdraw/")
    mazir.act("cast", "Kobold 2", which_spell=0)  # A declared spell comes first.
    assert under(dm, "casting") == ["Mazir"]
    dm.hurt("Kobold 2", "9")
    mazir.act("attack", "Troll")
    assert under(dm, "casting") == []


def test_withdrawing_does_not_bring_back_a_lost_spell(dm, mazir):
    dm.round(5, 2)
    dm.hurt("Mazir", "1")
    mazir.post("withdraw/")
    assert under(dm, "spoiled") == ["Mazir"]
