from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from tracker.models import Invitation, PasswordAttempt, SignInLink

from .conftest import HOST
from .dm import text

PASSWORD, ANOTHER = "owlbear picnic", "gelatinous picnic"


def join(browser, link, name="brenna", password=PASSWORD):
    return browser.post(link, {"username": name, "password1": password, "password2": password})


def sign_in(name="brenna", password=PASSWORD, address="127.0.0.1"):
    browser = Client(headers=HOST, REMOTE_ADDR=address)
    return browser.post("/signin/", {"username": name, "password": password})


def change_password(browser, **more):
    return browser.post("/account/", {"new_password1": ANOTHER, "new_password2": ANOTHER, **more})


def link_for(guest, host):
    """The host presses “Forgot their password”."""
    return urlsplit(host.post(f"/host/dms/{guest.pk}/link/").context["link"]).path


@pytest.fixture
def invitation(client):
    return urlsplit(client.post("/host/dms/invite/").context["link"]).path


@pytest.fixture
def brenna(campaign):
    return User.objects.create_user("brenna", password=PASSWORD)


def test_an_invitation_outlasts_a_preview_and_makes_one_dm_with_no_campaigns(invitation, stranger):
    assert "You are invited" in text(Client(headers=HOST).get(invitation))
    assert join(stranger, invitation).url == "/"
    assert "Start with a new campaign" in text(stranger.get("/"))
    assert "Download a backup" not in text(stranger.get("/"))
    assert "expired or been used" in text(join(Client(headers=HOST), invitation, "aramin"))
    assert sign_in("Brenna").url == "/"


@pytest.mark.parametrize(("name", "password"), [("DM", PASSWORD), ("ann", "short"), ("ann", "password123")])
def test_a_taken_name_or_a_weak_password_does_not_use_it_up(invitation, stranger, name, password):
    assert join(stranger, invitation, name, password).context["form"].errors
    assert join(stranger, invitation).status_code == 302


def test_a_second_press_of_join_signs_in_though_the_first_answer_was_lost(invitation, stranger):
    join(Client(headers=HOST), invitation)
    assert join(stranger, invitation, password=ANOTHER).status_code == 403
    assert join(stranger, invitation).url == "/"
    assert "signed in as brenna" in text(stranger.get("/account/"))
    assert User.objects.count() == 2


def test_a_second_press_of_join_is_no_failure_once_the_first_answer_has_come(invitation):
    browser = Client(headers=HOST, enforce_csrf_checks=True)
    typed = {"username": "brenna", "password1": PASSWORD, "password2": PASSWORD}
    typed["csrfmiddlewaretoken"] = str(browser.get(invitation).context["csrf_token"])
    assert browser.post(invitation, typed).url == "/"
    assert browser.post(invitation, typed).url == "/"
    assert browser.post(invitation, typed | {"username": "aramin"}).status_code == 403


def test_a_spent_invitation_is_no_way_round_the_limit_on_wrong_passwords(brenna, stranger):
    for _ in range(10):
        join(stranger, "/invited/spent/", password="wrong")
    assert join(stranger, "/invited/spent/").status_code == 403
    assert sign_in().status_code == 429


def test_an_invitation_expires(invitation, stranger):
    Invitation.objects.update(expires_at=timezone.now())
    assert join(stranger, invitation).status_code == 403


def test_the_host_can_withdraw_invitations(invitation, client, stranger):
    assert "1 invitation not yet taken up" in text(client.get("/host/dms/"))
    client.post("/host/dms/withdraw/")
    assert join(stranger, invitation).status_code == 403


def test_a_password_is_asked_for_only_once_somebody_has_one(campaign, stranger):
    assert "Password" not in text(stranger.get("/"))
    User.objects.create_user("brenna", password=PASSWORD)
    assert "Password" in text(stranger.get("/"))


def test_ten_wrong_passwords_shut_a_name_for_a_while_from_anywhere(brenna):
    assert {sign_in(password="wrong", address=f"10.0.0.{n}").status_code for n in range(10)} == {403}
    assert sign_in("BRENNA").status_code == 429
    PasswordAttempt.objects.update(made_at=timezone.now() - timedelta(minutes=16))
    assert sign_in().status_code == 302


def test_thirty_wrong_names_shut_an_address_but_not_its_neighbour(brenna):
    assert {sign_in(f"guess{n}").status_code for n in range(30)} == {403}
    assert (sign_in().status_code, sign_in(address="10.0.0.2").status_code) == (429, 302)


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(brenna):
    laptop, tablet = sign_in().client, sign_in().client
    assert "old_password" in change_password(laptop).context["form"].errors
    assert "Your password is saved" in text(change_password(laptop, old_password=PASSWORD))
    assert (laptop.get("/").status_code, tablet.get("/").status_code) == (200, 403)


def test_a_link_from_the_host_replaces_a_forgotten_password(brenna, client, stranger):
    stranger.post(link_for(brenna, client))
    change_password(stranger)
    assert (sign_in().status_code, sign_in(password=ANOTHER).status_code) == (403, 302)


def test_a_chat_programs_preview_neither_spends_that_link_nor_signs_in(brenna, client, stranger):
    link = link_for(brenna, client)
    preview = Client(headers=HOST)
    assert "This link works once" in text(preview.get(link))
    assert preview.get(link.replace("press-", "")).status_code == 403
    assert preview.get("/").status_code == 403

    assert stranger.post(link).url == "/"
    assert "signed in as brenna" in text(stranger.get("/account/"))
    assert "expired or been used" in text(preview.get(link))
    assert "expired or been used" in text(preview.post(link))


def test_a_new_password_cancels_that_dms_unused_links_and_nobody_elses(brenna, client, campaign, stranger):
    links = [link_for(brenna, client), SignInLink.issue(brenna)]
    the_hosts = SignInLink.issue(campaign.owner)
    change_password(sign_in().client, old_password=PASSWORD)
    assert [stranger.post(link).status_code for link in links] == [403, 403]
    assert stranger.get(the_hosts).status_code == 302


def test_a_link_from_before_the_shutting_out_stays_dead(brenna, client, stranger):
    link = link_for(brenna, client)
    client.post(f"/host/dms/{brenna.pk}/out/")
    client.post(f"/host/dms/{brenna.pk}/in/")
    assert stranger.post(link).status_code == 403


def test_a_dm_who_is_shut_out_stays_out_until_let_back_in(brenna, client):
    laptop = sign_in().client
    client.post(f"/host/dms/{brenna.pk}/out/")
    assert (laptop.get("/").status_code, sign_in().status_code) == (403, 403)
    client.post(f"/host/dms/{brenna.pk}/in/")
    assert sign_in().status_code == 302


def test_a_browser_from_before_the_shutting_out_stays_signed_out(brenna, client):
    laptop = sign_in().client
    client.post(f"/host/dms/{brenna.pk}/out/")
    client.post(f"/host/dms/{brenna.pk}/in/")
    afresh = sign_in().client
    client.post(f"/host/dms/{brenna.pk}/in/")
    assert [browser.get("/").status_code for browser in (laptop, afresh, client)] == [403, 200, 200]


def test_the_host_cannot_be_shut_out(client, campaign):
    assert client.post(f"/host/dms/{campaign.owner_id}/out/").status_code == 404


def test_signing_out(client):
    client.post("/signout/")
    assert client.get("/").status_code == 403
