"""Remembered steps, against the same dice run through the engine every time."""

from itertools import islice
from random import Random

import pytest

from grapple_rules.lab import simulation_cache
from grapple_rules.lab.bouts import Bout
from grapple_rules.lab.matchup import DEFENDER
from grapple_rules.lab.simulate import whole_fight
from grapple_rules.variants import VARIANTS

from ..rules.table import aramin, goblins, ogre
from .matchups import matchup

FIGHTER = {"character_class": "fighter", "level": 7}
CASTS = {
    "sweeping": (goblins(3, hp=9, thac0=12, hit_dice="1-1"), aramin(hp=9, **FIGHTER | {"level": 2})),
    "unlike": (goblins(2, thac0=14), ogre(hp=12, hit_dice="2"), aramin(hp=12, **FIGHTER)),
}


def endings(bouts, count, wrestling):
    for bout in islice(bouts, count):
        ending = whole_fight(bout, wrestling=wrestling)
        yield ending.winner, ending.rounds, {key: max(0, hp) for key, hp in ending.hit_points.items()}


def played_in_full(start, random):
    while True:
        yield Bout(start, random)


@pytest.mark.parametrize("wrestling", [True, False])
@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_dice_give_the_same_fights(variant, cast, wrestling):
    start = matchup(*CASTS[cast], grappling=variant).fight()
    remembered = list(endings(simulation_cache.bouts(start, Random(1), wrestling=wrestling), 40, wrestling))
    full = list(endings(played_in_full(start, Random(1)), 40, wrestling))
    assert remembered == full
    assert len(set(map(repr, full))) > 5


def test_a_routine_stops_when_its_target_falls():
    start = matchup(ogre(thac0=1, damage=("3", "3", "3")), aramin(hp=4, thac0=60)).fight()
    for winner, rounds, hit_points in endings(simulation_cache.bouts(start, Random(1)), 5, wrestling=False):
        assert (winner, rounds, hit_points[DEFENDER]) == ("attackers", 1, 0)


def test_forgetting_changes_nothing(monkeypatch):
    start = matchup().fight()
    before = list(endings(simulation_cache.bouts(start, Random(1)), 20, wrestling=True))
    monkeypatch.setattr(simulation_cache, "_CAPACITY", 150)
    assert list(endings(simulation_cache.bouts(start, Random(1)), 20, wrestling=True)) == before
