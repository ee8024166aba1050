"""Exact odds, against the worked example, a second dice library, brute force and simulation."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest

from grapple_rules.engine import Act
from grapple_rules.errors import Refusal
from grapple_rules.lab.boil_down import standing
from grapple_rules.lab.bouts import Bout
from grapple_rules.lab.branching import TooLarge, branches, misses
from grapple_rules.lab.exact import Chain
from grapple_rules.lab.matchup import DEFENDER, NEW_ROUND, attackers_in, taken_down
from grapple_rules.lab.playbook import RESIST, orders, taking_part
from grapple_rules.lab.simulate import Proportion, after_rounds, takedown_round
from grapple_rules.variants import VARIANTS

from ..rules.table import aramin, creature, goblins, ogre
from ..sizes import SLOW_TO_PLAY, tries, tries_under
from .matchups import chain, matchup, unwatched

KEEN = {"thac0": 13, "weight": 250}  # so that plenty happens in a few rounds
MATCHUPS = {
    "like attackers": ((goblins(4, **KEEN), aramin(hit_dice="2")), {}),
    "unlike attackers": (
        (goblins(2, **KEEN), ogre(hit_dice="2"), goblins(1, **KEEN), aramin(hit_dice="3", height="12 ft")),
        {"game": "bx"},
    ),
    "a monster with a routine": (
        (creature("Man", "Goblins", 3, **KEEN), ogre(side="Party", damage=("1d2", "1d3"), hit_dice="2")),
        {"house": {"common.bare_hands": "1d3", "hit_dice_pool.die": 4}},
    ),
}
EVERY_CASE = [
    *(pytest.param(key, *case, id=f"{key}, {name}") for key in VARIANTS for name, case in MATCHUPS.items()),
    *(
        pytest.param(key, (goblins(9, thac0=28), aramin()), {"options": [option.key]}, id=option.key)
        for key, variant in VARIANTS.items()
        for option in variant.options
    ),
]


def within_reach(pair):
    """Returns it with no more attackers than the variant has exact odds for."""
    return pair.with_attackers(min(len(pair.attackers), pair.tactics.most_exact or len(pair.attackers)))


def test_the_worked_example():
    expected = ["0", "289/2500", "30923/125000", "57511/156250", "147490283/312500000"]
    assert chain(matchup()).takedown(5) == list(map(Fraction, expected))


def test_under_osric_the_first_hit_is_a_takedown():
    assert chain(matchup(grappling="osric")).takedown(3) == [1 - Fraction(4, 5) ** n for n in (4, 8, 12)]


def test_only_those_who_fit_grapple():
    crowded = chain(matchup(goblins(12), aramin(), options=["crowd_limit"]))
    assert crowded.takedown(4) == chain(matchup(goblins(8), aramin())).takedown(4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_one_chain_serves_every_smaller_crowd(variant):
    crowd = within_reach(matchup(goblins(5), aramin(), grappling=variant))
    shared = chain(crowd)
    for count in (len(crowd.attackers), 1, 2):
        alone = chain(matchup(goblins(count), aramin(), grappling=variant))
        assert shared.takedown(3, count) == alone.takedown(3)


@pytest.fixture
def icepool():
    return pytest.importorskip("icepool")


def test_a_blow_branches_as_icepool_says(icepool):
    fight = matchup(ogre(damage=("2d4+1", "1d6")), aramin(hp=99)).fight()
    dealt = defaultdict(Fraction)
    for chance, after in branches(fight, Act("attack", (DEFENDER + 1,), DEFENDER)):
        dealt[99 - after[DEFENDER].hp] += chance
    hits = icepool.d20 >= 12
    blows = hits.if_else(2 @ icepool.d4 + 1, 0) + hits.if_else(icepool.d6, 0)
    assert dealt == {total: blows.probability(total) for total in blows}


@pytest.mark.parametrize(("count", "each", "against"), [(1, 1, 1), (4, 1, 3), (3, 2, 8), (12, 1, 5)])
def test_pools_branch_as_icepool_says(icepool, count, each, against):
    cast = goblins(count, hit_dice=str(each)), aramin(hit_dice=str(against))
    fight = matchup(*cast, grappling="hit_dice_pool").fight()
    keys = tuple(who.key for who in attackers_in(fight))
    found = defaultdict(Fraction)
    for chance, missers in misses(fight, Act("grapple", keys, DEFENDER), [keys]):
        hitters = tuple(key for key in keys if key not in missers)
        ends = branches(fight, Act("grapple", hitters, DEFENDER), contest=True) if hitters else [(1, fight)]
        for further, after in ends:
            stunned = sum(condition.last_round - 1 for condition in after.conditions)
            end = "pinned" if taken_down(after) else "held" if after.holds else f"stunned {stunned}"
            found[end] += chance * further

    def told(margin):
        return "pinned" if margin > 0 else f"stunned {-margin}" if margin else "held"

    hits = count @ (icepool.d20 >= 17).if_else(1, 0)
    ends = hits.map(
        lambda n: ((n * each) @ icepool.d6 - against @ icepool.d6).map(told) if n else "stunned 0"
    )
    assert found == {end: ends.probability(end) for end in ends}


def all_but_hit_points(fight):
    everyone = [tuple((vars(who) | {"hp": 0, "temporary": 0}).values()) for who in fight.combatants.values()]
    return (*everyone, fight.holds, fight.conditions, repr(fight.variant_state))


def brute_force(fight, rounds):
    """Every total of every roll, with no bench, and with only identical fights merged."""

    def turn_ends(fight, turn, cast):
        for act in () if taken_down(fight) else turn.choices(fight, cast):
            try:
                ways = merged(branches(fight, act))
            except Refusal:
                continue
            return ways if turn.once else then(ways, lambda after: turn_ends(after, turn, cast))
        return [(1, fight)]

    def round_ends(fight):
        every = orders(fight, RESIST)
        for turns in every:
            ways = [(Fraction(1, len(every)), fight)]
            for turn in turns:
                ways = then(ways, lambda now, turn=turn: turn_ends(now, turn, taking_part(fight)))
            yield from then(ways, lambda now: [(1, now)] if taken_down(now) else branches(now, NEW_ROUND))

    def then(ways, step):
        return merged((chance * more, after) for chance, now in ways for more, after in step(now))

    def merged(ways):
        fights, chances = {}, Counter()
        for chance, after in ways:
            key = taken_down(after) or all_but_hit_points(after)
            fights[key] = after
            chances[key] += chance
        return [(chances[key], fights[key]) for key in fights]

    ways = [(1, fight)]
    for _ in range(rounds):
        ways = then(ways, round_ends)
        yield sum(chance for chance, after in ways if taken_down(after))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("second", [goblins(1), goblins(1, thac0=15, height="2 ft")], ids=["like", "unlike"])
def test_merging_changes_nothing(variant, second):
    defender = aramin(hit_dice="2", damage=("1d2",), strength_damage=0, weight=50)
    small = matchup(goblins(1), second, defender, grappling=variant, house={"hit_dice_pool.die": 2})
    rounds = 2 if VARIANTS[variant].grades else 3  # graded holds multiply the fights to be tried
    odds = chain(small).takedown(rounds)
    assert 0 < odds[-1] < 1
    assert odds == list(brute_force(small.fight(harmless=True), rounds))


def test_those_beyond_the_most_that_count_change_nothing():
    crowd = matchup(goblins(7, **KEEN), aramin(), grappling="result_table")
    assert chain(crowd).takedown(1) == list(brute_force(crowd.fight(harmless=True), 1))


def test_merging_keeps_the_age_of_a_grip_that_tightens():
    small = matchup(goblins(2, **KEEN), aramin(), grappling="result_table", options=["ongoing"])
    assert chain(small).takedown(3) == list(brute_force(small.fight(harmless=True), 3))


@pytest.mark.parametrize(
    ("level", "hit_dice"), [(2, "1-1"), (7, "1")], ids=["sweeping", "three in two rounds"]
)
def test_merging_keeps_a_fighters_extra_attacks(level, hit_dice):
    def against(**training):
        fighter = aramin(damage=("1d2",), strength_damage=0, **training)
        return matchup(goblins(2, hit_dice=hit_dice, **KEEN), fighter, grappling="trollsmyth")

    small = against(character_class="fighter", level=level)
    odds = chain(small).takedown(3)
    assert odds == list(brute_force(small.fight(harmless=True), 3))
    assert odds[-1] < chain(against()).takedown(3)[-1]


def agrees(chance, count, fights):
    """Within about four standard errors."""
    return abs(count / fights - chance) <= 2 * Proportion(count, fights).margin


@pytest.mark.parametrize(("variant", "cast", "rules"), EVERY_CASE)
def test_takedown_odds_agree_with_simulation(variant, cast, rules):
    pair, random = within_reach(matchup(*cast, grappling=variant, **rules)), Random(1)
    start = pair.fight(harmless=True)
    falls = [takedown_round(Bout(start, random), 4) for _ in range(tries_under(variant, 300))]
    for number, chance in enumerate(chain(pair).takedown(4), 1):
        assert agrees(chance, sum(bool(fall) and fall <= number for fall in falls), len(falls))


@pytest.mark.parametrize(("variant", "cast", "rules"), EVERY_CASE[: len(VARIANTS) * len(MATCHUPS)])
def test_standings_agree_with_simulation(variant, cast, rules):
    pair, random, exact = within_reach(matchup(*cast, grappling=variant, **rules)), Random(1), Counter()
    start = pair.fight(harmless=True)
    rounds = tries(2, thorough=3) if variant in SLOW_TO_PLAY else 3
    fights = tries_under(variant, 150)
    seen = Counter(standing(after_rounds(Bout(start, random), rounds)) for _ in range(fights))
    for chance, fight in chain(pair, ends_at_takedown=False).endings(rounds):
        exact[standing(fight)] += chance
    assert exact.total() == 1
    assert seen.keys() <= exact.keys()
    assert all(agrees(chance, seen[status], seen.total()) for status, chance in exact.items())


def test_work_stops_at_the_limit():
    with pytest.raises(TooLarge):
        Chain(matchup(goblins(12), aramin(), grappling="trollsmyth"), 50, unwatched).takedown(5)


def test_a_mountain_of_dice_is_not_counted():
    with pytest.raises(TooLarge):
        chain(matchup(goblins(), aramin(damage=("100d1000",)), grappling="trollsmyth")).takedown(1)
