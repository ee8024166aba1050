"""The players are told all about their own, even in hiding, and no more about a foe for having charmed it."""

import pytest

from grapple_rules.commands.combatants import Edit
from tracker import fights
from tracker.models import Campaign
from tracker.players import public

from .dm import text


@pytest.fixture
def dm(crypt):
    crypt.post("show/")
    crypt.round(2, 5)
    return crypt


def charm(dm, label):
    dm.post("command/", line=f"{label} save spells -20 or charmed")


def move_over(dm, label):
    fights.perform(dm.encounter, Edit(dm[label].key, None, "Party"))


@pytest.mark.parametrize("win_over", [charm, move_over])
@pytest.mark.parametrize(("show_health", "health"), [(True, "hurt"), (False, "")])
def test_a_foe_who_is_won_over_keeps_its_figures_and_dice(dm, watch, win_over, show_health, health):
    Campaign.objects.update(show_health=show_health)
    fights.perform(dm.encounter, Edit(dm["Kobold 1"].key, None, None, {}, {"hp": 7391, "max_hp": 7391}))
    win_over(dm, "Kobold 1")
    assert dm.fight.in_party(dm["Kobold 1"])
    dm.hurt("Kobold 1", "317")
    dm.hurt("Kobold 1", "+113")
    dm.act("attack", "Kobold 1", "Troll", "2")
    page = text(watch())
    assert "Kobold 1 misses Troll. Kobold 1 is healed. Kobold 1 is hurt." in page
    [row] = [row for row in public.view(dm.encounter.campaign).groups[0].rows if row.name == "Kobold 1"]
    assert row.health == health
    assert not [secret for secret in ("7391", "7187", "317", "113") if secret in page]
