"""What was set for a later round outlasts whatever the DM does meanwhile."""

from dataclasses import replace
from io import BytesIO

from grapple_rules.commands.reminders import MOST_GROUPS
from tracker.campaigns.campaign_file import add_campaign

from .dm import Dm, text


def test_reinforcements_join_their_side_under_its_new_name(dm):
    dm.post("reminders/", round=2, coming="2 orcs", side="Goblins")
    dm.post("sides/1/", name="Raiders")
    dm.post(f"reminders/{dm.fight.reminders[0].key}/bring/")
    assert [side.name for side in dm.fight.sides.values()] == ["Raiders", "Party"]
    assert dm["Orc 1"].side == dm["Goblin 1"].side


def test_a_copy_of_the_encounter_has_them_too(dm, client, campaign):
    dm.post("reminders/", round=3, text="North door", coming="2 orcs")
    dm.post("copy/", 302)
    copy = Dm(client, campaign.encounters.latest("pk"))
    assert copy.pk != dm.pk
    assert copy.fight.reminders == dm.fight.reminders


def test_no_more_can_wait_than_an_export_can_bring_back(dm, client, campaign):
    dm.add("Frumkin", hit_points="5", notes="é" * 5000)
    dm.post("reminders/", round=2, coming=", ".join(["2 frumkins"] * (MOST_GROUPS - 1)))
    dm.post("reminders/", round=3, coming="2 frumkins")
    assert "can be waiting" in text(dm.post("reminders/", 422, round=4, coming="2 frumkins"))
    imported = add_campaign(
        campaign.owner, BytesIO(client.get(f"/campaigns/{campaign.pk}/export/").getvalue())
    )
    assert Dm(client, imported.encounters.get()).fight.reminders == dm.fight.reminders


def test_the_command_line_sets_what_the_dialog_does(dm):
    dm.post("reminders/", round=3, coming="2 orcs, 3 goblins")
    [by_dialog] = dm.fight.reminders
    dm.post("undo/")
    dm.post("command/", line="reinforce 3 2 orcs, 3 goblins")
    assert dm.fight.reminders == (replace(by_dialog, key=by_dialog.key + 1),)
    assert dm.log == ["Set for round 3: two orcs and three goblins"]
