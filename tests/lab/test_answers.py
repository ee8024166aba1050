import json
from dataclasses import asdict, replace
from fractions import Fraction
from random import Random

import pytest

from grapple_rules.dice.sources import ScriptedDice
from grapple_rules.engine import Act, run
from grapple_rules.fight.statuses import BOUND, PINNED, statuses_of
from grapple_rules.formats.rules_file import read_rules
from grapple_rules.games import game_of
from grapple_rules.lab import boil_down, grapple_or_sword
from grapple_rules.lab.answers import LabAnswer, shown, written
from grapple_rules.lab.bouts import Bout
from grapple_rules.lab.branching import branches
from grapple_rules.lab.matchup import DEFENDER, attackers_in
from grapple_rules.lab.simulate import Proportion, after_rounds, whole_fight
from grapple_rules.lab.takedown import by_round
from grapple_rules.lab.topics import TOPICS
from grapple_rules.variants import VARIANTS

from ..rules.table import GOBLINS, Table, aramin, creature, goblins
from .matchups import matchup, question, unwatched


def ask(topic, pair=None, **details):
    return TOPICS[topic].answer(question(pair or matchup(), **{"fights": 40} | details), unwatched)


def test_takedown_leads_with_words_and_sets_every_variant_side_by_side():
    answer = ask("takedown")
    assert "for four goblins to take Aramin down within 5 rounds is 47.2%" in answer.words[0]
    assert answer.table[0] == ["Round", *(variant.name for variant in VARIANTS.values())]
    assert answer.table[2][:2] == ["2", "11.6%"]
    assert answer.notes[0].endswith("too large to work out exactly, under the Dungeon Masters Guide.")


def test_house_rules_stand_beside_the_book():
    answer = ask("takedown", matchup(house={"chgowiz.group_bonus": 0}))
    assert answer.table[0][-1] == "Ours"
    assert (answer.table[-1][1], answer.words[0][:10]) == ("47.2%", "Under Ours")
    assert answer.chart.series[-1].chances[-1] < 0.1


def test_how_many_it_takes():
    answer = ask("crowd")
    assert "it takes five goblins" in answer.words[0]
    assert (len(answer.table), answer.table[4][1]) == (13, "47.2%")


@pytest.mark.parametrize("variant", ["dmg", "d20"])
def test_a_whole_crowd_takes_hold(variant):
    start = matchup(goblins(8, thac0=10), aramin(), grappling=variant).fight(harmless=True)
    holders = [len(after_rounds(Bout(start, Random(seed)), 2).holds) for seed in range(5)]
    assert max(holders) > 3


def test_a_long_shot_is_simulated_only_until_it_is_as_sure_as_an_even_chance_would_be():
    asked = question(matchup(grappling="dmg"), rounds=1, fights=200)
    [chance] = by_round(asked, asked.matchup.rules, unwatched)
    assert chance.fights < 100
    assert chance.margin <= Proportion(100, 200).margin


@pytest.mark.parametrize("topic", ["takedown", "crowd", "table"])
def test_what_is_too_large_is_simulated_and_says_so(topic):
    answer = ask(topic, limit=0, fights=10, rounds=2)
    assert "too large to work out exactly" in answer.notes[0].lower()
    assert "seeded fights" in " ".join(answer.notes)
    assert "±" in " ".join(answer.table[-1])
    assert not answer.fractions


@pytest.mark.parametrize("topic", ["sword", "levels"])
def test_whole_fights_are_seeded_and_never_called_exact(topic):
    answer = ask(topic)
    assert answer == ask(topic)
    assert "seeded fights" in answer.notes[0]
    assert "exact" not in answer.markdown("")


def test_a_duel_to_the_first_hit_comes_out_as_worked_by_hand():
    # He hits on 11 and she on 6, each goes first half the time, and one round in eight nobody hits.
    duel = matchup(goblins(1, hp=1, thac0=14, ac=7), creature("Brenna", "Party", hp=1, ac=3, thac0=13))
    record = grapple_or_sword.record(duel, 2000, unwatched, wrestling=False)
    assert float(record.won) == pytest.approx((0.5 + 0.25 * 0.5) / 2 / 0.875, abs=record.won.margin)
    assert record.rounds.value == pytest.approx(8 / 7, abs=2 * record.rounds.margin)
    assert record.fallen.value == record.damage_taken.value == float(record.lost)
    assert record.damage_dealt.value == float(record.won)


@pytest.mark.parametrize("variant", VARIANTS)
def test_wrestlers_win_when_the_rules_would_let_them_bind(variant):
    start = matchup(goblins(6, thac0=1, hp=99, weight=250), aramin(hp=999), grappling=variant).fight()
    bout = Bout(start, Random(1))
    assert whole_fight(bout, wrestling=True).winner == "attackers"
    bind = Act("bind", (DEFENDER + 1,), DEFENDER)
    fight = replace(
        bout.fight, combatants={key: replace(who, actions=1) for key, who in bout.fight.combatants.items()}
    )
    bound = run(fight, bind, ScriptedDice()).fight
    assert statuses_of(bound, bound[DEFENDER]) == [BOUND]


def test_a_fighter_sweeps_through_goblins():
    fighter = aramin(hp=99, thac0=1, character_class="fighter", level=4)
    start = matchup(goblins(4, hp=1, hit_dice="1-1"), fighter).fight()
    assert whole_fight(Bout(start, Random(1)), wrestling=False).rounds == 1


def test_a_fight_that_nobody_can_win_ends():
    start = matchup(goblins(1, thac0=60), aramin(thac0=60)).fight()
    assert whole_fight(Bout(start, Random(1)), wrestling=False).winner == "nobody"


def test_a_level_brings_hit_points_and_a_better_attack():
    fighter = matchup(goblins(), aramin(hp=18, thac0=None, character_class="fighter", level=3))
    typed = matchup(goblins(), aramin(hp=18, thac0=16, character_class="fighter", level=3))
    game = game_of(fighter.rules)
    assert fighter.at_level(9).defender.hp == 54
    assert [game.thac0(pairing.at_level(9).defender.sheet) for pairing in (fighter, typed)] == [12, 10]


@pytest.mark.parametrize(
    ("better", "said"),
    [
        (
            ["Weapons"] * 2 + [""] + ["Wrestling"] * 9,
            "becomes the better plan for four goblins against Aramin at level 4.",
        ),
        (
            ["Weapons"] * 2 + [""] + ["Wrestling"] * 9,
            "Weapons lead at levels 1–2. It is too close to call at level 3.",
        ),
        (["Wrestling"] * 12, "is already the better plan"),
        ([""] * 12, "at no level up to 12"),
    ],
)
def test_the_level_where_wrestling_takes_over_is_named(better, said):
    assert said in " ".join(grapple_or_sword.crossover(matchup(), better))


def test_a_lead_within_the_margin_is_not_clear():
    assert Proportion(500, 1000).margin == pytest.approx(0.031, abs=0.001)
    assert Proportion(0, 100).margin == pytest.approx(0.037, abs=0.001)
    assert not Proportion(52, 100).clearly_above(Proportion(48, 100))
    assert Proportion(5200, 10_000).clearly_above(Proportion(4800, 10_000))


@pytest.mark.parametrize("faces", boil_down.DICE)
@pytest.mark.parametrize("seed", range(1, 9))
def test_every_face_is_shared_out_and_none_is_a_whole_face_wrong(seed, faces):
    weights = Random(seed).choices(range(1, 1000), k=seed)
    chances = [weight / sum(weights) for weight in weights]
    shares = boil_down.share_out(chances, faces)
    assert sum(shares) == faces
    assert all(abs(share - chance * faces) < 1 for share, chance in zip(shares, chances, strict=True))


def test_a_table_shows_its_rounding_error():
    assert ask("table").table[2:] == [
        ["too rare", "prone", "1.8%", "0%", "−1.8"],
        ["9-15", "held", "36.2%", "35.0%", "−1.2"],
        ["16-20", "pinned", "22.2%", "25.0%", "+2.8"],
    ]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_plays_as_one_roll_with_the_chances_shown(variant):
    pair = matchup(grappling=variant)
    answer = ask("table", pair, die=100)
    fight = pair.under(read_rules(answer.house)).fight()
    grapple = Act("grapple", tuple(who.key for who in attackers_in(fight)), DEFENDER)
    played = [boil_down.standing(after) for _, after in branches(fight, grapple)]
    promised = dict(zip(answer.chart.labels, answer.chart.series[1].chances, strict=True))
    assert len(played) == 100
    assert played.count(None) / 100 == promised["free"]
    assert played.count(PINNED) / 100 == promised.get("pinned", 0)


def test_an_answer_survives_storage_and_keeps_names_as_text_in_markdown():
    answer = ask("table", matchup(goblins(), creature("*Al|<b>*", "Party")))
    markdown = LabAnswer.from_json(json.loads(json.dumps(asdict(answer)))).markdown("Boil")
    assert markdown == answer.markdown("Boil")
    assert r"\*Al\|\<b\>\*" in markdown
    assert "\n| d20 | Result | True chance | On the die | Rounding error |\n| :-- |" in markdown


def test_a_long_shot_is_never_shown_as_impossible():
    tiny = Fraction(1, 10**5000)
    assert [shown(chance) for chance in (tiny, 1 - tiny, tiny * 0)] == ["under 0.1%", "over 99.9%", "0%"]
    assert written(tiny) == "1/1" + "0" * 5000


def boiled_table(variant):
    house = ask("table", matchup(grappling=variant), die=100).house["house"]["changes"]
    rows = house["result_table.table"]["rows"]
    face_for = {row["words"]: int(row["roll"].partition("-")[0]) for row in rows}
    return Table(grappling="result_table", house=house), face_for


def test_a_boiled_table_takes_the_whole_group_three_rounds():
    table, face_for = boiled_table("chgowiz")
    table.do("grapple", GOBLINS, "Aramin", [face_for["free"]])
    for _ in range(2):
        table.round()
        assert table.refusal("grapple", GOBLINS, "Aramin") == "Goblin 1 is still wrestling."
    table.round()
    table.do("grapple", GOBLINS, "Aramin", [face_for["held"]])
    table.round()
    assert "is not pinned" in table.refusal("bind", "Goblin 1", "Aramin")


@pytest.mark.parametrize("variant", ["osric", "trollsmyth"])
def test_a_boiled_hold_can_be_bound_where_the_real_one_can(variant):
    table, face_for = boiled_table(variant)
    table.do("grapple", GOBLINS, "Aramin", [face_for["held"]])
    table.round()
    table.do("bind", "Goblin 1", "Aramin")
    assert table.status("Aramin") == {"bound"}
