"""What must hold under every variant and game, tried on seeded random fights."""

from random import Random

import pytest

from grapple_rules import sources
from grapple_rules.games import GAMES
from grapple_rules.rules_file import write_rules
from grapple_rules.ruleset import Ruleset
from grapple_rules.variants import VARIANTS, variant_of
from tracker import fights

from .dm import Dm
from .random_fight import CAST, RandomDm

STEPS = 120


@pytest.fixture
def random_dm(campaign, monkeypatch):
    def start(game, variant, cast=CAST, **manner):
        random = Random(f"{game} {variant}")
        monkeypatch.setattr(sources, "Random", lambda: random)
        options = frozenset(each.key for each in VARIANTS[variant].options if random.random() < 0.5)
        campaign.rules = write_rules(Ruleset(game, variant, options))
        campaign.running = fights.create(campaign, "Random", foes="Goblins", arrivals=cast)
        campaign.save()
        return RandomDm(campaign.running, random, **manner)

    return start


def check_possible(fight):
    variant = variant_of(fight.rules)
    assert len({hold.holder for hold in fight.holds}) == len(fight.holds)
    assert len({each.label for each in fight.combatants.values()}) == len(fight.combatants)
    for hold in fight.holds:
        holder, target = fight[hold.holder], fight[hold.target]
        assert variant.has_holds
        assert holder != target
        assert (holder.down, target.down, fight.is_held(holder)) == (False, False, False)
        assert hold.since_round <= fight.round
    for condition in fight.conditions:
        assert not fight[condition.target].down
        assert not condition.source or not fight[condition.source].down
        assert condition.last_round is None or condition.last_round >= fight.round
    for each in fight.combatants.values():
        assert each.hp <= each.max_hp
        assert each.actions >= 0
        assert not each.pinned or (variant.has_pins and fight.is_held(each))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_fights_stay_possible_offer_truly_and_undo_to_the_start(
    random_dm, game, variant, client, watch
):
    dm = random_dm(game, variant)
    start = dm.fight
    for step in range(STEPS):
        dm.step()
        check_possible(dm.fight)
        if step % 10 == 0:
            assert Dm(client, dm.encounter).get().status_code == watch().status_code == 200
    assert {"attack", "grapple"} <= dm.accepted

    end, entries = dm.fight, fights.done(dm.encounter).count()
    for _ in range(entries):
        fights.undo(dm.encounter, dm.encounter.revision)
    assert dm.fight == start
    for _ in range(entries):
        fights.redo(dm.encounter, dm.encounter.revision)
    assert dm.fight == end
