import json

from grapple_rules.engine import Act
from grapple_rules.powers import read_power
from tracker import fights
from tracker.campaigns import own_powers
from tracker.fights import snapshots, storage

from .dm import text
from .test_campaign_file import exported, imported

RAY = "Frost ray: spell, 1 target, 2d6 cold"
OIL = "Burning oil: on a hit, 1d8 fire a round for 2 rounds"


def write(client, campaign, line, changing="", **data):
    return client.post(f"/campaigns/{campaign.pk}/bestiary/powers/?name={changing}", {"powers": line} | data)


def kept(owner):
    return [own.power for own in own_powers.by_name(owner)]


def test_a_line_is_read_back_as_it_is_typed(client):
    said = text(
        client.get("/powers/words/", {"powers": f"{RAY}\r\n<b>Sting: on a hit, save vs posion or die"})
    )
    assert "When cast, on one creature: 2d6 cold" in said
    assert (
        "&lt;b&gt;Sting: on a hit, save vs <mark>posion</mark> or die"
        in client.get(
            "/powers/words/", {"powers": "<b>Sting: on a hit, save vs posion or die"}
        ).content.decode()
    )


def test_a_nul_is_refused_like_any_other_fault(client):
    assert "plain text" in text(client.get("/powers/words/", {"powers": "A: \0"}))


def test_a_power_is_kept_changed_and_deleted(client, campaign):
    assert write(client, campaign, OIL).status_code == 302
    assert "Burning oil." in text(client.get(f"/campaigns/{campaign.pk}/bestiary/powers/"))
    write(client, campaign, "Oil: on a hit, 1d8 fire", changing="burning oil")
    assert kept(campaign.owner) == [read_power("Oil: on a hit, 1d8 fire")]
    assert "cannot be undone" in text(client.get(f"/campaigns/{campaign.pk}/bestiary/powers/?name=Oil"))
    client.post(f"/campaigns/{campaign.pk}/bestiary/powers/delete/?name=Oil")
    assert kept(campaign.owner) == []


def test_a_bad_line_is_refused_at_its_word_and_stays_in_the_box(client, campaign):
    page = write(client, campaign, "Sting: on a hit, paralised").content.decode()
    assert "At “paralised”" in page
    assert 'value="Sting: on a hit, paralised"' in page
    assert "Write one line" in text(write(client, campaign, ""))
    assert kept(campaign.owner) == []


def test_a_second_of_one_name_does_not_replace_the_first(client, campaign):
    write(client, campaign, RAY)
    assert "You already have Frost ray" in text(write(client, campaign, "frostray: spell, 9d6"))
    assert kept(campaign.owner) == [read_power(RAY)]


def test_a_second_press_keeps_it_once_and_does_not_complain(client, campaign):
    assert [write(client, campaign, RAY, once="abc").status_code for _ in range(2)] == [302, 302]


def test_every_fight_knows_the_dms_spells_whatever_is_undone(client, campaign, dm):
    dm.round()
    assert snapshots.of(dm.encounter).own_spells == ()
    write(client, campaign, RAY)
    write(client, campaign, OIL)
    dm.post("undo/")
    later = fights.create(campaign, "Later")
    assert snapshots.of(dm.encounter).own_spells == storage.load(later).own_spells == (read_power(RAY),)
    client.post(f"/campaigns/{campaign.pk}/bestiary/powers/delete/?name=Frost ray")
    assert snapshots.of(dm.encounter).own_spells == ()


def test_another_dm_has_none_of_them(client, campaign, other_dm):
    write(client, campaign, OIL)
    assert "1d8 fire" in text(client.get("/powers/words/", {"powers": "burning oil"}))
    assert "1d8 fire" not in text(other_dm.get("/powers/words/", {"powers": "burning oil"}))
    assert "Did you mean Burning oil?" in text(client.get("/powers/words/", {"powers": "burnin oil"}))


def test_they_travel_in_the_campaigns_file(client, campaign, other_dm):
    write(client, campaign, RAY)
    write(client, campaign, OIL)
    file = exported(client, campaign)
    theirs = imported(other_dm, file)
    write(other_dm, theirs, "Frost ray: spell, 3d6 cold", changing="Frost ray")
    again = imported(other_dm, file)
    assert kept(theirs.owner) == [read_power(OIL), read_power("Frost ray: spell, 3d6 cold")]
    assert storage.load(again.encounters.first()).own_spells == (read_power("Frost ray: spell, 3d6 cold"),)


def test_a_file_may_lack_them(client, campaign):
    older = json.loads(exported(client, campaign))
    del older["powers"]
    assert kept(imported(client, json.dumps(older).encode()).owner) == []


def test_a_spell_written_in_the_middle_of_a_fight_can_be_cast(client, campaign, crypt):
    crypt.round(1, 6)
    write(client, campaign, "Web: spell, 1 target, 7 cold")
    cast = Act("cast", (crypt["Mazir"].key,), crypt["Troll"].key, named="web")
    fights.perform(crypt.encounter, cast)
    assert crypt["Troll"].hp == 23
