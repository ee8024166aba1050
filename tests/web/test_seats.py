"""Getting a seat, keeping it, and what it may not do."""

import pytest

from tracker import fights
from tracker.campaigns import party
from tracker.campaigns.demo import OSK
from tracker.models import Campaign, Proposal, Seat
from tracker.players import rate_limit, seats

from .dm import Dm, text
from .members import enlist
from .phone import Phone, inbox_of, inbox_text, seated

POSTS = ("sit/", "act/", "say/", "withdraw/", "save/", "initiative/")


def share(dm, path, **data):
    return dm.client.post(f"{dm.encounter.campaign.get_absolute_url()}share/{path}", data)


def test_a_player_has_their_sheet_only_once_the_dm_lets_them_in(dm, campaign):
    phone = Phone(campaign)
    phone.sit("Aramin", "Osk")
    assert "This is phone 1, asking to play Aramin and Osk." in phone.sees()
    assert "AC 3" not in phone.sees()
    phone.post("say/", 403, words="I hide")
    assert "Phone 1 asks to play Aramin and Osk" in inbox_text(dm)

    dm.post("inbox/admit/", ticket=inbox_of(dm).askers[0].asked_places)
    sheets = phone.sees()
    assert "Aramin 20 / 20 Fighter 3 · AC 3 · THAC0 18 · +2 to hit" in sheets
    assert "Saves death 13, wands 15, petrification 14, breath 16, spells 16" in sheets
    assert "XP 0" in sheets
    assert "Osk 6 / 6 Fighter 1 · AC 7" in sheets
    assert (inbox_text(dm), dm.encounter.revision) == ("", 0)


def test_a_sheet_goes_to_its_own_seat_alone(dm, campaign, watch):
    seated(dm, "Aramin")
    for page in (seated(dm, "Wilda").page(), Phone(campaign).own(), watch()):
        assert "THAC0 18" not in text(page)


def test_the_dm_grants_only_what_they_saw_asked_for(dm, campaign):
    phone = Phone(campaign)
    phone.sit("Osk")
    seen = inbox_of(dm).askers[0].asked_places
    phone.sit("Osk", "Aramin")
    dm.post("inbox/admit/", ticket=seen)
    assert "asking to play Aramin." in phone.sees()


def test_a_seat_lasts_into_later_fights(dm, client, campaign):
    phone = seated(dm, "Aramin")
    later = Dm(client, fights.create(campaign, "The lair"))
    later.add("Ogre", hit_points="20")
    later.post("show/")
    assert phone.fields("target") == ["Ogre", "Wilda", "Osk"]


def test_a_player_whose_character_is_taken_off_the_roster_still_sees_their_wounds(dm):
    phone = seated(dm, "Aramin")
    dm.round()
    dm.hurt("Aramin", "15")
    dm.on("Aramin", "remove/")
    assert phone.sees().startswith("Aramin 5 / 20")


def test_a_new_phone_takes_a_character_over_from_a_lost_one(dm, campaign):
    lost = seated(dm, "Aramin")
    new = Phone(campaign)
    new.sit("Aramin")
    assert "Another phone has Aramin, and would lose them." in inbox_text(dm)
    assert "AC 3" in lost.sees()
    dm.post("inbox/admit/", ticket=inbox_of(dm).askers[0].asked_places)
    assert "AC 3" in new.sees()
    lost.post("say/", 403, words="Still here")


@pytest.mark.parametrize("ending", ["free", "revoke", "leave"])
def test_a_seat_that_is_gone_takes_its_proposals_with_it(dm, ending):
    phone = seated(dm, "Aramin")
    phone.act("attack", "Goblin 1")
    assert "Aramin Phone 1" in text(dm.client.get(f"{phone.campaign.get_absolute_url()}share/"))
    if ending == "free":
        share(dm, "seats/", free=Seat.objects.get().pk)
    elif ending == "revoke":
        share(dm, "revoke/")
    else:
        phone.sit()
    assert (Seat.objects.count(), Proposal.objects.count(), dm.encounter.campaign.has_seats) == (0, 0, False)


def test_with_the_switch_off_the_link_only_watches(dm):
    phone = seated(dm, "Aramin")
    share(dm, "acting/")
    page = phone.page().content.decode()
    assert "<form" not in page
    assert "THAC0" not in page
    for path in POSTS:
        assert text(phone.post(path, 403)) == "The DM has not let players act."
    assert phone.client.get(phone.base + "own/").status_code == 403
    share(dm, "acting/", players_may_act="on")
    assert "AC 3" in phone.sees()


def test_the_switch_is_off_in_a_new_campaign_and_seats_are_never_exported(dm, campaign):
    assert not Campaign(name="New").players_may_act
    seated(dm, "Aramin").post("say/", words="MARKER")
    exported = dm.client.get(campaign.get_absolute_url() + "export/").getvalue().decode()
    assert '"players_may_act":true' in exported
    for secret in (Seat.objects.get().secret, "MARKER", "has_seats"):
        assert secret not in exported


@pytest.mark.parametrize("path", POSTS[1:])
def test_nobody_acts_for_a_character_that_is_not_theirs(dm, campaign, path):
    owner = seated(dm, "Aramin")
    owner.act("attack", "Goblin 1")
    before = list(Proposal.objects.values())
    asking = Phone(campaign)
    asking.sit("Aramin")
    for other in (seated(dm, "Wilda"), asking, Phone(campaign)):
        other.post(path, 403, role=owner.role, words="Boo", action="pass")
    assert list(Proposal.objects.values()) == before


def test_a_seat_is_good_in_its_own_campaign_alone(dm, campaign):
    phone = seated(dm, "Aramin")
    other = campaign.owner.campaigns.create(name="Other", rules=campaign.rules, players_may_act=True)
    enlist(other, "Stranger", 6, OSK)
    phone.base = f"/watch/{other.watch_token}/"
    assert "AC" not in phone.sees()
    phone.post("say/", 403, words="Hello")


@pytest.mark.parametrize("path", POSTS)
def test_a_form_on_another_site_cannot_post_for_a_phone(dm, path):
    phone = seated(dm, "Aramin")
    del phone.client.defaults["HTTP_X_WRASTLE_PHONE"]
    phone.post(path, 403, words="Boo")


def test_the_cookie_is_for_this_link_and_no_script(dm, campaign):
    cookie = Phone(campaign).sit("Aramin").cookies["wrastle_seat"]
    assert (cookie["path"], cookie["httponly"]) == (f"/watch/{campaign.watch_token}/", True)


def test_henchmen_with_one_name_are_separate_choices(dm, campaign, watch):
    for _ in range(2):
        enlist(campaign, party.unused_name("Porter", party.active(campaign)), 4, OSK)
    dm.add("2 bearers", hit_points="4", side=dm["Aramin"].side)
    page = text(watch())
    assert "Porter Porter 2" in page
    assert len(set(Phone(campaign).fields("role"))) == len(party.active(campaign)) + 2  # and the bearers
    assert "Bearer 1 4 / 4 Bearer 2 4 / 4" in page


def test_posts_are_limited_in_rate_for_each_seat(dm, monkeypatch):
    phone = seated(dm, "Aramin")
    other = seated(dm, "Wilda")
    monkeypatch.setattr(rate_limit, "monotonic", lambda: 1000)
    for _ in range(rate_limit.MOST_POSTS):
        phone.post("say/", words="Again")
    assert "Wait 10 seconds" in text(phone.post("say/", 429, words="Again"))
    other.sit("Wilda")
    monkeypatch.setattr(rate_limit, "monotonic", lambda: 1000 + rate_limit.SECONDS)
    phone.post("say/", words="Again")


def test_only_so_many_phones_may_wait_at_the_door(dm, campaign, monkeypatch):
    monkeypatch.setattr(seats, "MOST_ASKING", 2)
    for _ in range(2):
        Phone(campaign).sit("Osk")
    assert "Too many phones are waiting" in text(Phone(campaign).sit("Osk", status=422))


@pytest.mark.parametrize("odd", ["", "\0", "9" * 5000, "-1", "²", "<b>", "\ud7ff"])
def test_odd_input_is_no_fault_of_ours(dm, odd):
    phone = seated(dm, "Aramin")
    dm.round(2, 5)
    moment = phone.field("moment")
    for name in ("role", "action", "target", "weapon", "die-attack-1-d20", "moment"):
        sent = {"role": phone.role, "moment": moment, "action": "attack", "target": "Goblin 1", name: odd}
        assert phone.client.post(phone.base + "act/", sent).status_code < 500
        assert (
            phone.client.get(phone.base + "own/", {"form": f"moment={moment}&{name}={odd}"}).status_code
            == 200
        )
    for path in POSTS[:0:-1]:
        sent = dict.fromkeys(("words", "kind", "die", "question"), odd) | {"role": phone.role}
        assert phone.client.post(phone.base + path, sent).status_code < 500
    for path in ("accept/", "decline/", "admit/", "turn-away/", "ask-again/"):
        assert dm.client.post(f"{dm.base}inbox/{path}", {"ticket": odd, "die_held": odd}).status_code < 500


def test_a_seat_is_counted_and_offered_the_next_fight_with_no_page_open(dm, crypt):
    assert not inbox_of(crypt).offer_to_show
    seated(dm, "Aramin", "Wilda")
    assert (inbox_of(crypt).seated, inbox_of(crypt).offer_to_show) == (1, True)
