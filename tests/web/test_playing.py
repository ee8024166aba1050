import pytest

from .dm import GOBLINS, text


def test_the_panel_gives_the_face_the_chance_and_every_modifier(dm):
    page = text(dm.get("panel/", **dm.picks(GOBLINS, "Aramin"), modifier=1))
    for expected in ("Grapple G 12+ · 45%", "THAC0 20 against AC 3 For three more +6", "Size −2"):
        assert expected in page


def test_a_refusal_says_why_and_can_be_allowed_anyway(dm):
    dm.grab()
    assert "Attack and grapple: Aramin is held. Allow anyway" in text(dm.get("panel/", **dm.picks("Aramin")))
    assert "Aramin is held." in text(dm.act("attack", "Aramin", "Goblin 1", "2", status=422))
    assert "ruling" in text(dm.act("attack", "Aramin", "Goblin 1", "2", anyway="attack"))
    assert dm.log[-2:] == ["Allowed anyway. Aramin is held.", "Aramin misses Goblin 1."]


def test_nothing_changes_until_the_last_die_and_the_first_survives_a_reload(dm):
    dm.round()
    before = dm.fight
    dm.act("grapple", GOBLINS, "Aramin", "15")
    assert dm.fight == before
    assert "= 19, needed 17" in text(dm.get())
    dm.post("answer/", die="2")
    assert (dm["Aramin"].hp, dm.holders("Aramin")) == (19, list(GOBLINS))


def test_an_empty_die_box_rolls_the_rest_or_just_one(dm):
    dm.act("attack", GOBLINS, "Aramin", roll="one", modifier=-20)
    assert len(dm.encounter.pending["answers"]) == 1
    dm.post("answer/")
    assert dm.log == [f"{label} misses Aramin." for label in GOBLINS]


def test_a_called_total_and_a_damage_total_count_no_bonus_twice(dm):
    dm.act("attack", "Aramin", "Goblin 3", "11", meaning_attack="total")
    page = text(dm.post("answer/", die="5", meaning_="final"))
    assert "Called 11, needed 11; called 5" in page
    assert dm["Goblin 3"].hp == 1


def test_an_action_in_progress_survives_a_correction_to_someone_else(dm):
    dm.act("attack", "Aramin", "Goblin 3", verdict="hit")
    dm.hurt("Goblin 1", "1")
    dm.post("answer/", die="1")
    assert dm["Goblin 3"].hp == 4


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"die": "21"}, "A d20 has no 21."),
        ({"die": "1d"}, "Type the die’s face"),
        ({"die": "15", "modifier": "lots"}, "Modifier: Give a whole number"),
    ],
)
def test_bad_input_is_named_kept_and_changes_nothing(dm, data, message):
    before = dm.encounter.revision
    response = dm.act("grapple", GOBLINS, "Aramin", status=422, **data)
    assert message in text(response)
    assert all(f'value="{typed}"' in response.content.decode() for typed in data.values())
    assert dm.encounter.revision == before


def test_bad_initiative_is_kept_beside_its_box(dm):
    response = dm.round(7, 2, status=422)
    assert "Give a whole number from 1 to 6." in text(response)
    assert 'value="7"' in response.content.decode()
    assert dm.fight.round == 0


@pytest.mark.parametrize("path", ["act/", "answer/", "round/", "turn/", "undo/", "redo/", "overrule/"])
@pytest.mark.parametrize("revision", ["0", "", "x"])
def test_a_stale_or_doubled_click_changes_nothing(dm, path, revision):
    dm.grab()
    before = dm.fight, dm.encounter.revision
    response = dm.post(path, 409, revision=revision, action="break_free", **dm.picks("Aramin"))
    assert "The fight had already moved on" in text(response)
    assert (dm.fight, dm.encounter.revision) == before


def test_overruling_a_miss_asks_for_damage_and_is_one_step_to_undo(dm):
    dm.round()
    dm.act("grapple", GOBLINS, "Aramin", "3")
    missed = dm.fight
    dm.overrule("Grapple")
    assert "= 7, needed 17, ruled a hit" in text(dm.post("answer/", die="2"))
    assert (dm["Aramin"].hp, dm.holders("Aramin")) == (19, list(GOBLINS))
    dm.post("undo/")
    assert dm.fight == missed


def test_overruling_leaves_the_other_attackers_dice_as_they_fell(dm):
    dm.act("attack", GOBLINS[:3], "Aramin", "18 19 20 / 1 2 4")
    dm.overrule("Goblin 1")
    assert dm["Aramin"].hp == 14
    dm.overrule("Goblin 3")
    assert dm["Aramin"].hp == 18


def test_an_overruled_result_is_struck_out_and_taken_from_the_players(dm, watch):
    dm.act("attack", "Bugbear", "Aramin", "20 3 4")
    assert "overruled" in text(dm.overrule("Bugbear"))
    assert "unseen" not in text(watch())
    dm.post("undo/")
    assert "Something unseen hits Aramin for 7 damage." in text(watch())


def test_letting_go_is_never_the_chosen_action(dm):
    dm.grab()
    choosing = dm.get("panel/", **dm.picks("Goblin 1")).context["choosing"]
    assert ([tile.key for tile in choosing.tiles], choosing.chosen) == (["release"], None)


def test_a_correction_leaves_the_action_being_set_up(dm):
    response = dm.hurt("Goblin 1", "1", panel=f"by={dm.key_of('Aramin')}&target=5&modifier=-1&die=12")
    assert "Aramin against Goblin 3" in text(response)
    assert b'value="12"' in response.content


def test_holders_and_their_penalty_outlast_a_round_and_a_reload(dm):
    dm.grab()
    dm.round()
    assert "−8 held by four" in text(dm.get())


def test_the_penalty_falls_as_a_holder_dies_and_all_let_go_when_the_victim_is_removed(dm):
    dm.grab()
    assert "−6 held by three" in text(dm.hurt("Goblin 2", "9"))
    dm.on("Aramin", "remove/")
    assert not dm.encounter.holds.exists()


def test_holds_pins_and_prone_are_set_and_cleared_by_hand(dm):
    dm.on("Aramin", "holds/", holders=[dm["Goblin 1"].key], pinned="on", prone="on")
    assert dm.log == ["Goblin 1 has hold of Aramin.", "Aramin is pinned.", "Aramin is prone."]
    dm.on("Aramin", "holds/", pinned="on")
    assert (dm.holders("Aramin"), dm["Aramin"].pinned, dm["Aramin"].prone) == ([], False, False)


@pytest.mark.parametrize(
    ("data", "hp"), [({"amount": "+3"}, 13), ({"amount": "3", "heal": ""}, 13), ({"amount": "-3"}, 7)]
)
def test_damage_and_healing(dm, data, hp):
    dm.hurt("Aramin", "10")
    dm.on("Aramin", "hp/", **data)
    assert dm["Aramin"].hp == hp


def test_the_log_pages_back_to_its_first_line(dm):
    for _ in range(20):
        dm.round()
    first = dm.get()
    assert "Round 5 " not in text(first)
    rest = dm.get(f"log/{first.context['log'].earlier}/")
    assert [entry.round for entry in rest.context["log"].entries] == [5, 4, 3, 2, 1]
