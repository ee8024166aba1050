"""The lab takes two fights for one only if they differ in nothing that counts."""

from dataclasses import dataclass, fields, replace
from operator import attrgetter

import pytest

from grapple_rules.fight.state import Combatant, Condition, Hold
from grapple_rules.lab.grouped_positions import BenchedPositions
from grapple_rules.lab.matchup import DEFENDER
from grapple_rules.lab.positions import Positions
from grapple_rules.lab.state_key import IGNORED, describe
from grapple_rules.lab.waiting_attackers import NOBODY
from grapple_rules.variants import VARIANTS

from ..rules.table import aramin, goblins
from .matchups import chain, matchup

GOBLIN = DEFENDER + 1
START = matchup(goblins(1), aramin()).fight(harmless=True)
PIECES = {
    Combatant: START[GOBLIN],
    Hold: Hold(GOBLIN, DEFENDER, since_round=0, order=1),
    Condition: Condition(START.next_key, "stunned", DEFENDER, last_round=2),
}


def fight_with(piece):
    if isinstance(piece, Hold):
        return replace(START, holds=(piece,))
    if isinstance(piece, Condition):
        return replace(START, conditions=(piece,), next_key=piece.key + 1)
    return replace(START, combatants={**START.combatants, piece.key: piece})


def with_a_scratch_field(piece):
    @dataclass(frozen=True)
    class Scratch(type(piece)):
        winded: bool = False

    return Scratch(**vars(piece))


@pytest.mark.parametrize("kind", PIECES)
def test_a_scratch_field_counts(kind):
    piece = with_a_scratch_field(PIECES[kind])
    assert describe(fight_with(piece)) == describe(fight_with(replace(piece)))
    assert describe(fight_with(piece)) != describe(fight_with(replace(piece, winded=True)))


@pytest.mark.parametrize("kind", PIECES)
def test_every_field_counts_unless_it_is_ignored_for_a_reason(kind):
    piece = PIECES[kind]
    names = {field.name for field in fields(kind)}
    for name in names - IGNORED[kind].keys():
        assert describe(fight_with(replace(piece, **{name: "changed"}))) != describe(fight_with(piece)), name
    assert IGNORED[kind].keys() <= names
    assert all(IGNORED[kind].values())


@pytest.mark.parametrize("variant", VARIANTS)
def test_what_is_kept_for_the_party_and_the_summary_never_tells_fights_apart(variant):
    """These count, like any field. They cost the lab nothing only because it never changes them."""
    kept = attrgetter("arrived", "fought", "removed", "left_under", "max_hp_lost")
    pair = matchup(goblins(2), aramin(), grappling=variant)
    endings = chain(pair, ends_at_takedown=False).endings(rounds=1)
    fights = [pair.fight(), *(fight for _, fight in endings)]
    assert len({kept(who) for fight in fights for who in fight.everyone}) == 1


@pytest.mark.parametrize("winded", [False, True])
def test_the_bench_takes_nobody_whose_scratch_field_it_would_forget(winded):
    goblin = with_a_scratch_field(START[GOBLIN])
    positions = BenchedPositions(fight_with(goblin))
    _, bench = positions.split(fight_with(replace(goblin, actions=0, winded=winded)))
    assert (bench == NOBODY) == winded


@pytest.mark.parametrize("kind", [Positions, BenchedPositions])
def test_the_keys_of_conditions_do_not_tell_fights_apart(kind):
    positions = kind(START)
    stunned = PIECES[Condition]
    position = positions.split(fight_with(stunned))
    assert positions.split(fight_with(replace(stunned, key=99))) == position
    assert positions.split(fight_with(replace(stunned, last_round=3))) != position
