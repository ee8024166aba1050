"""Which fight the players see, and what they are told of it."""

import pytest

from grapple_rules.formats.rules_file import write_rules
from tracker import fights

from ..rules.table import aramin, creature, ruleset
from .dm import GOBLINS, Dm, text


@pytest.fixture
def lair(client, campaign):
    arrivals = [creature("Dragon", "Foes", hp=40), aramin()]
    return Dm(client, fights.create(campaign, "The lair", arrivals=arrivals, absent=[1, 2, 3]))


BEGINNINGS = {
    "initiative": lambda table: table.round(),
    "surprise": lambda table: table.post("surprise/", side_1=5, side_2=1),
    "surprise by hand": lambda table: table.post("sides/2/", name="Party", party="on", surprised=""),
}
each_beginning = pytest.mark.parametrize("begin", BEGINNINGS.values(), ids=BEGINNINGS)


@each_beginning
def test_an_unfinished_fight_is_replaced_only_at_the_dms_word(dm, lair, watch, begin):
    dm.grab()
    ambush = watch().content
    page = text(begin(lair))
    assert "Show this fight instead? The players are still watching Ambush at the ford" in page
    assert "Not shown to players" in page
    assert watch().content == ambush

    assert "Players see this" in text(lair.post("show/"))
    assert "Dragon" in text(watch())
    lair.post("undo/")
    assert watch().content == ambush
    lair.post("redo/")
    assert "Dragon" in text(watch())


@each_beginning
def test_a_fight_takes_a_finished_ones_place_and_undo_gives_it_back(dm, lair, watch, begin):
    dm.grab()
    dm.post("end/")
    ambush = watch().content
    begin(lair)
    assert "Dragon" in text(watch())
    lair.post("undo/")
    lair.add("Assassin", hit_points="9")
    assert watch().content == ambush


def test_a_redo_does_not_replace_a_fight_that_has_begun_since(dm, lair, watch):
    lair.round()
    lair.post("undo/")
    dm.grab()
    lair.post("redo/")
    assert "Dragon" not in text(watch())


def test_the_players_know_of_a_surprise_by_something_unseen(client, campaign, watch):
    arrivals = [creature("Shadow", "Foes", hidden=True), aramin()]
    BEGINNINGS["surprise by hand"](
        Dm(client, fights.create(campaign, "Dark", arrivals=arrivals, absent=[1, 2, 3]))
    )
    assert "Surprise Party Aramin surprised" in text(watch())


def test_the_players_rules_card_leaves_a_fight_when_it_ends(dm, campaign, stranger):
    def card():
        return text(stranger.get(f"/watch/{campaign.watch_token}/rules/"))

    dm.round()
    campaign.rules = write_rules(ruleset(grappling="hit_dice_pool"))
    campaign.save()
    assert "hit-dice pool" not in card()
    dm.post("end/")
    assert "hit-dice pool" in card()


def test_a_hidden_creature_that_acts_can_be_revealed_with_one_key(dm, watch):
    assert "Reveal *" not in text(dm.round())
    assert "Bugbear has acted, and the players cannot see it. Reveal *" in text(
        dm.act("attack", "Bugbear", "Aramin", "1")
    )
    assert "Reveal *" not in text(dm.post("reveal/"))
    assert "Bugbear appears." in text(watch())


def test_on_a_tie_the_held_are_shown_their_parting_blow(dm, watch):
    dm.round(3, 3)
    table = text(dm.act("grapple", GOBLINS, "Aramin", "15 1"))
    for page in (table, text(watch())):
        assert "Aramin can break free" in page
        assert "or attack" in page


def test_the_held_are_told_how_they_may_attack(dm, watch):
    dm.post("rules/", game="osric", grappling="trollsmyth")
    dm.round()
    table = text(dm.on("Aramin", "holds/", holders=[3, 4]))
    for page in (table, text(watch())):
        assert "Aramin can only attack bare-handed, at a holder" in page


def test_one_of_the_party_keeps_their_row_while_hiding_and_a_secret_ally_has_none(dm, watch):
    dm.add("Pip", hit_points="5", side=2)
    dm.add("Spy", hit_points="5", side=2, hidden="on")
    dm.round()
    for label in ("Aramin", "Pip"):
        dm.on(label, "hide/")
    page = text(watch())
    assert "Aramin hidden 20 / 20 Pip hidden 5 / 5" in page
    assert "Spy" not in page
