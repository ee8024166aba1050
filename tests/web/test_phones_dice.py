"""Saves and initiative, which a phone is asked for and the DM may always answer."""

import pytest

from tracker.fights import history

from .dm import text
from .phone import accept, inbox_of, inbox_text, seated


@pytest.fixture
def phones(dm):
    aramin, wilda = seated(dm, "Aramin"), seated(dm, "Wilda")
    dm.post("party/", members=[wilda.role])
    return aramin, wilda


def blast(dm, *labels, **data):
    keys = [dm[label].key for label in labels]
    return dm.post("selection/wounds/", by=keys, amount="6", against="breath", **data)


def subject_of(response):
    return response.context["subject"]


def test_everyone_who_must_save_is_asked_at_once_and_may_answer_in_any_order(dm, phones):
    aramin, wilda = phones
    blast(dm, "Goblin 3", "Aramin", "Wilda")
    assert "Save against breath Aramin’s save is 16." in aramin.sees()
    assert "Asking Aramin and Wilda for a save" in inbox_text(dm)
    wilda.throw("save/", "2")
    assert "Save against" not in wilda.sees()
    assert dm["Wilda"].hp == 11
    aramin.throw("save/", "18")
    assert (dm["Aramin"].hp, dm["Wilda"].hp, dm.encounter.pending) == (17, 5, None)
    assert "Typed on a phone: 18 and 2" in str(history.done(dm.encounter).first().lines)


def test_one_key_from_the_dm_rolls_for_the_absent_and_a_late_answer_changes_nothing(dm, phones):
    aramin, _ = phones
    blast(dm, "Aramin", "Wilda")
    question = aramin.field("question")
    dm.post("answer/")
    assert dm.encounter.pending is None
    blast(dm, "Aramin")
    assert "already been answered" in text(aramin.throw("save/", "20", 422, question))
    assert dm.encounter.pending


def test_the_first_answer_counts(dm, phones):
    aramin, wilda = phones
    page = {"subject": subject_of(blast(dm, "Aramin", "Wilda")), "revision": dm.encounter.revision}
    aramin.throw("save/", "18")
    dm.post("answer/", 409, die="1", **page)  # it was typed for Aramin, and is not given to Wilda
    wilda.throw("save/", "20")
    assert (dm["Aramin"].hp, dm["Wilda"].hp) == (17, 8)


def test_a_neighbours_answer_does_not_cost_the_dm_theirs(dm, phones):
    _, wilda = phones
    page = {"subject": subject_of(blast(dm, "Aramin", "Wilda")), "revision": dm.encounter.revision}
    wilda.throw("save/", "20")
    dm.post("answer/", die="1", **page)
    assert (dm["Aramin"].hp, dm["Wilda"].hp) == (14, 8)


def test_nobody_is_waited_for_who_has_no_seat_or_cannot_see_the_fight(dm, phones, campaign):
    blast(dm, "Goblin 3")
    assert dm.encounter.pending is None
    dm.client.post(f"{campaign.get_absolute_url()}share/blank/")
    blast(dm, "Aramin")
    assert dm.encounter.pending is None


def test_the_partys_initiative_waits_for_the_dm_and_the_first_answer_counts(dm, phones):
    aramin, wilda = phones
    revision = dm.encounter.revision
    question = wilda.field("question")
    aramin.throw("initiative/", "7", 422)
    aramin.throw("initiative/", "6")
    wilda.throw("initiative/", "1", 422, question)
    assert "Party rolled 6." in wilda.sees()
    assert (dm.encounter.revision, inbox_of(dm).dice[0].words) == (revision, "Party: initiative 6, typed")
    assert "A phone had already rolled 6 for Party" in text(dm.round(3, 1))
    assert [side.initiative for side in dm.fight.sides.values()] == [3, 6]
    assert "Initiative" not in aramin.sees()
    dm.post("turn/")
    assert "Initiative for round 2 Roll for Party." in aramin.sees()


def test_the_dm_need_not_wait_for_initiative_and_can_discard_it(dm, phones):
    aramin, _ = phones
    aramin.throw("initiative/")
    dm.post("inbox/ask-again/", die_held=inbox_of(dm).dice[0].pk)
    question = aramin.field("question")
    dm.round(5, 2)
    dm.post("turn/")
    aramin.throw("initiative/", "6", 422, question)
    assert inbox_of(dm).dice == ()


def test_under_individual_initiative_each_rolls_and_all_see_who_is_next(dm, phones, watch):
    aramin, wilda = phones
    dm.post("rules/", game="osric", grappling="chgowiz", sequence="individual")
    aramin.throw("initiative/", "6")
    wilda.throw("initiative/", "5")
    dm.post("round/", **{f"side_{who.key}": 1 for who in dm.fight.members(dm["Goblin 1"].side)})
    assert "Aramin acting 20 / 20 Wilda next 11 / 11" in text(watch())
    dm.act("attack", "Aramin", "Goblin 1", "1")
    dm.post("turn/")
    assert "Aramin ✓ 20 / 20 Wilda acting 11 / 11" in text(watch())


def grappled_under(dm, variant, die=""):
    dm.post("rules/", game="osric", grappling=variant)
    dm.round()
    dm.act("grapple", "Goblin 1", "Aramin", die)


def test_a_defender_throws_the_contest_on_a_phone(dm, phones):
    aramin, _ = phones
    grappled_under(dm, "d20", die="1")
    dm.post("answer/", die="20 10")
    assert aramin.sees().startswith("Goblin 1 gets a hand on Aramin. Contest Aramin against Goblin 1. d20")
    assert "Asking Aramin for a roll" in inbox_text(dm)
    aramin.throw("save/", "19")
    assert dm.log[-1] == "Goblin 1 cannot hold Aramin."


def test_a_phone_is_asked_for_a_free_attack_and_then_its_damage(dm, phones):
    aramin, _ = phones
    grappled_under(dm, "d20")
    assert aramin.sees().startswith("Free attack Aramin against Goblin 1. d20")
    question = aramin.field("question")
    aramin.throw("save/", "20")
    aramin.throw("save/", "2", status=422, question=question)
    assert "Damage Aramin against Goblin 1. d8" in aramin.sees()
    aramin.throw("save/", "1")
    assert dm.log[-1].startswith("Aramin strikes first, and hits Goblin 1")


def test_wrastle_rolls_the_foes_contest_die_and_leaves_the_players(dm, phones):
    dm.post("rules/", game="osric", grappling="d20")
    dm.on("Aramin", "holds/", holders=[dm["Bugbear"].key])
    dm.round()
    dm.post("command/", line="bugbear pin aramin")
    assert "Contest Aramin against something unseen." in phones[0].sees()
    assert "Bugbear" not in phones[0].page().content.decode()
    dm.post("answer/")
    assert dm.encounter.pending is None


@pytest.mark.parametrize(
    ("variant", "typed", "asked"),
    [
        ("dmg", "", "Fend off Aramin against Goblin 1. d20"),
        ("hit_dice_pool", "20 1", "Hit dice Aramin against Goblin 1. 3d6"),
    ],
)
def test_every_other_defence_is_thrown_on_a_phone(dm, phones, variant, typed, asked):
    grappled_under(dm, variant, die=typed)
    assert asked in phones[0].sees()
    phones[0].throw("save/", "18")
    assert (dm.encounter.pending, dm.holders("Aramin")) == (None, [])


def test_a_defence_typed_against_one_foe_never_answers_another(dm, phones):
    aramin, _ = phones
    grappled_under(dm, "d20")
    question = aramin.field("question")
    dm.post("cancel/")
    dm.act("grapple", "Goblin 2", "Aramin")
    aramin.throw("save/", "20", status=422, question=question)
    assert "Aramin against Goblin 2." in aramin.sees()


@pytest.mark.parametrize("variant", ["d20", "hit_dice_pool"])
def test_a_tile_does_not_give_a_contest_die_as_though_it_were_damage(dm, phones, variant):
    dm.post("rules/", game="osric", grappling=variant)
    dm.round(2, 5)
    assert "Attack +2 · d8 Grapple +2 More" in phones[0].sees()


def test_a_defence_is_no_longer_asked_for_once_the_attacker_is_removed(dm, phones):
    aramin, _ = phones
    grappled_under(dm, "d20")
    question = aramin.field("question")
    dm.on("Goblin 1", "remove/")
    assert "Free attack" not in aramin.sees()
    aramin.throw("save/", "20", status=422, question=question)


@pytest.mark.parametrize(
    ("variant", "answers", "working"),
    [
        ("d20", ["1", "2"], "Typed on a phone: 1, 17, 16 and 2"),
        ("dmg", ["1"], "Typed on a phone: 1, 17 and 16"),
    ],
)
def test_a_players_typed_dice_outlast_the_wait_for_a_defenders(dm, phones, variant, answers, working):
    aramin, wilda = phones
    dm.post("rules/", game="osric", grappling=variant)
    dm.round(2, 5)
    aramin.act("grapple", ["Wilda"], dice=["17", "16"])
    assert "Typed on a phone: 17 and 16" in inbox_text(dm)
    accept(dm)
    for die in answers:
        wilda.throw("save/", die)
    assert working in str(history.done(dm.encounter).first().lines)


@pytest.mark.parametrize(("orc", "undone"), [("orc 1", False), ("orc 3", False), ("orc 1", True)])
def test_an_attacker_who_is_revealed_while_a_die_waits_keeps_its_dice(dm, phones, orc, undone):
    dm.post("rules/", game="osric", grappling="hit_dice_pool")
    dm.add("3 Orcs", hit_points="8", hidden="on")
    dm.round()
    dm.post("command/", line=f"{orc} grapple aramin 20 4")
    dm.post("command/", line=f"{orc} reveal")
    if undone:
        dm.post("undo/")
    phones[0].throw("save/", "3")
    assert dm.log[-1].endswith("pins Aramin, 4 to 3.")


def test_the_fallen_are_not_asked_for_initiative(crypt):
    crypt.post("show/")
    mazir, brom = seated(crypt, "Mazir"), seated(crypt, "Brom")
    question = mazir.field("question")
    crypt.hurt("Mazir", "99")
    assert "Initiative" not in mazir.sees()
    mazir.throw("initiative/", "6", 422, question=question)
    assert "Initiative for round 1" in brom.sees()
