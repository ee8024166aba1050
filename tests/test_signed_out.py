"""A stream is let in once, so it has to be ended when its DM may no longer look."""

import re
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from .server import Visitor, next_event, wait_for, wait_for_the_end

TABLE = "/encounters/1/live/"
PASSWORD = "owlbear picnic"


def guest_with_the_demo(host, wrastle):
    invitation = re.search(r"/invited/[\w-]+/", host.post("/host/dms/invite/"))[0]
    guest = Visitor(wrastle, wrastle.url + invitation)
    guest.post(invitation, username="brenna", password1=PASSWORD, password2=PASSWORD)
    [(guest.pk,)] = wrastle.sql("SELECT id FROM auth_user WHERE username = 'brenna'")
    wrastle.sql(f"UPDATE tracker_campaign SET owner_id = {guest.pk}")
    return guest


def test_shutting_a_dm_out_ends_their_stream_and_their_players_on_another_machine(on_postgres):
    here = on_postgres().start()
    there = on_postgres().serve()
    host = Visitor(here, here.link)
    guest = guest_with_the_demo(host, there)
    link = guest.watch_path()
    with guest.open(TABLE) as table, Visitor(there).open(link + "live/") as player:
        wait_for(table, '"watching": 1')
        host.post(f"/host/dms/{guest.pk}/out/")
        wait_for_the_end(table)
        with pytest.raises(HTTPError, match="403"):
            guest.open(TABLE)
        assert list(iter(lambda: next_event(player), None))[-1][0] == "gone"
    with pytest.raises(HTTPError, match="404"):
        Visitor(there).get(link)

    host.post(f"/host/dms/{guest.pk}/in/")
    assert "Aramin" in Visitor(there).get(link)


def test_a_new_password_and_signing_out_each_end_the_streams_that_they_outdate(shared):
    laptop = Visitor(shared, shared.link)
    link = re.search(r"http\S+/signin/[\w-]+/", laptop.post("/campaigns/1/share/tablet/"))[0]
    tablet = Visitor(shared, link)
    tablet.post(urlsplit(link).path)
    with tablet.open(TABLE) as table:
        assert next_event(table)
        laptop.post("/account/", new_password1=PASSWORD, new_password2=PASSWORD)
        wait_for_the_end(table)
    with pytest.raises(HTTPError, match="403"):
        tablet.open(TABLE)

    with laptop.open(TABLE) as table:
        assert next_event(table)
        laptop.post("/signout/")
        wait_for_the_end(table)
