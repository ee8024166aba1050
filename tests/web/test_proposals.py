"""What a phone sends, and what the DM makes of it."""

import re

import pytest

from tracker.fights import history
from tracker.models import Proposal

from .adding import as_sent
from .dm import GOBLINS, text
from .phone import accept, inbox_of, inbox_text, seated

PARTY_FIRST = (2, 5)


@pytest.fixture
def aramin(dm):
    return seated(dm, "Aramin")


def working(dm):
    return " ".join(line["working"] for line in history.done(dm.encounter).first().lines)


def test_an_attack_changes_nothing_until_the_dm_has_seen_it_and_accepts(dm, aramin):
    dm.round(*PARTY_FIRST)
    before = dm.encounter.revision
    aramin.act("attack", "Goblin 3", dice=(14, 2))
    assert (dm.encounter.revision, dm["Goblin 3"].hp) == (before, 6)
    assert "Waiting for the DM Attack: Goblin 3 You rolled 14 and 2." in aramin.sees()
    assert "Aramin Attack: Goblin 3 Would be: Aramin hits Goblin 3 for 3 damage." in inbox_text(dm)

    accept(dm)
    assert (dm["Goblin 3"].hp, inbox_text(dm)) == (3, "")
    assert "Typed on a phone: 14 and 2" in working(dm)
    assert "Choose for round 2" in aramin.sees()
    dm.post("undo/")
    assert dm["Goblin 3"].hp == 6
    assert "What do you do?" in aramin.sees()


def test_wrastle_rolls_once_however_often_it_is_sent(dm, aramin):
    dm.round(*PARTY_FIRST)
    rolls = set()
    for target in (*GOBLINS, "Goblin 1"):
        aramin.act("attack", target)
        rolls.add(inbox_of(dm).letters[0].working)
        assert "Rolled by Wrastle" not in aramin.sees()
        aramin.post("withdraw/")
    aramin.act("attack", "Goblin 1")
    dm.post("inbox/decline/", ticket=inbox_of(dm).letters[0].ticket)
    aramin.act("attack", "Goblin 1")
    foretold = inbox_of(dm).letters[0]
    assert rolls == {foretold.working}

    seed = Proposal.objects.get().seed
    accept(dm)
    assert foretold.detail.endswith(dm.log[-1])
    assert foretold.working.split(" · ")[-1] in working(dm)
    assert "Rolled by Wrastle: " in working(dm)
    assert Proposal.objects.get().seed != seed


def test_a_typed_die_may_go_with_a_rolled_one_and_damage_may_go_unused(dm, aramin):
    dm.round(*PARTY_FIRST)
    aramin.act("attack", "Goblin 3", dice=(19, ""))
    assert "Typed on a phone: 19 · Rolled by Wrastle: " in inbox_text(dm)
    aramin.post("withdraw/")
    aramin.act("attack", "Goblin 3", dice=(2, 8))
    accept(dm)
    assert dm.log[-1] == "Aramin misses Goblin 3."


def test_a_die_that_cannot_be_is_refused(dm, aramin):
    assert text(aramin.act("attack", "Goblin 1", (14, 9), 422)) == "Give the d8 as it fell: 1 to 8."
    assert not Proposal.objects.exists()


def test_the_dm_accepts_only_the_sending_that_they_saw_and_only_once(dm, aramin):
    dm.round(*PARTY_FIRST)
    aramin.act("attack", "Goblin 1", dice=(2,))
    first = inbox_of(dm).letters[0].ticket
    aramin.post("withdraw/")
    aramin.act("attack", "Goblin 2", dice=(2,))
    assert "no longer waiting" in text(dm.post("inbox/accept/", 422, ticket=first))
    second = inbox_of(dm).letters[0].ticket
    dm.post("inbox/accept/", ticket=second)
    dm.post("inbox/accept/", 422, ticket=second)
    assert "already accepted" in text(aramin.post("withdraw/", 422))
    assert dm.log.count("Aramin misses Goblin 2.") == 1


def test_the_dm_changes_the_target_and_the_dice_stay(dm, aramin):
    dm.round(*PARTY_FIRST)
    aramin.act("attack", "Goblin 1", dice=(8, 1))
    path = f"inbox/change/{inbox_of(dm).letters[0].ticket}/"
    assert "Aramin misses Goblin 1." in text(dm.get(path))
    assert "no hold" in text(dm.post(path, 422, action="pin", target=dm["Goblin 3"].key))
    dm.post(path, action="attack", target=dm["Goblin 3"].key, modifier=4)
    assert dm.log[-1] == "Aramin hits Goblin 3 for 2 damage."
    assert "no longer waiting" in text(dm.get(path))


def test_the_dm_declines_with_a_reason(dm, aramin):
    aramin.act("attack", "Goblin 1")
    dm.post(f"inbox/change/{inbox_of(dm).letters[0].ticket}/", reason="It is across the river")
    assert "The DM says no Attack: Goblin 1 It is across the river" in aramin.sees()
    assert aramin.fields("action")


def test_accepting_all_skips_what_an_earlier_one_overtakes(dm, aramin):
    wilda, osk = seated(dm, "Wilda"), seated(dm, "Osk")
    dm.post("party/", members=[wilda.role, osk.role])
    dm.round(*PARTY_FIRST)
    aramin.act("attack", "Goblin 4", dice=(19, 8))
    wilda.act("attack", "Goblin 4", dice=(19, 6))
    osk.act("attack", "Goblin 1", dice=(19, 1))
    tickets = " ".join(letter.ticket for letter in inbox_of(dm).acceptable)
    assert "gone back to Wilda. Goblin 4 is down." in text(dm.post("inbox/accept/", 422, ticket=tickets))
    assert [dm[goblin].hp for goblin in GOBLINS[:3]] == [3, 3, 6]
    assert "Back to you Attack: Goblin 4 Goblin 4 is down." in wilda.sees()
    assert dm["Wilda"].actions == 1


def test_a_choice_made_ahead_waits_for_its_round_and_its_turn(dm, aramin):
    aramin.act("attack", "Goblin 1", dice=(19, 1))
    assert "Ready for round 1" in aramin.sees()
    assert "after initiative" in text(dm.post("inbox/accept/", 422, ticket=inbox_of(dm).letters[0].ticket))
    dm.round(5, 2)
    assert "Ready for your turn" in aramin.sees()
    assert inbox_of(dm).acceptable == []
    dm.post("turn/")
    accept(dm)
    assert dm["Goblin 1"].hp == 2


@pytest.mark.parametrize(
    ("overtake", "reason"),
    [
        (lambda dm: dm.hurt("Goblin 1", "9"), "Goblin 1 is down."),
        (lambda dm: dm.post("command/", line="goblin 1 surrender"), "Goblin 1 has surrendered."),
        (
            lambda dm: dm.post("command/", line="goblin 1 save spells -20 or charmed"),
            "Goblin 1 has changed sides.",
        ),
        (lambda dm: dm.on("Goblin 1", "hide/"), "The target is no longer in sight."),
        (lambda dm: dm.on("Goblin 1", "remove/"), "The target is no longer in sight."),
        (lambda dm: dm.act("grapple", GOBLINS[1:], "Aramin", "20 1"), "Aramin is held."),
        (lambda dm: dm.act("attack", "Aramin", "Goblin 2", "1"), "Aramin’s turn has changed since."),
        (lambda dm: dm.on("Aramin", "remove/"), "That character is no longer in the fight."),
        (lambda dm: dm.round(*PARTY_FIRST), "Round 1 is over."),
    ],
)
def test_what_the_fight_has_overtaken_goes_back_with_the_reason(dm, aramin, overtake, reason):
    dm.round(5, 2)
    aramin.act("attack", "Goblin 1", dice=(19, 1))
    ticket = inbox_of(dm).letters[0].ticket
    overtake(dm)
    before = dm.fight
    assert f"Back to you Attack: Goblin 1 {reason}" in aramin.sees()
    assert inbox_of(dm).letters == ()
    dm.post("inbox/accept/", 422, ticket=ticket)
    assert dm.fight == before


def test_a_choice_whose_turn_has_passed_is_not_said_to_be_ahead_of_it(dm, aramin):
    dm.round(*PARTY_FIRST)
    aramin.act("attack", "Goblin 1", dice=(19, 1))
    dm.post("turn/")
    assert "Your turn has passed" in aramin.sees()
    assert "After their turn: Aramin hits" in inbox_text(dm)


def test_a_player_who_has_just_grabbed_someone_chooses_ahead_and_rolls_initiative(dm, aramin):
    dm.round(5, 2)
    dm.post("turn/")
    aramin.act("grapple", "Goblin 3", dice=(19, 1))
    accept(dm)
    assert dm.holders("Goblin 3") == ["Aramin"]
    assert "Choose for round 2" in aramin.sees()
    assert "Initiative for round 2" in aramin.sees()


def test_what_a_member_sent_does_not_outlast_their_retiring(dm, aramin, campaign):
    dm.round(*PARTY_FIRST)
    aramin.act("attack", "Goblin 1")
    dm.client.post(f"/campaigns/{campaign.pk}/party/1/retire/")
    assert inbox_of(dm).letters == ()


def test_a_guest_who_is_renamed_keeps_their_player_and_what_they_sent(dm):
    dm.add("Brenna", hit_points="14", side=2)
    dm.round(*PARTY_FIRST)
    phone = seated(dm, "Brenna")
    phone.act("attack", "Goblin 1")
    dm.on("Brenna", **as_sent(dm.get(f"combatants/{dm['Brenna'].key}/").context["form"]) | {"name": "Zed"})
    assert (inbox_of(dm).letters[0].name, phone.sees()[:6]) == ("Zed", "Zed 14")
    dm.post("undo/")
    assert (inbox_of(dm).letters[0].name, phone.sees()[:9]) == ("Brenna", "Brenna 14")


def test_a_form_from_an_earlier_round_is_not_sent_and_a_fallen_target_is_not_swapped(dm, aramin):
    dm.round(*PARTY_FIRST)
    moment = aramin.field("moment")
    dm.hurt("Goblin 1", "9")
    page = aramin.own(action="attack", target="Goblin 1")
    assert "Your target is out of the fight. Pick again." in text(page)
    assert not re.search(r'name="target"[^>]* checked', page.content.decode())
    dm.round(*PARTY_FIRST)
    assert "moved on" in text(aramin.act("attack", "Goblin 2", status=422, moment=moment))


def test_the_held_are_offered_what_the_variant_allows(dm, aramin):
    dm.grab()
    assert aramin.fields("action") == ["break_free", "pass"]
    dm.post("turn/")
    aramin.act("break_free", dice=(20,))
    accept(dm)
    assert dm.holders("Aramin") == []


def test_a_blow_that_was_meant_for_a_captive_stands(dm, aramin):
    dm.round(*PARTY_FIRST)
    dm.post("command/", line="goblin 1 surrender")
    aramin.act("attack", "Goblin 1", dice=(19, 1))
    accept(dm)
    assert dm["Goblin 1"].hp == 2


def test_words_stay_text_and_are_limited_in_length(dm, aramin, watch):
    assert "Keep it to 200." in text(aramin.post("say/", 422, words="x" * 201))
    aramin.post("say/", 422, words=" \n")
    aramin.post("say/", words="<b>I kick</b> {by} the\ndoor")
    assert b"<b>I kick" not in aramin.own().content
    assert "“<b>I kick</b> {by} the door”" in inbox_text(dm)
    accept(dm)
    assert "Aramin: “<b>I kick</b> {by} the door”" in text(watch())
    assert dm["Aramin"].actions == 1


def test_words_follow_those_that_the_dm_has_yet_to_answer(dm, aramin):
    aramin.post("say/", words="I bar the door")
    seen_by_the_dm = inbox_of(dm).letters[0].ticket
    aramin.post("say/", words="I shout")
    dm.post("inbox/accept/", 422, ticket=seen_by_the_dm)
    accept(dm)
    assert dm.log[-1] == "Aramin: “I bar the door … I shout”"

    for _ in range(2):
        aramin.post("say/", words="x" * 200)
    assert "yet to answer" in text(aramin.post("say/", 422, words="y" * 200))
    assert inbox_of(dm).letters[0].words == f"“{'x' * 200} … {'x' * 200}”"


def test_an_automatic_seat_acts_on_its_turn_and_undo_stays_undone(dm):
    aramin = seated(dm, "Aramin", automatic=True)
    dm.round(5, 2)
    aramin.act("attack", "Goblin 3", dice=(19, 1))
    aramin.post("say/", words="I taunt them")
    assert dm["Goblin 3"].hp == 6
    assert "Aramin hits Goblin 3" in text(dm.post("turn/"))
    assert [letter.words for letter in inbox_of(dm).letters] == ["“I taunt them”"]
    dm.post("undo/")
    assert dm["Goblin 3"].hp == 6
    aramin.act("attack", "Goblin 3", dice=(19, 2))
    assert dm["Goblin 3"].hp == 3


def test_an_automatic_seat_waits_while_the_dm_is_in_the_middle_of_a_roll(dm):
    aramin = seated(dm, "Aramin", automatic=True)
    dm.round(3, 3)
    dm.act("attack", "Goblin 1", "Aramin", "20")
    aramin.act("attack", "Goblin 1", dice=(19, 8))
    assert dm["Goblin 1"].hp == 4
    dm.post("answer/", die="2")
    assert (dm["Aramin"].hp, dm["Goblin 1"].down) == (18, True)


def test_a_retreat_is_declared_before_initiative_where_the_round_has_a_phase_for_it(dm, aramin):
    dm.post("rules/", game="bx", grappling="chgowiz", sequence="bx_phases")
    assert "Initiative" not in aramin.sees()
    dm.post("turn/")
    assert "Declare, or choose ahead" in aramin.sees()
    aramin.act("retreat")
    accept(dm)
    assert dm.log[-1] == "Aramin retreats."
    assert "Initiative for round 1" in aramin.sees()
