"""Nothing typed lands on another actor, target or round, however slow the typist or the server."""

import pytest

from .pages import TablePage

# Holds each request back until the test lets it go, which is a slow network without the waiting.
SLOW = """() => {
    const send = XMLHttpRequest.prototype.send;
    const held = [];
    XMLHttpRequest.prototype.send = function (body) { held.push(() => send.call(this, body)); };
    window.letGo = () => { XMLHttpRequest.prototype.send = send; held.forEach((go) => go()); };
}"""


@pytest.fixture
def second_tab(open_page, wrastle):
    def open_tab(dm, keeps_up=True):
        tab = TablePage(open_page(wrastle.new_link()))
        if not keeps_up:
            tab.page.route("**/live/", lambda route: route.abort())
        tab.page.goto(dm.page.url)
        return tab

    return open_tab


def test_two_tabs_race_on_initiative(dm, second_tab, wrastle):
    live, behind = second_tab(dm), second_tab(dm, keeps_up=False)
    live.page.keyboard.type("2 5")
    behind.page.keyboard.type("2 5")
    dm.enter("6 1")
    behind.press("Enter")
    for tab in (live, behind):
        tab.sees("Four goblins against Aramin", "#panel")
        tab.sees("“2 5” was not used", "#notice")
        assert tab.page.input_value("#die") == ""
    assert wrastle.sql("SELECT round, revision FROM tracker_encounter WHERE round > 0") == [(1, 1)]


def test_two_tabs_race_on_an_attack(stage, second_tab):
    dm = stage("orcs")
    dm.enter("2 5")
    behind = second_tab(dm, keeps_up=False)
    behind.pick("Brenna")
    behind.click("Pick Orc 3")
    behind.page.keyboard.type("19 1")
    dm.command("pip -1")
    behind.press("Enter")
    behind.sees("Brenna hits Orc 3", "#log")

    behind.pick("Pip")
    behind.click("Pick Orc 3")
    behind.page.keyboard.type("19 1")
    dm.sees("Brenna hits Orc 3", "#log")
    dm.command("pip attack orc 2 1")
    behind.press("Enter")
    behind.sees("“19 1” was not used", "#notice")
    behind.sees("Aramin against", "#panel")
    assert behind.page.input_value("#die") == ""


def test_a_condition_follows_the_saves_to_the_same_people(stage):
    dm = stage("orcs")
    dm.enter("5 2")
    dm.click("Target Brenna", "checkbox")
    dm.click("Target Pip", "checkbox")
    dm.press("d")
    dm.enter("1")
    dm.press("c")
    dm.click("Paralysed")
    dm.sees("Brenna and Pip are paralysed", "#log")


def test_taps_in_a_folded_row_move_a_single_blow_and_select_all_takes_sleepers(stage):
    dm = stage("orcs")
    dm.enter("2 5")
    for number in (3, 4, 4):
        dm.click(f"Pick Orc {number}")
    dm.sees("Aramin against Orc 4", "#panel")
    dm.press("c")
    dm.click("Asleep")
    dm.click("Select all of Foes")
    dm.sees("Eight orcs", "#panel h2")
    dm.click("Select all of Foes")
    dm.sees("Seven orcs", "#panel h2")
    dm.pick("Pip")
    dm.click("Let Pip act")
    dm.sees("Pip against", "#panel h2")


def test_calls_are_read_alike_at_any_speed_and_punctuation_is_not_typed(dm):
    dm.page.clock.install()

    def slowly(line):
        for key in line:
            dm.page.keyboard.press(key)
            dm.page.clock.fast_forward(1000)
        dm.press("Enter")

    dm.page.keyboard.type("//")
    assert dm.page.input_value("#add [name=name]") == ""
    dm.page.keyboard.press("Escape")
    dm.page.keyboard.type("5")
    dm.press(".")
    dm.sees("Spells, flight and hiding", "#dialog")
    dm.page.keyboard.press("Escape")
    dm.enter(" 2")
    slowly("gmiss")
    dm.sees("Four goblins fail to grab Aramin. Called a miss", "#log")
    dm.press("n")
    slowly("ac 8")
    dm.sees("Called AC 8", "#log")


def test_every_key_pressed_while_the_server_is_slow_counts_in_order(stage):
    dm = stage("orcs")
    dm.page.evaluate(SLOW)
    dm.page.keyboard.type("2 5\n")
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "1", "9", "Backspace", "Enter"):
        dm.page.keyboard.press(key)
    dm.page.keyboard.type("d3\n;pi")
    dm.page.keyboard.press("Tab")
    dm.page.keyboard.type("-2\n")
    dm.page.evaluate("letGo()")
    dm.sees("Pip takes 2 damage", "#log")
    dm.sees("Aramin takes 3 damage", "#log")
    dm.sees("Brenna misses Orc 3", "#log")


def test_keys_behind_a_refusal_and_a_die_behind_a_dead_key_are_not_played(dm, wrastle):
    dm.enter("5 2")
    dm.page.keyboard.type("p15\n")
    dm.sees("P does nothing", "#notice")
    dm.page.fill("#die", "")
    dm.page.evaluate(SLOW)
    dm.page.keyboard.type("21\n3\n")
    dm.page.evaluate("letGo()")
    dm.sees("not used: 3 Enter", "#notice")
    assert dm.page.input_value("#die") == "21"
    assert wrastle.sql("SELECT revision FROM tracker_encounter WHERE round > 0") == [(1,)]
