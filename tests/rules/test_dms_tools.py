"""Save or suffer, the reaction roll, reminders, and what lasts beyond a fight."""

from dataclasses import replace

import pytest

from grapple_rules import codec
from grapple_rules.commands.combatants import Join
from grapple_rules.commands.members import member_of, members_in
from grapple_rules.commands.party import Enlist, Rest, new_party
from grapple_rules.commands.powers import Suffer, read_suffering
from grapple_rules.commands.reaction import RollReaction
from grapple_rules.commands.reminders import BringIn, Dismiss, SetReminder, as_reinforcements, due, in_words
from grapple_rules.dice.sources import NoDice
from grapple_rules.engine import run
from grapple_rules.errors import Refusal
from grapple_rules.fight.statuses import status_of
from grapple_rules.formats.stored_commands import read_command, write_command
from grapple_rules.powers.lasting import with_a_level_back

from .table import goblins
from .test_powers import BREATH, bx, hero, monster, rounds_left


def suffer(table, who, line, *dice, **details):
    command = Suffer(table.keys(who), read_suffering(line), **details)
    assert read_command(write_command(command)) == command
    table.play(command, *dice)


def test_each_saves_in_order_and_one_duration_serves_those_who_fail():
    table = bx(monster(), hero(), hero("Ulf"), hero("Eric"))
    suffer(table, ("Brom", "Ulf", "Eric"), "save vs spells or asleep 2d4 turns", 13, 14, 2, 1, 2, modifier=2)
    assert (rounds_left(table, "Brom"), table.status("Ulf"), rounds_left(table, "Eric")) == (180, set(), 180)


def test_damage_written_before_a_save_is_taken_whatever_the_save():
    table = bx(monster(), hero(), hero("Ulf", hp=3))
    suffer(table, ("Brom", "Ulf"), "1d6 fire, save vs spells or petrified", 4, 20)
    assert (table["Brom"].hp, table.status("Brom"), table["Ulf"].dead) == (16, set(), True)


def test_an_effect_that_reaches_nobody_says_so():
    table = bx(monster(), hero())
    suffer(table, "Brom", "0 targets, asleep")
    assert table.told == ["Nothing happens to Brom."]


def test_what_takes_an_owner_cannot_be_suffered():
    with pytest.raises(Refusal, match="takes an owner"):
        suffer(bx(monster(), hero()), "Brom", BREATH)


@pytest.mark.parametrize(
    ("faces", "modifier", "word"),
    [
        ((1, 1), -1, "they attack"),
        ((1, 2), 0, "hostile"),
        ((2, 3), 0, "hostile"),
        ((3, 3), 0, "unsure"),
        ((4, 4), 1, "indifferent"),
        ((5, 6), 0, "indifferent"),
        ((6, 6), 2, "friendly"),
    ],
)
def test_a_reaction_is_read_from_2d6_and_kept_from_the_players(faces, modifier, word):
    table = bx(monster(), hero())
    table.play(RollReaction(table.keys("Beast"), modifier), *faces)
    assert table.told[0].startswith(f"Reaction of Beast: {word}")
    assert table.told_to_players == []


def test_a_wounded_reinforcement_arrives_wounded():
    table = bx(monster(), hero())
    scout = Join("Scout", "Foes", ("19",), {"ac": 7}, hit_points_left=(7,))
    table.play(read_command(write_command(SetReminder(2, "", as_reinforcements([scout])))))
    table.play(BringIn(table.fight.reminders[0].key))
    [key] = table.keys("Scout")
    assert (table.fight.combatants[key].hp, table.fight.combatants[key].max_hp) == (7, 19)


def test_reinforcements_wait_in_secret_until_they_are_brought_in():
    table = bx(monster(), hero())
    table.play(SetReminder(3, "From the stairs", as_reinforcements([goblins(2)])))
    table.play(SetReminder(2, "The roof falls"))
    assert (table.told_to_players, due(table.fight)) == ([], [])
    assert codec.checked(table.fight.reminders[1]) == table.fight.reminders[1]
    table.round()
    table.round()
    roof, stairs = due(table.fight)
    assert (in_words(roof), in_words(stairs)) == ("The roof falls", "From the stairs: two goblins")
    table.play(Dismiss(roof.key))
    table.play(BringIn(stairs.key))
    assert (table.told_to_players, due(table.fight)) == (["Two goblins join the fight."], [])
    with pytest.raises(Refusal, match="dealt with"):
        table.play(BringIn(stairs.key))
    with pytest.raises(Refusal, match="after round 3"):
        table.play(SetReminder(3, "Too late"))


def test_long_conditions_lost_levels_and_spent_spells_outlast_the_fight():
    table = bx(monster(), hero(level=3, spells=("Knock",)))
    table.do("cast", "Brom")
    for line in (
        "blessed 3 rounds",
        "webbed 5 turns",
        "paralysed 2 turns",
        '"cursed", -1 saves',
        "drains 1 level",
    ):
        suffer(table, "Brom", line)
    brom = codec.checked(replace(member_of(table.fight, table["Brom"]), key=1))
    assert lasting_conditions(brom) == [("paralysed", 120), ("cursed", None)]
    assert (brom.lasting.levels_lost, brom.lasting.spells_cast) == (1, ("Knock",))

    party = run(new_party(table.fight.rules), Enlist((brom,)), NoDice()).fight
    assert member_of(party, members_in(party)[1]) == brom

    party = run(party, Rest(), NoDice()).fight
    rested = member_of(party, members_in(party)[1])
    assert lasting_conditions(rested) == [("cursed", None)]
    assert (rested.lasting.levels_lost, rested.lasting.spells_cast) == (1, ())
    restored = with_a_level_back(rested)
    assert (restored.sheet.level, restored.max_hp) == (3, 20)


def lasting_conditions(member):
    return [(status_of(one.condition).label, one.rounds) for one in member.lasting.conditions]
