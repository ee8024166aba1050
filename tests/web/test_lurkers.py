"""The players' page is the same with and without a hidden creature that has done nothing."""

from random import Random

import pytest

from grapple_rules import turns
from grapple_rules.commands.rounds import NewRound, NextTurn, next_step
from grapple_rules.commands.wounds import Damage, Heal
from grapple_rules.dice.rolls import Answer
from grapple_rules.dice.sources import box
from grapple_rules.fight.sequences import SEQUENCES
from grapple_rules.formats.rules_file import write_rules
from tracker import fights
from tracker.fights import snapshots

from ..rules.table import aramin, brenna, creature, goblins, ruleset
from ..sizes import tries
from .dm import text

SEEN = [3, 4, 5, 6]


class Twin:
    def __init__(self, owner, stranger, sequence, *lurkers):
        self.stranger = stranger
        self.campaign = owner.campaigns.create(name="Twin", rules=write_rules(ruleset(sequence=sequence)))
        arrivals = [goblins(2), aramin(hp=4), brenna(hp=4), *lurkers]
        self.encounter = fights.create(self.campaign, "Ambush", foes="Goblins", arrivals=arrivals)
        fights.show_to_players(self.encounter)

    @property
    def fight(self):
        return snapshots.of(self.encounter)

    def page(self):
        return text(self.stranger.get(f"/watch/{self.campaign.watch_token}/"))

    def play(self, command, faces=()):
        boxes = {box("initiative", key): Answer("sum", (faces[key],)) for key in faces}
        fights.perform(self.encounter, command, fights.Throw(roll="all", boxes=boxes))


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("side", ["Goblins", "Lurkers"])
def test_nothing_tells_of_a_hidden_creature_that_has_done_nothing(campaign, stranger, sequence, side):
    random = Random(f"{sequence} {side}")
    alone = Twin(campaign.owner, stranger, sequence)
    watched = Twin(campaign.owner, stranger, sequence, creature("Bugbear", side, hidden=True))

    def both(command, faces=()):
        for twin in (alone, watched):
            twin.play(command, faces)

    def pass_turn():
        """The DM passes over the hidden creature's own turns, and each must look like no turn at all."""
        while not on_the_same_turn(alone.fight, watched.fight):
            assert watched.page() in pages
            watched.play(NextTurn())

    for _ in range(tries(25, thorough=40)):
        before, who, choice = alone.page(), random.choice(SEEN), random.random()
        if choice < 0.3:
            both(Damage((who,), "20"))
        elif choice < 0.75 and next_step(alone.fight) == "turn":
            both(NextTurn())
        else:
            if alone.fight[who].down:
                both(Heal((who,), "999"))
            both(NewRound(), {key: random.randint(1, 3) for key in range(1, 9)})
        pages = (before, alone.page())
        pass_turn()
        assert watched.page() == alone.page()


def on_the_same_turn(alone, watched):
    now, theirs = turns.current(alone), turns.current(watched)
    return not now or (now.phase is theirs.phase and set(now.keys) <= set(theirs.keys))


def test_a_side_whose_visible_members_are_dead_is_not_said_to_act(dm, watch):
    dm.post("selection/wounds/", by=SEEN, amount="9")
    dm.round(5, 2)
    assert "Round 1 Party acts" in text(watch())
    dm.on("Bugbear", "reveal/")
    assert "Round 1 Goblins act" in text(watch())


@pytest.mark.parametrize(
    ("hidden", "seen", "shown", "still_hidden"),
    [("2 goblins", "3 goblins", "Goblin 1–7 unhurt", "Goblin 9"), ("Ogre", "Ogre", "Ogre unhurt", "Ogre 2")],
)
def test_the_hidden_leave_no_gap_in_the_numbers(dm, watch, hidden, seen, shown, still_hidden):
    dm.add(hidden, hit_points="4", hidden="on")
    dm.add(seen, hit_points="4")
    assert shown in text(watch())
    assert dm[still_hidden].hidden


def test_someone_whom_the_players_have_met_keeps_their_number_while_hidden(dm):
    dm.round()
    dm.on("Goblin 2", "hide/")
    dm.add("Goblin", hit_points="4")
    assert (dm["Goblin 2"].hidden, dm["Goblin 5"].hidden) == (True, False)


def test_a_member_who_is_hiding_is_still_said_to_have_the_turn(dm, watch):
    dm.on("Aramin", "hide/")
    dm.round(2, 5)
    assert "Party acts" in text(watch())
    assert "Party goes before Goblins." in text(watch())
