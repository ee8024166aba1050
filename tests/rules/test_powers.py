"""What monsters do: powers on a hit, as an action, and as each round closes."""

import pytest

from grapple_rules.advice import Selection, offers
from grapple_rules.advice.targets import likely_targets
from grapple_rules.commands.conditions import READY_MADE, Afflict, Lift
from grapple_rules.commands.wounds import Damage, Heal
from grapple_rules.dice.sources import NeedsRoll, TableDice
from grapple_rules.engine import run
from grapple_rules.fight.sheet import Weapon
from grapple_rules.games import BX
from grapple_rules.powers import read_power
from grapple_rules.powers.conditions import time_left
from grapple_rules.variants import VARIANTS

from .table import Table, creature

PARALYSIS = "Paralysis: on a hit, save vs paralysis or paralysed 2d4 turns, not elves or huge"
POISON = "Poison: on a hit, save vs poison or die"
REGENERATION = "Regeneration: regenerates 3 after 3 rounds, except fire or acid, rises again"
BREATH = "Breath: action, its hit points in fire, save vs breath for half, 3 a day"


def monster(*lines, name="Beast", count=1, **details):
    powers = tuple(map(read_power, lines))
    return creature(name, "Goblins", count, **{"hp": 30, "thac0": 15, "powers": powers} | details)


def hero(name="Brom", character_class="fighter", **details):
    """In B/X a first-level fighter saves on 12, 13, 14, 15 and 16."""
    return creature(name, "Party", **{"hp": 20, "ac": 5, "character_class": character_class} | details)


def bx(*arrivals, **rules):
    return Table(*arrivals, game="bx", **rules)


def rounds_left(table, label):
    [condition] = table.fight.conditions_on(table[label])
    return condition.last_round - table.fight.round + 1


# On a hit


def test_each_hit_rolls_its_damage_then_the_save_and_a_paralysed_victim_ends_the_routine():
    table = bx(monster(PARALYSIS, damage=("1d3",) * 3), hero())
    table.do("attack", "Beast", "Brom", (15, 2, 14, 15, 1, 13, 2, 3))
    assert (table["Brom"].hp, table.status("Brom")) == (17, {"paralysed"})
    assert rounds_left(table, "Brom") == 5 * 60
    assert table.told[-2:] == ["Brom fails to save against paralysis.", "Brom is paralysed for 5 turns."]
    assert time_left(table.fight, table.fight.conditions[0]) == "5 more turns"


def test_an_osric_turn_is_ten_rounds_and_paralysis_is_saved_as_death():
    table = Table(monster(PARALYSIS), hero("Brom"), hero("Ulf"))
    table.do("attack", "Beast", "Brom", (15, 2, 14))
    table.do("attack", "Beast", "Ulf", (15, 2, 13, 1, 2), anyway=True)
    assert (table.status("Brom"), rounds_left(table, "Ulf")) == (set(), 30)


@pytest.mark.parametrize(
    "victim", [hero(character_class="elf"), hero(race="Elf"), hero(character_class="", size="L"), hero(hp=2)]
)
def test_there_is_no_save_for_the_spared_or_the_felled(victim):
    table = bx(monster(PARALYSIS), victim)
    table.do("attack", "Beast", "Brom", (15, 2))
    assert "paralysed" not in table.status("Brom")
    assert "aralys" not in " ".join(table.told_to_players)


def test_a_large_person_is_not_huge():
    table = bx(monster(PARALYSIS), hero(character_class="", size="L", hit_dice="4+1", tags=("humanoid",)))
    table.do("attack", "Beast", "Brom", (15, 2, 1, 1, 1))
    assert table.status("Brom") == {"paralysed"}


def test_someone_paralysed_already_is_hit_by_every_part_with_no_roll_and_no_save():
    table = bx(monster(PARALYSIS, damage=("1d3",) * 2, count=2), hero())
    table.do("attack", ("Beast 1", "Beast 2"), "Brom", (15, 1, 2, 1, 1, 3, 3))
    assert table["Brom"].hp == 13


@pytest.mark.parametrize("game", ["bx", "osric"])
def test_death_by_poison_is_final(game):
    table = Table(monster(POISON), hero(), game=game)
    table.do("attack", "Beast", "Brom", (15, 2, 3))
    assert (table["Brom"].hp, table["Brom"].dead) == (0, True)


def test_poison_spares_the_undead_and_may_do_something_else():
    sickness = 'Poison: on a hit with 2, save vs poison at +2 or 1d4 poison, "sick", -2 to hit for 3 rounds'
    table = bx(monster(sickness, damage=("1", "0")), hero(), hero("Bones", "", tags=("undead",)))
    table.do("attack", "Beast", "Bones", (15, 15))
    table.do("attack", "Beast", "Brom", (15, 15, 9, 4), anyway=True)
    assert (table["Bones"].hp, table["Brom"].hp, table.status("Brom")) == (19, 15, {"sick"})
    table.do("attack", "Brom", "Beast", (10,))
    assert table.rolls == [(8, 13, False)]


def test_a_part_with_no_damage_does_none_and_each_level_takes_its_share_of_hit_points():
    table = bx(monster("Drain: on a hit, drains 2 levels", damage=("0",)), hero(level=4, hp=23, thac0=None))
    table.do("attack", "Beast", "Brom", (15,))
    brom = table["Brom"]
    assert (brom.sheet.level, brom.max_hp, brom.hp, brom.levels_lost) == (2, 12, 12, 2)  # 5, then 6
    assert BX.thac0(brom.sheet) == 19
    table.round()
    table.do("attack", "Beast", "Brom", (15,))
    assert (table["Brom"].hp, table["Brom"].dead) == (0, True)


def test_a_monster_is_drained_of_hit_dice():
    table = bx(monster("Drain: on a hit, drains 1 level", damage=("0",)), hero("Bear", "", hit_dice="4+1"))
    table.do("attack", "Beast", "Bear", (15,))
    assert (table["Bear"].sheet.hit_dice, table["Bear"].max_hp) == ("3+1", 15)


def test_a_power_of_several_parts_follows_the_last_of_them():
    table = bx(monster("Hug: on a hit with 1 and 2, 2d8", damage=("1d4",) * 3), hero(hp=40))
    table.do("attack", "Beast", "Brom", (15, 1, 15, 1, 8, 8, 2))
    assert table["Brom"].hp == 22
    table.round()
    table.do("attack", "Beast", "Brom", (2, 15, 1, 15, 1))
    assert table["Brom"].hp == 20


def test_coils_hold_and_squeeze_as_the_round_closes():
    table = bx(monster("Coils: on a hit, 1d4, holds, 1d4 a round"), hero())
    table.do("attack", "Beast", "Brom", (15, 1, 2))
    table.round()
    table.round(4, 5, 2)
    assert (table["Brom"].hp, table.holders("Brom")) == (13, ["Beast"])


def test_the_helpless_take_no_hold_even_when_allowed_to_strike():
    table = bx(monster("Coils: on a hit, holds"), hero())
    table.play(Afflict(table.keys("Beast"), READY_MADE[0]))
    table.do("attack", "Beast", "Brom", (15, 1), anyway=True)
    assert table.holders("Brom") == []


def test_oil_burns_as_two_rounds_close_and_only_from_the_flask():
    oil = read_power("Oil: on a hit, 1d8 fire a round for 2 rounds")
    table = bx(monster("Hide: needs magic"), hero(powers=(oil,), weapons=(Weapon("Oil", ("0",), True),)))
    assert "magic" in table.refusal("attack", "Brom", "Beast")
    table.do("attack", "Brom", "Beast", (15,), weapon=1)
    table.round(5, 5, 2)
    table.round(3, 5, 2)
    table.round()
    assert (table["Beast"].hp, table.status("Beast")) == (22, set())


@pytest.mark.parametrize(
    ("lines", "hp", "status"),
    [
        (["15 2 14"], 18, set()),
        (["15 2", "13 2 3"], 18, {"paralysed"}),
        (["15", "2", "fail", "5"], 18, {"paralysed"}),
    ],
)
def test_a_save_is_typed_on_the_same_line_or_at_the_next_prompt(lines, hp, status):
    table = bx(monster(PARALYSIS), hero())
    command = table.command("attack", "Beast", "Brom")
    answers = {}
    for line in lines[:-1]:
        calls = table.calls(command, line, answers)
        dice = TableDice(answers | calls.attack_rolls, calls)
        with pytest.raises(NeedsRoll):
            run(table.fight, command, dice)
        answers = dice.answers
    calls = table.calls(command, lines[-1], answers)
    table.fight = run(table.fight, command, TableDice(answers | calls.attack_rolls, calls)).fight
    assert (table["Brom"].hp, table.status("Brom")) == (hp, status)


def test_a_save_never_takes_a_die_that_was_typed_for_an_attack():
    table = bx(monster(PARALYSIS, damage=("1d3",) * 3), hero())
    command = table.command("attack", "Beast", "Brom")
    calls = table.calls(command, "15 3 16 / 2 14 1 19")
    outcome = run(table.fight, command, TableDice(calls.attack_rolls, calls))
    assert [roll.face for roll in outcome.checks] == [15, 14, 3, 16, 19]


# As an action


def test_a_breath_is_its_present_hit_points_three_times_a_day():
    table = bx(monster(BREATH), hero(hp=90), hero("Ulf", hp=90))
    table.damage("Beast", 9)
    for _ in range(3):
        table.do("use", "Beast", ("Brom", "Ulf"), (15, 14))
        assert "reath" not in table.told_to_players[0]
        table.round()
    assert (table["Brom"].hp, table["Ulf"].hp) == (60, 27)
    assert table.refusal("use", "Beast", "Brom") == "Beast has no breath left today."
    assert table.refusal("use", "Brom", "Beast") == "Brom has no such power."


def test_the_immune_take_nothing_and_only_the_dm_is_told_why():
    table = bx(monster("Scales: immune to fire"), hero())
    table.play(Damage(table.keys("Beast"), "9", kind="fire"))
    assert (table.told, table.told_to_players) == (["Beast is immune to fire."], ["Beast is unharmed."])
    table.play(Damage(table.keys("Beast"), "9", kind="cold"))
    assert table["Beast"].hp == 21


@pytest.mark.parametrize(
    ("needs", "weapon", "hits"),
    [
        ("silver or magic", {}, False),
        ("silver or magic", {"silver": True}, True),
        ("silver or magic", {"attack_bonus": 1}, True),
        ("magic", {"silver": True}, False),
        ("magic", {"weapons": (Weapon("Axe", ("1d6",), bonus=1),)}, True),
        ("silver or magic", {"weapons": (Weapon("Axe", ("1d6",), silver=True),)}, True),
        ("silver or magic", {"silver": True, "weapons": (Weapon("Axe", ("1d6",)),)}, False),
    ],
)
def test_a_weapon_without_silver_or_magic_is_refused_until_the_dm_allows_it(needs, weapon, hits):
    table = bx(monster(f"Hide: needs {needs}"), hero(**weapon))
    if not hits:
        assert table.refusal("attack", "Brom", "Beast", weapon=1) == f"Only a {needs} weapon can hit Beast."
    table.do("attack", "Brom", "Beast", (19, 4), anyway=not hits, weapon=1)
    assert table["Beast"].hp == 26


def test_grappling_needs_no_magic():
    table = bx(monster("Hide: needs magic"), hero())
    table.do("grapple", "Brom", "Beast", (2,))
    assert len(table.rolls) == 1


# Each round


def hit_points_over(table, label, rounds):
    seen = []
    for _ in range(rounds):
        table.round()
        seen.append(table[label].hp)
    return seen


def test_regeneration_begins_three_rounds_on_and_never_mends_fire():
    table = bx(monster(REGENERATION), hero())
    table.damage("Beast", 7)
    table.play(Damage(table.keys("Beast"), "5", kind="fire"))
    assert hit_points_over(table, "Beast", 7) == [18, 18, 18, 21, 24, 25, 25]
    table.play(Heal(table.keys("Beast"), "5"))
    table.damage("Beast", 3)
    assert hit_points_over(table, "Beast", 1) == [30]


def test_one_that_rises_again_is_not_slain_by_blows_and_gets_up_prone():
    table = bx(monster(REGENERATION), hero())
    table.damage("Beast", 31)
    table.damage("Beast", 2)
    assert hit_points_over(table, "Beast", 5) == [-3, -3, -3, 0, 3]
    assert table.status("Beast") == {"prone"}


@pytest.mark.parametrize("earlier", [29, 35])
def test_fire_that_fells_it_or_finds_it_down_slays_it(earlier):
    table = bx(monster(REGENERATION), hero())
    table.damage("Beast", earlier)
    table.play(Damage(table.keys("Beast"), "1", kind="acid"))
    assert hit_points_over(table, "Beast", 5) == [29 - earlier] * 5
    assert table["Beast"].dead


def test_others_regenerate_only_while_they_live():
    table = bx(monster("Regeneration: regenerates 1"), hero())
    table.damage("Beast", 5)
    assert hit_points_over(table, "Beast", 2) == [26, 27]
    table.damage("Beast", 27)
    assert hit_points_over(table, "Beast", 1) == [0]


def test_any_effect_can_befall_its_owner_each_round():
    table = bx(monster("Melting: each round, 1d4 damage, 2 a day"), hero())
    table.round(3, 5, 2)
    table.round(4, 5, 2)
    assert hit_points_over(table, "Beast", 1) == [23]


# Conditions


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_webbed_can_only_break_free_by_hitting_ac_5(variant):
    table = bx(monster("Web: action, webbed 2 turns"), hero(), grappling=variant)
    table.do("use", "Beast", "Brom")
    assert table.refusal("attack", "Brom", "Beast") == table.refusal("cast", "Brom") == "Brom is webbed."
    table.do("break_free", "Brom", dice=(14,))
    assert (table.rolls, table.status("Brom")) == ([(14, 15, False)], {"webbed"})
    table.round()
    table.do("break_free", "Brom", dice=(15,))
    assert table.status("Brom") == set()


@pytest.mark.parametrize("recipe", READY_MADE)
def test_a_ready_made_condition_is_a_status_and_ends_by_its_key_or_its_old_name(recipe):
    table = bx(monster(), hero())
    table.play(Afflict(table.keys(("Beast", "Brom")), recipe))
    assert {condition.status for condition in table.fight.conditions} == {recipe.name}
    table.play(Lift(table.keys("Beast"), recipe.name))
    assert (table.status("Beast"), table.status("Brom")) == (set(), {recipe.name})
    table.play(Lift(table.keys("Brom"), f"named {recipe.name}"))
    assert table.status("Brom") == set()


# Backstab


@pytest.mark.parametrize(
    ("game", "level", "damage"),
    [("bx", 13, 12), ("osric", 4, 9), ("osric", 5, 12), ("osric", 9, 15), ("osric", 13, 18)],
)
def test_bx_doubles_a_whole_backstab_and_osric_multiplies_its_die(game, level, damage):
    thief = hero("Pip", "thief", level=level, damage=("1d6+1",), strength_damage=2)
    table = Table(monster(), thief, game=game)
    table.do("attack", "Pip", "Beast", (9, 3), backstab=1)
    assert (table.rolls, table["Beast"].hp) == ([(13, 13, True)], 30 - damage)


def test_only_a_thief_backstabs_and_only_in_melee():
    table = bx(monster(), hero(), hero("Pip", "thief", weapons=(Weapon("Bow", ("1d6",), True),)))
    assert table.refusal("attack", "Brom", "Beast", backstab=1) == "Brom is no thief, and cannot backstab."
    assert table.refusal("attack", "Pip", "Beast", backstab=1, weapon=1) == "A backstab takes a melee weapon."


def test_what_will_rise_can_be_attacked_but_is_proposed_last():
    table = bx(monster(REGENERATION, name="Troll"), monster(name="Orc"), hero())
    table.damage("Troll", 30)
    assert likely_targets(table.fight, [table["Brom"]]) == table.keys("Orc")
    table.damage("Orc", 30)
    assert likely_targets(table.fight, [table["Brom"]]) == table.keys("Troll")
    picked = Selection(table.keys("Brom"), table.keys("Troll"))
    refusals = {offer.action.key: offer.refusal for offer in offers(table.fight, picked)}
    assert (refusals["attack"], refusals["grapple"].reason) == (None, "Troll is down.")
    table.do("attack", "Brom", "Troll", [4])  # It is helpless, so only the damage is rolled.
    assert table.told == ["Brom hits Troll for 4 damage."]
    assert (table["Troll"].hp, table["Troll"].will_rise) == (-4, True)
