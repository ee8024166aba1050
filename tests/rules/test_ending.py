import pytest

from grapple_rules.commands import ending
from grapple_rules.commands.combatants import Edit, Remove
from grapple_rules.commands.conditions import READY_MADE, Afflict
from grapple_rules.commands.members import JoinParty, members_in
from grapple_rules.commands.morale import GiveUp
from grapple_rules.commands.party import Enlist, Rest, new_party
from grapple_rules.dice.sources import ScriptedDice
from grapple_rules.engine import Together, run
from grapple_rules.errors import Refusal
from grapple_rules.fight.sheet import Sheet
from grapple_rules.fight.state import Member

from .table import Table, aramin, brenna, creature, goblins, ruleset


def wilda(hp, dead=False):
    return Member(1, "Wilda", hp, 20, dead, Sheet(ac=4))


def test_the_slain_and_the_captured_earn_xp_and_the_fled_do_not():
    table = Table(goblins(5, xp=10), aramin())
    table.damage("Goblin 1", 9)
    table.play(GiveUp(table.keys("Goblin 2"), "surrendered"))
    table.play(GiveUp(table.keys(["Goblin 3", "Goblin 4"]), "surrendered"))
    table.do("bind", "Aramin", "Goblin 3", anyway=True)
    table.play(GiveUp(table.keys("Goblin 3"), ""))
    table.play(GiveUp(table.keys("Goblin 4"), "fled"))
    everyone = list(table.fight.combatants.values())
    lots = [ending.lot_of(table.fight, who) for who in everyone[:5]]
    assert lots == ["slain", "captured", "captured", "fled", "standing"]
    assert ending.worth(table.fight, ending.foes_who_are(table.fight, everyone, ending.DEFEATED)) == 30


@pytest.mark.parametrize(("game", "xp"), [("bx", 125), ("osric", 110 + 76)])
def test_a_foe_with_no_xp_of_its_own_is_worth_its_hit_dice_in_the_game_played(game, xp):
    table = Table(goblins(1, hit_dice="4+1"), aramin(), game=game)
    assert ending.worth(table.fight, [table["Goblin"]]) == xp


def test_a_henchman_has_half_a_share_and_animals_and_the_dead_have_none():
    followers = creature("Osk", "Party", kind="henchman"), creature("Mule", "Party", kind="animal")
    table = Table(goblins(), aramin(), brenna(), *followers)
    table.damage("Brenna", 50)
    shares = ending.shared_out(table.fight, table.fight.combatants.values(), 300)
    assert {share.who.label: share.xp for share in shares} == {
        "Aramin": 150,
        "Brenna": 0,
        "Osk": 75,
        "Mule": 0,
    }


def test_foes_who_end_the_fight_helpless_are_defeated():
    table = Table(goblins(2), aramin())
    table.play(Afflict(table.keys(["Goblin 1", "Aramin"]), READY_MADE[0]))
    defeated = ending.foes_who_are(table.fight, table.fight.combatants.values(), ending.DEFEATED)
    assert defeated == [table["Goblin 1"]]


def test_the_prime_requisite_percentage_applies_last():
    osk = creature("Osk", "Party", kind="henchman", xp_percent=10)
    table = Table(goblins(), aramin(xp_percent=-20), brenna(xp_percent=5), osk)
    shares = ending.shared_out(table.fight, table.fight.combatants.values(), 119)
    assert [share.xp for share in shares] == [31, 40, 20]


def test_a_charmed_ally_keeps_her_share_and_is_worth_nothing():
    member = Member(1, "Wilda", 20, 20, False, Sheet(ac=4, kind="character"))
    table = Table(goblins(), aramin(), JoinParty((member,)))
    table.play(Edit(table["Wilda"].key, None, "Goblins"))
    table.play(Afflict(table.keys("Wilda"), READY_MADE[0]))
    everyone = table.fight.combatants.values()
    assert [share.xp for share in ending.shared_out(table.fight, everyone, 100)] == [50, 50]
    assert ending.foes_who_are(table.fight, everyone, ending.DEFEATED) == []


def allies(table):
    return [share.who.label for share in ending.shared_out(table.fight, table.fight.combatants.values(), 100)]


def test_a_guest_charmed_in_play_is_still_a_character_of_the_party():
    table = Table()
    table.play(Edit(table["Brenna"].key, None, "Goblins"))
    table.play(Edit(table["Brenna"].key, None, "Harpies"))
    assert (table["Brenna"].sheet.kind, allies(table)) == ("character", ["Aramin", "Brenna"])


def test_a_move_before_the_fight_is_a_correction():
    table = Table(initiative=None)
    table.play(Edit(table["Brenna"].key, None, "Goblins"))
    assert (table["Brenna"].sheet.kind, allies(table)) == ("monster", ["Aramin"])


def test_a_foe_who_comes_over_and_goes_back_is_a_foe():
    table = Table()
    table.play(Edit(table["Goblin 1"].key, None, "Party"))
    table.play(Edit(table["Goblin 1"].key, None, "Goblins"))
    assert (table["Goblin 1"].sheet.kind, allies(table)) == ("monster", ["Aramin", "Brenna"])


def test_another_round_takes_up_a_fight_that_was_ended():
    table = Table()
    assert table.play(ending.EndFight()).fight.ended
    assert not table.round().fight.ended


def test_a_member_joins_once_and_keeps_her_name_on_coming_back():
    table = Table(goblins(), JoinParty((wilda(5),)))
    with pytest.raises(Refusal, match="Wilda is already in the fight"):
        table.play(JoinParty((wilda(5),)))
    table.play(Remove(table["Wilda"].key))
    table.play(JoinParty((wilda(-2),)))
    assert (table["Wilda"].hp, table["Wilda"].max_hp, table["Wilda"].fate) == (-2, 20, "stable")


@pytest.mark.parametrize(
    ("member", "healing", "hp"),
    [
        (wilda(5), "", 20),
        (wilda(5), "3", 8),
        (wilda(19), "3", 20),
        (wilda(25), "", 25),
        (wilda(-10, True), "", -10),
    ],
)
def test_rest_heals_up_to_whole_and_raises_nobody(member, healing, hp):
    party = run(new_party(ruleset()), Together((Enlist((member,)), Rest(healing))), ScriptedDice()).fight
    assert members_in(party)[member.key].hp == hp
