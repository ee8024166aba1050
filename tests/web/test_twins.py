"""Two fights that differ only in a secret give every phone the same bytes, whatever it asks."""

import pytest
from django.db import transaction

from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.commands.combatants import Edit, Join
from grapple_rules.commands.conditions import Afflict, Recipe
from grapple_rules.fight.ruleset import Ruleset
from grapple_rules.fight.sheet import Sheet, figures_of
from grapple_rules.powers import read_power
from grapple_rules.variants import VARIANTS
from tracker import fights
from tracker.players import rate_limit

from .members import enlist
from .phone import Phone, inbox_text, seated

PLAIN = {"ac": 7, "hit_dice": "2"}
DEFENCES = read_power("Defences: needs silver or magic, immune to sleep and fire")
FEARSOME = {"ac": -7, "hit_dice": "9", "thac0": 3, "tags": ("undead",), "powers": (DEFENCES,), "notes": "X"}
PRIEST = Sheet(4, "character", character_class="cleric", level=3, spells=("Hold person", "Sleep", "Bless"))


def do(dm, command):
    fights.perform(dm.encounter, command)


def without_secrets(dm):
    do(dm, Join("Wight", "Goblins", ("8", "8"), PLAIN))


def with_secrets(dm):
    do(dm, Join("Shadow", "Goblins", ("5",), PLAIN, hidden=True))
    do(dm, Join("Wight", "Goblins", ("7391", "40"), FEARSOME))
    do(dm, Join("Spy", "Party", ("5",), figures_of(PRIEST), hidden=True))
    do(dm, Afflict((dm["Priest"].key,), Recipe("cursed", to_hit=-3, ac=-3, stops_movement=True, secret=True)))


def heard(response):
    return response.status_code, response.content


def everything_asked(phone, others):
    """Every page, and every action's menu, sending and refusal."""
    answers = [heard(looker.page()) for looker in (phone, *others)]
    moment = phone.field("moment")
    for action in dict.fromkeys([*phone.fields("action"), "pin", "nonsense"]):
        answers.append(heard(phone.own(action=action, afresh=1, moment=moment)))
        for target in ("Wight 1", "Shadow"):
            sent = {"role": phone.role, "moment": moment, "action": action, "target": target}
            answers.append(heard(phone.client.post(phone.base + "act/", sent)))
            if answers[-1][0] == 204:
                answers.append(heard(phone.own()))
                phone.post("withdraw/")
    return answers


def twins(dm, play):
    transcripts = []
    for set_up in (without_secrets, with_secrets):
        with transaction.atomic():
            set_up(dm)
            transcripts.append(play())
            transaction.set_rollback(True)
    return transcripts


@pytest.fixture
def phones(dm, campaign, monkeypatch):
    monkeypatch.setattr(rate_limit, "allows", lambda sender: True)
    enlist(campaign, "Priest", 12, PRIEST)
    priest = seated(dm, "Priest")
    return priest, seated(dm, "Aramin"), Phone(campaign)


@pytest.mark.parametrize("variant", VARIANTS)
def test_no_offer_or_refusal_depends_on_a_secret(dm, phones, variant):
    do(dm, ChangeRules(Ruleset("osric", variant)))

    def play():
        dm.round(2, 5)
        return everything_asked(phones[0], phones[1:])

    plain, secret = twins(dm, play)
    assert {204, 422} <= {status for status, _ in plain}
    assert plain == secret


def test_one_unseen_holder_is_the_same_as_two_and_a_hidden_sides_turn_is_nobodys(dm, phones):
    def play():
        is_secret = any(who.name == "Spy" for who in dm.fight.combatants.values())
        lurkers = Join("Lurker", "Lurkers" if is_secret else "Goblins", ("5", "5"), PLAIN, hidden=True)
        do(dm, lurkers)
        holders = ["Lurker 1", "Lurker 2"] if is_secret else ["Lurker 2"]
        dm.on("Priest", "holds/", holders=[dm[label].key for label in holders])
        dm.round(2, 5, 6)
        return everything_asked(phones[0], phones[1:])

    plain, secret = twins(dm, play)
    assert plain == secret


def test_a_save_and_initiative_are_asked_for_alike(dm, phones):
    priest = phones[0]

    def play():
        answers = [heard(priest.own()), heard(priest.throw("initiative/", "4")), heard(priest.own())]
        is_secret = dm["Wight 1"].hp > 8
        keys = [dm[label].key for label in ("Wight 1", "Priest")]
        dm.post("selection/wounds/", by=keys, against="poison", modifier=-4 if is_secret else 0)
        return [*answers, heard(priest.own()), heard(priest.throw("save/", "21", 422))]

    plain, secret = twins(dm, play)
    assert b"Save against poison" in plain[-2][1]
    assert plain == secret


def test_a_fallen_foe_is_offered_alike_whatever_would_keep_it_down(dm, phones):
    def play():
        is_secret = dm["Wight 1"].hp > 8
        line = "regenerates 9, except acid" if is_secret else "regenerates 1 after 5 rounds, except fire"
        powers = (*dm["Wight 1"].sheet.powers, read_power(f"Healing: {line}, rises again"))
        do(dm, Edit(dm["Wight 1"].key, None, None, {"powers": powers}))
        dm.round(2, 5)
        dm.hurt("Wight 1", "8000")
        return [phones[1].fields("target", action="attack"), *everything_asked(phones[0], phones[1:])]

    plain, secret = twins(dm, play)
    assert "Wight 1" in plain[0]
    assert plain == secret


def test_what_a_weapon_cannot_touch_is_told_to_the_dm_alone(dm, phones):
    aramin = phones[1]
    with_secrets(dm)
    dm.round(2, 5)
    aramin.act("attack", "Wight 1")
    assert "silver" in inbox_text(dm)
    assert "Allow anyway" in inbox_text(dm)
    assert "silver" not in aramin.page().content.decode()
