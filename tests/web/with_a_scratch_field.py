"""`test_adding_a_field.py` runs these in a copy of the source, where a combatant has the field `winded`."""

from dataclasses import replace
from io import BytesIO

import pytest
from django.core.management import call_command

from grapple_rules.commands.combatants import Edit
from grapple_rules.lab.matchup import DEFENDER
from grapple_rules.lab.state_key import describe
from tracker import fights
from tracker.campaigns.campaign_file import add_campaign

from ..lab.matchups import matchup
from .dm import Dm


@pytest.fixture(params=["Goblin 1", "Aramin"])
def winded(request, dm):
    """Returns the label of a foe, or of a member, who has just been winded."""
    dm.round()
    fights.perform(dm.encounter, Edit(dm.key_of(request.param), None, None, standing={"winded": 2}))
    return request.param


def test_it_needs_no_migration(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


def test_it_is_stored_undone_and_redone(dm, winded):
    assert (dm[winded].winded, dm["Goblin 2"].winded) == (2, 0)
    dm.post("undo/")
    assert dm[winded].winded == 0
    dm.post("redo/")
    assert dm[winded].winded == 2


def test_it_is_exported_with_its_history(dm, client, campaign, winded):
    exported = client.get(campaign.get_absolute_url() + "export/").getvalue()
    copy = Dm(client, add_campaign(campaign.owner, BytesIO(exported)).encounters.get())
    assert copy[winded].winded == 2
    copy.post("undo/")
    assert copy[winded].winded == 0


def test_it_changes_the_labs_state_key():
    fight = matchup().fight()
    defender = replace(fight[DEFENDER], winded=2)
    assert describe(replace(fight, combatants={**fight.combatants, DEFENDER: defender})) != describe(fight)
