"""What the DM sees when an action does not get through."""

import pytest

from ..server import Visitor


@pytest.fixture
def ready_to_grapple(dm):
    dm.enter("5 2")
    dm.choose("g")
    dm.page.keyboard.type("15")


def test_a_locked_database_is_explained_and_the_die_is_kept(dm, wrastle, ready_to_grapple):
    wrastle.hurry()
    with wrastle.database() as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        dm.press("Enter")
    dm.sees("database locked, so that was not saved", "#notice")
    assert dm.page.input_value("#die") == "15"
    dm.press("Enter")
    assert wrastle.sql("SELECT revision FROM tracker_encounter WHERE round > 0") == [(2,)]
    assert dm.page.locator(".failure").count() == 0


def lose_the_reply(route):
    route.fetch()
    route.abort()


def test_a_page_that_catches_up_after_a_lost_reply_says_that_the_die_was_used(dm, wrastle, ready_to_grapple):
    dm.page.route("**/act/", lose_the_reply, times=1)
    dm.press("Enter")
    dm.sees("saved after all", "#notice")
    assert "not used" not in dm.page.inner_text("#notice")
    assert dm.page.input_value("#die") == ""


def test_a_line_is_played_once_when_it_is_sent_again_after_a_lost_reply(dm, wrastle):
    dm.page.route("**/refresh/*", lambda route: route.abort())
    dm.page.route("**/command/", lose_the_reply, times=1)
    dm.page.keyboard.press("Escape")
    dm.page.fill("#command [name=line]", "aramin -3")
    dm.sees("Aramin", "#command output")
    dm.page.keyboard.press("Enter")
    dm.sees("Wrastle did not answer", "#notice")
    dm.page.keyboard.press("Enter")
    dm.sees("saved after all", "#notice")
    dm.sees("17", "#roster")
    assert dm.page.input_value("#command [name=line]") == ""


def test_a_line_whose_target_fell_in_another_window_is_shown_afresh_and_not_played(dm, wrastle):
    dm.enter("2 5")
    dm.page.fill("#command [name=line]", "aramin attack 18 2")
    dm.sees("Goblin 1", "#command output")
    Visitor(wrastle, wrastle.new_link()).post("/encounters/1/command/", line="gob 1 -9", revision=1)
    dm.sees("Goblin 1 is slain", "#log")
    dm.page.press("#command [name=line]", "Enter")
    dm.sees("already moved on", "#notice")
    dm.sees("Goblin 2", "#command output")
    dm.page.press("#command [name=line]", "Enter")
    dm.sees("Aramin hits Goblin 2", "#log")
