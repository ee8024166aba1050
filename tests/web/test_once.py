"""A form that makes something, sent twice."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tracker.models import Campaign, Creature, Encounter, HouseRules, Submission
from tracker.views import once

from .adding import hidden_fields
from .dm import text

RULES = {"game": "bx", "grappling": "chgowiz"}


@pytest.mark.parametrize(
    ("page", "action", "typed", "made"),
    [
        ("/campaigns/new/", "", {"name": "Thursdays", **RULES}, Campaign),
        ("{campaign}encounters/new/", "", {}, Encounter),
        ("{campaign}", "{encounter}copy/", {}, Encounter),
        ("{campaign}bestiary/creature/", "", {"name": "Snark", "ac": 5}, Creature),
        ("{campaign}house/", "", {"name": "Ours", "copy": ""}, HouseRules),
    ],
)
def test_the_second_sending_is_led_to_what_the_first_made(client, campaign, dm, page, action, typed, made):
    places = {"campaign": campaign.get_absolute_url(), "encounter": dm.base}
    page = page.format(**places)
    action = action.format(**places) or page
    before = made.objects.count()
    sent = hidden_fields(client.get(page)) | typed
    assert client.post(action, sent).url == client.post(action, sent).url
    assert made.objects.count() == before + 1


def test_the_same_form_opened_afresh_makes_another(client, campaign):
    page = campaign.get_absolute_url() + "encounters/new/"
    made = {client.post(page, hidden_fields(client.get(page))).url for _ in range(2)}
    assert len(made) == 2


def test_a_file_sent_twice_is_imported_once(client, campaign):
    file = client.get(campaign.get_absolute_url() + "export/").getvalue()
    sent = hidden_fields(client.get("/campaigns/import/"))
    for _ in range(2):
        client.post("/campaigns/import/", sent | {"file": SimpleUploadedFile("ours.json", file)})
    assert Campaign.objects.count() == 2


def test_a_form_that_is_changed_and_sent_again_makes_a_second_thing(client):
    sent = hidden_fields(client.get("/campaigns/new/")) | RULES
    for name in (" ", " ", "Mondays", "Fridays"):
        client.post("/campaigns/new/", sent | {"name": name})
    assert Campaign.objects.count() == 3


def test_a_second_sending_that_outwaits_the_first_says_so_and_makes_nothing(client, monkeypatch):
    monkeypatch.setattr(once, "PATIENCE_SECONDS", 0)
    sent = hidden_fields(client.get("/campaigns/new/")) | RULES | {"name": "Mondays"}
    client.post("/campaigns/new/", sent)
    Submission.objects.update(led_to="")
    assert "still at work on the first" in text(client.post("/campaigns/new/", sent))
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize(
    "path",
    [
        "{campaign}delete/",
        "{campaign}restore/",
        "{campaign}bestiary/creature/delete/?name=Ours",
        "{campaign}bestiary/powers/delete/?name=Ours",
        "{campaign}module/discard/",
        "{campaign}party/3/retire/",
        "{campaign}party/3/recall/",
        "{campaign}lab/3/cancel/",
        "{campaign}share/blank/",
        "{campaign}share/seats/",
        "{encounter}delete/",
        "{encounter}restore/",
        "{encounter}archive/",
        "{encounter}conditions/forget/",
    ],
)
def test_putting_away_or_bringing_back_what_already_is_leads_to_the_same_place(client, campaign, dm, path):
    path = path.format(campaign=campaign.get_absolute_url(), encounter=dm.base)
    first, second = (client.post(path, {"seat": 3, "free": ""}, follow=True) for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 200)
    assert first.redirect_chain == second.redirect_chain


@pytest.mark.parametrize(
    ("path", "words"), [("combatants/3/remove/", "no longer"), ("reminders/3/dismiss/", "been dealt with")]
)
def test_removing_what_has_left_a_fight_is_refused_in_words(dm, path, words):
    dm.on("Goblin 1", "remove/")
    response = dm.client.post(dm.base + path, {"revision": dm.encounter.revision})
    assert (response.status_code, words in text(response)) == (422, True)
