import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grapple_rules.variants import VARIANTS
from tracker.models import Campaign, HouseRules

from .adding import as_sent, hidden_fields, new_encounter
from .dm import GOBLINS, text

TABLE = "result_table.table"


@pytest.fixture
def house(client, campaign):
    def post(path="", **data):
        return client.post(f"/campaigns/{campaign.pk}/house/{path}", {"name": "Ours"} | data, follow=True)

    return post


def stored():
    return HouseRules.objects.get().written["changes"]


def table(dice, *rows):
    cells = {f"{TABLE}-{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}
    return cells | {f"{TABLE}-dice": dice}


def test_a_changed_number_is_marked_played_and_can_be_reset(house, dm):
    page = text(house(**{"chgowiz.group_bonus": "+3", "chgowiz.size_step": "2"}))
    assert (stored(), page.count("changed Reset to +2")) == ({"chgowiz.group_bonus": 3}, 1)
    assert "For three more +9" in text(dm.get("panel/", **dm.picks(GOBLINS, "Aramin")))
    shown = house(**{"chgowiz.group_bonus": "3", "common.bare_hands": "d3", "reset": "chgowiz.group_bonus"})
    assert stored() == {"chgowiz.group_bonus": 3}
    house(**on_the_page(shown))
    assert stored() == {"common.bare_hands": "1d3"}


def test_a_bad_number_is_named_kept_and_saves_nothing(house):
    response = house(**{"chgowiz.group_bonus": "lots", "chgowiz.size_step": "1"})
    assert list(response.context["form"].errors) == ["chgowiz.group_bonus"]
    assert b'value="lots"' in response.content
    assert not HouseRules.objects.exists()


def test_the_table_editor_names_gaps_and_overlaps_and_shows_each_chance(house):
    data = table(
        "2d6", {"roll": "2-6", "words": "a"}, {"roll": "6-7", "words": "b"}, {"roll": "", "words": ""}
    )
    for page in (text(house("check/", **data)), text(house(**data))):
        assert "No row covers 8-12. More than one row covers 6." in page
        assert "42%" in page
    assert not HouseRules.objects.exists()


def test_a_table_of_the_dms_own_is_saved_and_reaches_the_players_card(house, client, campaign, stranger):
    client.post(
        f"/campaigns/{campaign.pk}/edit/", {"name": "Demo", "game": "bx", "grappling": "result_table"}
    )
    house(
        **table(
            "d12",
            {"roll": "4-12", "words": "<i>headlock", "effects": ["pinned"], "rounds": "d3"},
            {"roll": "1-3", "words": "slips"},
        )
    )
    assert [row["roll"] for row in stored()[TABLE]["rows"]] == ["1-3", "4-12"]
    page = text(stranger.get(f"/watch/{campaign.watch_token}/rules/"))
    assert "By Guy" in page
    assert "The house’s own table" in page
    assert "4-12 <i>headlock pinned 1d3 75%" in page


def test_a_table_that_the_campaign_does_not_play_says_so_and_can_be_played(house):
    page = text(house(**table("d2", {"roll": "1-2", "words": "They tussle"})))
    assert "Your changes to Guy’s result table are not played here" in page
    assert "not played here" not in text(house("choose/", grappling="result_table"))
    rules = Campaign.objects.get().ruleset
    assert (rules.grappling, list(rules.house.values)) == ("result_table", [TABLE])


def test_a_control_character_in_a_row_is_refused(house):
    assert "Give one line of plain text." in text(house(**table("d2", {"roll": "1-2", "words": "a\x07b"})))
    assert not HouseRules.objects.exists()


@pytest.mark.parametrize("words", ["a\x07b", "\x1b", "{by} {0} {", "%s %"])
def test_a_row_that_was_stored_with_odd_words_still_opens_and_plays(house, dm, words):
    house(**table("d2", {"roll": "1-2", "words": "tussle"}))
    rules = HouseRules.objects.get()
    rules.written["changes"][TABLE]["rows"][0]["words"] = words
    rules.save()
    assert house("choose/", grappling="result_table").status_code == 200
    dm.round()
    dm.act("grapple", "Goblin 1", "Aramin", "20 1")
    assert dm.log[-1].startswith("Goblin 1 grapples Aramin: ")


def test_house_rules_are_shared_between_campaigns_unless_copied(house, client, campaign):
    house(**{"chgowiz.group_bonus": "3"})
    other = Campaign.objects.create(owner=campaign.owner, name="Other", rules=campaign.rules)
    client.post(f"/campaigns/{other.pk}/house/choose/", {"house_rules": HouseRules.objects.get().pk})
    house(**{"chgowiz.group_bonus": "4"})
    house(**{"chgowiz.group_bonus": "5", "copy": ""})
    houses = [owned.ruleset.house for owned in Campaign.objects.order_by("pk")]
    assert [(house.name, *house.values.values()) for house in houses] == [("Ours (2)", 5), ("Ours", 4)]


def test_an_exported_file_imports_as_it_was(house, client, campaign):
    house(name='Gary’s "best"', **{"trollsmyth.hold_at": "0.5"})
    exported = client.get(f"/campaigns/{campaign.pk}/house/export/")
    assert exported["Content-Disposition"] == 'attachment; filename="garys-best.json"'
    assert exported.json() == {"format": 1, "name": 'Gary’s "best"', "changes": {"trollsmyth.hold_at": "1/2"}}
    HouseRules.objects.all().delete()
    house("import/", file=SimpleUploadedFile("rules.json", exported.content))
    assert Campaign.objects.get().house_rules.written == exported.json()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"{", "Not JSON"),
        (b"[" * 40 + b"]" * 40, "nested too deeply"),
        (b"[" * 50_000 + b"]" * 50_000, "nested too deeply"),
        (b" " * 200_000, "The limit is 100 KB"),
        (json.dumps({"format": 2, "new": 1}).encode(), "from a newer Wrastle"),
        (
            json.dumps({"format": 1, "name": "x", "changes": {"common.death_at": 5}}).encode(),
            "common.death_at: Give",
        ),
    ],
    ids=["broken", "deep", "deeper", "big", "newer", "bad value"],
)
def test_a_bad_file_says_why_and_changes_nothing(house, content, message):
    assert message in text(house("import/", file=SimpleUploadedFile("rules.json", content)))
    assert not HouseRules.objects.exists()


def test_a_two_round_effect_comes_back_under_undo_and_outlasts_arrivals_and_corrections(dm):
    dm.post("rules/", game="osric", grappling="result_table")
    dm.round()
    dm.act("grapple", "Goblin 1", "Aramin", "17 2 2")
    running = dm.fight.conditions
    dm.add("Wolf", hit_points="9")
    dm.post("sides/2/", name="Party", party="on", initiative=6)
    assert "cannot move, 1 more round" in text(dm.get())
    dm.round()
    dm.round()
    assert dm.fight.conditions == ()
    dm.post("undo/")
    assert dm.fight.conditions == running


BONUS = "chgowiz.group_bonus"


def bonuses():
    return {str(rules): rules.written["changes"].get(BONUS) for rules in HouseRules.objects.all()}


def on_the_page(response):
    """Returns what the page would send if nothing on it were touched."""
    form = response.context["form"]
    rows = [row for table in form.tables.values() for row in (table, *table.rows)]
    return hidden_fields(response) | as_sent(form, *rows)


@pytest.mark.parametrize("meanwhile", [{"copy": "", "name": "Theirs"}, {}], ids=["moved on", "edited"])
def test_a_page_left_open_overwrites_nothing_until_the_dm_is_told(house, meanwhile):
    left_open = on_the_page(house(**{BONUS: "3"}))
    house(**{BONUS: "5"}, **meanwhile)
    before = bonuses()
    told = house(**left_open | {BONUS: "4"})
    assert "to put" in text(told)
    assert (bonuses(), told.context["form"][BONUS].value()) == (before, "4")
    house(**on_the_page(told) | {"name": "Mine", "copy": ""})
    assert bonuses() == before | {"Mine": 4}


def test_a_number_and_a_table_that_two_windows_change_are_both_kept(house):
    left_open = on_the_page(house(**{BONUS: "3"}))
    house(**{BONUS: "3"}, **table("d2", {"roll": "1-2", "words": "They tussle"}))
    house(**left_open | {BONUS: "4"})
    assert (stored()[BONUS], stored()[TABLE]["rows"][0]["words"]) == (4, "They tussle")


@pytest.mark.parametrize("what", ["all", TABLE])
def test_resetting_a_table_or_everything_waits_for_save(house, what):
    ours = table("d4", {"roll": "1-4", "words": "slips"}) | {BONUS: "3"}
    house(**ours)
    shown = house(**ours, reset=what)
    assert "Nothing is saved until you press Save." in text(shown)
    assert stored().keys() == {BONUS, TABLE}
    form = shown.context["form"]
    house(**as_sent(form, form.tables[TABLE], *form.tables[TABLE].rows))
    assert stored() == ({} if what == "all" else {BONUS: 3})


def test_deleting_a_set_asks_first_and_spares_a_fight_that_has_begun(house, dm, client, campaign):
    house(**{BONUS: "3"})
    dm.round()
    prepared = new_encounter(client, campaign)
    asked = house("delete/", house_rules=HouseRules.objects.get().pk)
    assert "Demo campaign will play by the book" in text(asked)
    assert bonuses() == {"Ours": 3}
    house("delete/", **hidden_fields(asked), sure="")
    assert (bonuses(), prepared.fight.rules.house.name, dm.fight.rules.house.name) == ({}, "", "Ours")


def test_an_encounter_with_its_own_variant_takes_later_house_rules_whatever_is_undone(house, dm):
    dm.post("rules/", game="osric", grappling="trollsmyth")
    house(**{BONUS: "3"})
    assert (dm.fight.rules.grappling, dm.fight.rules.house.name) == ("trollsmyth", "Ours")
    dm.post("undo/")
    assert (dm.fight.rules.grappling, dm.fight.rules.house.name) == ("chgowiz", "Ours")
    dm.post("redo/")
    assert (dm.fight.rules.grappling, dm.fight.rules.house.name) == ("trollsmyth", "Ours")


def test_the_card_reached_from_a_fight_has_that_fights_rules(dm):
    dm.round()
    dm.post("rules/", game="osric", grappling="trollsmyth")
    assert f'href="{dm.base}card/"' in dm.get("rules/").content.decode()
    assert dm.get("card/").context["card"].variant == VARIANTS["trollsmyth"].name


@pytest.mark.parametrize("path", ["choose/", "delete/"])
@pytest.mark.parametrize("number", ["9" * 30, "9" * 5000], ids=["30 digits", "5,000 digits"])
def test_a_huge_number_names_no_set(house, path, number):
    assert "no longer here" in text(house(path, house_rules=number))


def test_a_set_that_another_tab_has_deleted_is_said_to_be_gone(house, client, campaign):
    house(**{"chgowiz.group_bonus": "3"})
    pk = HouseRules.objects.get().pk
    house("delete/", house_rules=pk, sure="")
    assert "no longer here" in text(client.get(f"/campaigns/{campaign.pk}/house/export/", follow=True))
    house(**{"chgowiz.group_bonus": "4"})
    for path, data in (("delete/", {"sure": ""}), ("delete/", {}), ("choose/", {})):
        assert "Those house rules are no longer here." in text(house(path, house_rules=pk, **data))
    assert Campaign.objects.get().house_rules == HouseRules.objects.get()
