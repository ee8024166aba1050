"""Phones and tablets, which reach Wrastle by another address and over plain HTTP."""

import shutil
import sys

import pytest

from ..server import Wrastle
from . import lan
from .pages import PHONE, sees

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127.0.0.0/8 on loopback")


@pytest.fixture
def wrastle(first_run, tmp_path):
    data = shutil.copytree(first_run, tmp_path / "data")
    running = Wrastle(data, DJANGO_SETTINGS_MODULE="tests.browser.lan_settings").start()
    yield running
    running.kill()


def test_a_phone_follows_the_fight_only_while_phones_are_let_in(dm, open_page, wrastle):
    from playwright.sync_api import Error

    with pytest.raises(Error, match="CONNECTION_REFUSED"):
        open_page(f"http://{lan.ADDRESS}:{wrastle.port}/health/")
    dm.click("Share")
    dm.click("Let phones in", "switch")
    link = dm.page.input_value("#link")
    assert link.startswith(f"http://{lan.ADDRESS}:{wrastle.port}/watch/")
    phone = open_page(link, PHONE)
    dm.page.keyboard.press("Escape")
    dm.command("aramin -3")
    sees(phone, "17 / 20")

    dm.click("Share")
    dm.click("Let phones in", "switch")
    sees(phone, "Out of touch")
    dm.page.keyboard.press("Escape")
    dm.command("aramin -3")
    dm.click("Share")
    sees(phone, "17 / 20")
    dm.click("Let phones in", "switch")
    sees(phone, "14 / 20")


def test_a_tablet_signs_in_and_copies_on_a_page_that_is_not_a_secure_context(dm, open_page, wrastle):
    dm.click("Share")
    dm.click("Let phones in", "switch")
    dm.click("Sign in your own tablet")
    tablet = open_page(dm.page.input_value("#tablet-link").replace(lan.ADDRESS, lan.NAME))
    tablet.get_by_role("button", name="Sign in").dblclick()
    sees(tablet, "Ambush at the ford")

    tablet.set_default_timeout(90_000)  # the lab's job gives way to everything else on the machine
    tablet.goto(f"http://{lan.NAME}:{wrastle.port}/campaigns/1/lab/?count=1&fights=200")
    assert tablet.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    tablet.locator("#takedown").get_by_role("button", name="Copy as Markdown").click()
    sees(tablet, "Copied")
    copied = tablet.input_value("#takedown-markdown")

    tablet.set_content("<textarea></textarea>")
    tablet.press("textarea", "ControlOrMeta+V")
    assert "Aramin" in copied
    assert tablet.input_value("textarea") == copied
