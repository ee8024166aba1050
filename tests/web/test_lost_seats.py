"""Seats, when the DM's computer comes to have another address."""

import pytest

from tracker.hosting import network
from tracker.players import seats

from .dm import text
from .phone import Phone, inbox_of, inbox_text

OLD, NEW = "192.168.7.20", "192.168.7.31"
TOLD = "address has changed, so no phone can play"


@pytest.fixture
def move(monkeypatch):
    def move(*addresses):
        monkeypatch.setattr(
            network, "lan_addresses", lambda: [network.Address(ip, "wlan0") for ip in addresses]
        )
        network.door.let_in(also_on=())

    return move


@pytest.fixture
def party(dm, campaign, move):
    """Two phones have their seats at the old address, and the first is automatic."""
    move(OLD)
    names = [place.name for place in seats.playable(campaign)[:2]]
    for name in names:
        asking(campaign, name, OLD)
        dm.post("inbox/admit/", ticket=inbox_of(dm).askers[0].asked_places)
    campaign.seats.filter(number=1).update(automatic=True)
    return names


def asking(campaign, name, address):
    phone = Phone(campaign)
    phone.client.defaults["HTTP_HOST"] = f"{address}:8000"
    phone.sit(name)
    return phone


def test_the_dm_is_told_only_while_the_address_is_another(dm, client, campaign, party, move):
    for addresses, is_told in (([OLD], False), ([], False), ([NEW], True), ([NEW, OLD], False)):
        move(*addresses)
        assert (TOLD in inbox_text(dm)) == is_told
        assert (TOLD in text(client.get(f"/campaigns/{campaign.pk}/share/"))) == is_told


def test_one_press_gives_every_seat_back_as_it_was(dm, campaign, party, move):
    move(NEW)
    aramin, _ = (asking(campaign, name, NEW) for name in party)
    aramin.post("say/", 403, words="Not yet")
    assert "would lose them" not in inbox_text(dm)
    dm.post("inbox/admit/", ticket=inbox_of(dm).lost.asked_places)
    assert inbox_text(dm) == ""
    assert list(campaign.seats.values_list("address", "automatic")) == [(NEW, True), (NEW, False)]
    aramin.post("say/", words="I am back")


def test_that_press_does_not_choose_between_two_who_ask_for_one_seat(dm, campaign, party, move):
    move(NEW)
    for name in (*party, party[0]):
        asking(campaign, name, NEW)
    assert inbox_of(dm).lost.returning == party[1]


def test_a_phone_that_takes_over_a_seat_in_use_is_not_automatic(dm, campaign, party):
    asking(campaign, party[0], OLD)
    dm.post("inbox/admit/", ticket=inbox_of(dm).askers[0].asked_places)
    assert not campaign.seats.filter(automatic=True).exists()
