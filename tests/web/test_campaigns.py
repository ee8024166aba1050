from tracker.models import Campaign, Encounter

from .dm import Dm, text

RULES = {"game": "bx", "grappling": "chgowiz", "chgowiz_options": ["crowd_limit"]}


def test_a_campaign_picks_its_game_variant_and_options_and_its_encounters_play_them(client):
    client.post("/campaigns/new/", {"name": "Thursdays", **RULES})
    campaign = Campaign.objects.get(name="Thursdays")
    client.post(f"/campaigns/{campaign.pk}/encounters/new/", {"name": "The cellar"})
    rules = Dm(client, campaign.encounters.get()).fight.rules
    assert (rules.game, rules.options) == ("bx", {"crowd_limit"})


def test_every_choice_is_explained(client):
    page = text(client.get("/campaigns/new/"))
    assert "B/X Basic and Expert: unarmoured AC 9" in page
    assert "Only so many fit Sizes limit how many can hold one target." in page


def test_a_blank_name_is_refused_and_the_rest_is_kept(client):
    form = client.post("/campaigns/new/", {"name": " ", **RULES}).context["form"]
    assert list(form.errors) == ["name"]
    assert form["game"].value() == "bx"


def test_a_fight_that_has_begun_keeps_its_rules_until_told(client, dm, campaign):
    dm.round()
    client.post(f"/campaigns/{campaign.pk}/encounters/new/", {"name": "Later"})
    client.post(f"/campaigns/{campaign.pk}/edit/", {"name": "Demo", **RULES})
    assert Dm(client, Encounter.objects.get(name="Later")).fight.rules.game == "bx"
    assert dm.fight.rules.game == "osric"
    assert "(not the campaign’s)" in text(dm.get())
    dm.post("rules/adopt/")
    assert dm.fight.rules.game == "bx"


def test_an_encounter_is_renamed_deleted_and_brought_back_whole(client, dm, watch):
    dm.grab()
    before = dm.fight
    dm.post("edit/", 302, name="The ford")
    dm.post("delete/", 302)
    assert dm.get().status_code == 404
    assert "Goblin" not in text(watch())
    dm.post("restore/", 302)
    dm.post("resume/")
    assert (dm.encounter.name, dm["Goblin 1"]) == ("The ford", before[3])
    assert dm["Aramin"].hp == before[dm["Aramin"].key].hp


def test_a_deleted_campaign_takes_its_pages_with_it_until_brought_back(client, dm, campaign, watch):
    client.post(f"/campaigns/{campaign.pk}/delete/")
    assert (dm.get().status_code, watch().status_code) == (404, 404)
    assert "kept for 30 days. Demo campaign · deleted" in text(client.get("/"))
    client.post(f"/campaigns/{campaign.pk}/restore/")
    assert (dm.get().status_code, watch().status_code) == (200, 200)
