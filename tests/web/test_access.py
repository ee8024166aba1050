import logging
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone

from tracker.logs import WithoutTokens
from tracker.models import SignInLink

from .conftest import HOST
from .dm import text


def routes(patterns=None, prefix="/"):
    for pattern in patterns or get_resolver().url_patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


DM_ROUTES = [route for route in routes() if not route.startswith(("/watch/", "/signin/"))]


def filled(route, dm):
    pk = dm.pk if route.startswith("/encounters/") else dm.encounter.campaign_id
    return re.sub(r"<[^>]+>", "3", route.replace("<int:pk>", str(pk)))


@pytest.mark.parametrize("route", DM_ROUTES)
def test_every_dm_route_turns_a_stranger_away(route, dm, stranger):
    path = filled(route, dm)
    assert (stranger.get(path).status_code, stranger.post(path).status_code) == (403, 403)


@pytest.mark.parametrize("route", [route for route in DM_ROUTES if "<int:pk>" in route])
def test_another_dm_finds_nothing_there(route, dm, stranger):
    stranger.force_login(User.objects.create_user("other"))
    path = filled(route, dm)
    statuses = {stranger.get(path).status_code, stranger.post(path, {"revision": 0}).status_code}
    assert statuses in ({404}, {404, 405})


def test_a_link_signs_in_once_and_opens_the_running_fight(campaign, stranger):
    link = SignInLink.issue(campaign.owner)
    assert stranger.get(link).url == campaign.running.get_absolute_url()
    assert "expired or been used" in text(Client(headers=HOST).get(link))


def test_a_link_expires(campaign, stranger):
    link = SignInLink.issue(campaign.owner)
    SignInLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert stranger.get(link).status_code == 403
    assert stranger.get("/").status_code == 403


def test_a_post_from_another_site_is_refused(campaign, dm):
    browser = Client(headers=HOST, enforce_csrf_checks=True)
    browser.force_login(campaign.owner)
    assert browser.post(dm.base + "round/", {"revision": 0}).status_code == 403
    assert dm.fight.round == 0


def test_every_kind_of_page_has_the_strict_policy(dm, watch, stranger):
    for response in (dm.get(), watch(), stranger.get("/"), stranger.get("/watch/wrong/")):
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in response["Content-Security-Policy"]
        assert response["Referrer-Policy"] == "strict-origin"


def test_tokens_are_kept_out_of_the_log(campaign):
    record = logging.makeLogRecord({"msg": f"Internal Server Error: /watch/{campaign.watch_token}/live/"})
    assert WithoutTokens().format(record) == "Internal Server Error: /watch/…/live/"
