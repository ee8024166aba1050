import pytest

from .dm import text


@pytest.fixture
def says(dm):
    dm.add("Goblin shaman", hit_points="9")
    dm.add("Brenna", hit_points="9", side=2)
    return lambda line: text(dm.get("command/preview/", line=line))


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("gob 1-4 grapple aramin 15", "Four goblins: grapple Aramin (13+ · 40%), with 15"),
        ("goblins gr ara", "Four goblins: grapple Aramin (13+ · 40%), rolled for you"),
        ("gob1,3 and sham a bre", "Two goblins and Goblin shaman: attack Brenna"),
        ("ARAMIN attack gob 2 ac 4", "Aramin: attack Goblin 2 (9+ · 60%), with ac 4"),
        ("aramin attack 17", "Aramin: attack Goblin 1"),
        (";bug-7", "Bugbear: 7 damage"),
        ("aramin attacks gob 3 25", "A d20 has no 25."),
        ("bug -7", "Bugbear: 7 damage"),
        ("gob 2 - 2d6", "Goblin 2: 2d6 damage"),
        ("brenna +3", "Brenna: healed by 3"),
        ("b -1", "“b” could be Bugbear or Brenna."),
        ("troll -1", "Nobody here is called “troll”."),
        ("gob 9 -1", "There is no such Goblin"),
        ("aramin tickle", "“tickle” is not an action here."),
        ("aramin break free", "Aramin is not held."),
        ("aramin -1d", "“1d” is not dice."),
        ("( [", "Nobody here is called"),
    ],
)
def test_the_preview_says_what_a_line_would_do(says, line, meaning):
    assert says(line).startswith(meaning)


def test_a_line_is_one_step_and_a_bad_one_changes_nothing(dm):
    dm.post("command/", line="gob 1-4 grapple aramin 15 2")
    assert "A d20 has no 21" in text(dm.post("command/", 422, line="aramin break 21"))
    assert dm.log == ["Four goblins grab Aramin for 1 damage."]


def test_a_second_command_never_discards_an_action_that_is_waiting(dm):
    dm.post("command/", line="gob 1-4 grapple aramin 15")
    assert "waiting for a die" in text(dm.post("command/", 422, line="bug attack aramin 2"))
    dm.post("answer/", die="2")
    assert dm.log == ["Four goblins grab Aramin for 1 damage."]
