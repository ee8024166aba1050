"""A typed die stays with its roll, at the DM's table."""

import pytest

from grapple_rules.commands.combatants import Join
from grapple_rules.powers import read_power
from tracker import fights
from tracker.fights import history
from tracker.models import Encounter, LogEntry, Proposal

from ..rules.test_powers import PARALYSIS
from .dm import text
from .phone import accept, seated

SKELETONS = [f"Skeleton {number}" for number in (1, 2, 3, 4)]
GHOULS = ["Ghoul 1", "Ghoul 2"]


def join(dm, name, side, count=1, hp=20, **figures):
    arrival = Join(name, side, (str(hp),) * count, {"ac": 5, "thac0": 15} | figures)
    fights.perform(dm.encounter, arrival)


def attack(dm, by, targets, first, *lines):
    picks = dm.picks(by) | {"target": [dm[label].key for label in targets]}
    page = dm.post("act/", action="attack", die=first, **picks)
    for line in lines:
        page = dm.post("answer/", die=line)
    return text(page)


def attack_rolls(dm):
    """Returns who struck in the newest entry, and the face of each d20."""
    struck = []
    for line in history.done(dm.encounter)[0].lines:
        who, verb, _ = line["text"].replace("misses", "hits").partition(" hits ")
        if verb and line["working"][0].isdigit():
            struck.append((who, int(line["working"].replace(",", " ").split()[0])))
    return struck


@pytest.fixture
def melee(dm):
    join(dm, "Skeleton", "Goblins", count=4)
    join(dm, "Ghoul", "Goblins", count=2, damage=("1d3",) * 3, powers=(read_power(PARALYSIS),))
    for name, hp in (("Ann", 2), ("Bob", 2), ("Brom", 20), ("Ilse", 20)):
        join(dm, name, "Party", hp=hp, character_class="fighter")
    dm.round()
    return dm


def test_overruling_the_first_skeleton_gives_the_second_its_own_19(melee):
    attack(melee, SKELETONS, ["Ann", "Bob"], "18 19 20 2", "5", "5")
    assert "Next: d6 for Skeleton 2" in text(melee.overrule("Skeleton 1"))
    melee.post("answer/", die="1")
    assert attack_rolls(melee) == [("Skeleton 1", 18), ("Skeleton 2", 19), ("Skeleton 3", 20)]
    assert (melee["Ann"].hp, melee["Bob"].hp) == (1, -3)


def test_overruling_a_save_in_a_mobs_routine_moves_no_die_and_asks_for_none(melee):
    attack(melee, GHOULS, ["Brom", "Ilse"], "15 2 3 4 5 16", "1 2 4", "3 19")
    melee.overrule("Brom saves")
    assert melee.encounter.pending is None
    assert [face for _, face in attack_rolls(melee)] == [15, 2, 3, 4, 5, 16]
    assert (melee["Brom"].hp, melee["Ilse"].hp) == (19, 17)


def test_a_prompt_counts_the_dice_that_are_really_left(melee):
    assert "Type all 3" in attack(melee, GHOULS, ["Brom", "Ilse"], "15", "1 2 4")
    assert "This takes 3 attack rolls." in text(melee.post("answer/", 422, die="2 3 4 5"))


def test_an_action_does_not_count_dice_for_blows_at_the_helpless(melee):
    picks = melee.picks(GHOULS) | {"target": [melee["Brom"].key, melee["Ilse"].key]}
    assert "Type all 6" in text(melee.get("panel/", **picks))
    melee.post("command/", line="ilse asleep")
    assert "Type all 3" in text(melee.get("panel/", **picks))


def test_a_phones_dice_stay_with_their_blows_when_an_earlier_one_is_not_struck(dm):
    join(dm, "Bear", "Party", damage=("1d4",) * 4)
    join(dm, "Rat", "Goblins", hp=1)
    join(dm, "Ogre", "Goblins")
    dm.round(2, 5)
    seated(dm, "Bear").act("attack", ["Rat", "Ogre"], dice=["15", "1", "16", "2", "17", "3", "18", "4"])
    accept(dm)
    assert [face for _, face in attack_rolls(dm)] == [15, 17, 18]
    assert dm["Ogre"].hp == 20 - 3 - 4


@pytest.fixture
def burning(crypt):
    crypt.round(2, 5)
    crypt.post("command/", line="pip attack troll with oil 20")
    return crypt


def test_burning_oil_is_asked_for_as_the_round_closes_and_the_initiative_typed_still_counts(burning):
    assert "Fire damage to Troll: 1d8" in text(burning.round(6, 1))
    assert burning.fight.round == 1
    burning.post("answer/", die="7")
    assert burning["Troll"].hp == 30 - 7
    assert [side.initiative for side in burning.fight.sides.values()] == [6, 1]


@pytest.mark.parametrize("enter", [{"roll_by_default": "amounts"}, {}])
def test_enter_rolls_it_and_any_initiative_that_was_left_empty(burning, enter):
    burning.post("round/")
    burning.post("answer/", **enter)
    assert (burning.fight.round, burning.encounter.pending) == (2, None)
    assert burning["Troll"].hp < 30


def test_each_fire_is_asked_for(burning):
    burning.post("command/", line="ghoul 1 save spells or 1d6 fire a round for 2 rounds 1")
    burning.post("round/")
    assert "Fire damage to Ghoul 1: 1d6" in text(burning.post("answer/", die="7"))
    burning.post("answer/", die="2")
    assert burning.fight.round == 2


def test_a_tie_is_refused_before_the_fire_is_asked_for(burning):
    burning.post("rules/", game="osric", grappling="chgowiz", reroll_ties="on")
    assert "That is a tie" in text(burning.round(3, 3, status=422))
    assert burning.encounter.pending is None


# Earlier releases kept dice by a count and a label, with a queue of those typed ahead.


def face(number):
    return {"kind": "faces", "numbers": [number], "said": "", "ruling": None}


def leave_waiting(dm, answers, queued):
    old = {"command": dm.encounter.pending["command"], "overruling": False}
    old |= {"answers": {key: face(number) for key, number in answers.items()}, "queued": queued}
    Encounter.objects.filter(pk=dm.pk).update(pending=old)
    return old


def test_an_old_entry_is_overruled_and_its_spare_d20_goes_to_the_attacker_it_was_typed_for(melee):
    attack(melee, SKELETONS, ["Ann", "Bob"], "18 19 20 2", "5", "5")
    first, _, third, _ = (melee[label].key for label in SKELETONS)
    faces = {f"{first}.1": 18, f"{first}.1.Damage": 5, f"{third}.1": 20, f"{third}.1.Damage": 5}
    old = {
        "answers": {key: face(number) for key, number in faces.items()},
        "spare": [["face", 2]],
        "verdicts": [
            {"roll": f"{first}.1", "label": "Skeleton 1 attacks Ann", "success": True},
            {"roll": f"{third}.1", "label": "Skeleton 3 attacks Bob", "success": True},
        ],
    }
    entry = LogEntry.objects.filter(pk=history.done(melee.encounter)[0].pk)
    entry.update(**old)

    assert "Next: d20 for Skeleton 2" in text(melee.overrule("Skeleton 1"))  # Its 19 was never stored.
    melee.post("answer/", die="3")
    melee.overrule("Skeleton 3")
    assert attack_rolls(melee) == list(zip(SKELETONS, [18, 3, 20, 2], strict=True))
    assert entry.values(*old).get() == old


def test_an_old_queue_keeps_its_places_when_a_save_cuts_a_routine_short(melee):
    attack(melee, GHOULS, ["Brom", "Ilse"], "15")
    ghoul = melee["Ghoul 1"].key
    queued = [["face", 2], ["face", 3], ["verdict", 0], ["ac", 9], ["face", 6]]
    old = leave_waiting(melee, {f"{ghoul}.1": 15, f"{ghoul}.1.Damage": 1}, queued)
    assert "Brom saves against paralysis" in text(melee.get())
    assert melee.encounter.pending == old
    melee.post("answer/", die="2 4")
    assert melee.log[-3:] == ["Ghoul 2 misses Ilse."] * 3
    assert attack_rolls(melee) == [("Ghoul 1", 15), ("Ghoul 2", 6)]


def test_old_dice_outlast_a_correction(melee):
    attack(melee, SKELETONS, ["Ann", "Bob"], "18")
    leave_waiting(melee, {f"{melee['Skeleton 1'].key}.1": 18}, [["face", 19], ["face", 3], ["face", 2]])
    melee.hurt("Brom", "1")
    melee.post("answer/", die="5")
    assert attack_rolls(melee) == [("Skeleton 1", 18), ("Skeleton 3", 3), ("Skeleton 4", 2)]


def test_an_old_proposal_is_played_with_the_dice_that_were_typed(dm):
    dm.round(2, 5)
    seated(dm, "Aramin").act("attack", ["Goblin 1"])
    sent = Proposal.objects.get()
    Proposal.objects.update(plan=sent.plan | {"dice": {"1d20": 14, "1Damaged8": 1}})
    accept(dm)
    assert "Typed on a phone: 14 and 1" in str(history.done(dm.encounter)[0].lines)
