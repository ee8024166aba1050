"""Faster than paper, counted in clicks and keys."""

from .pages import TablePage, sees


def test_the_grapple_the_escape_the_pin_damage_and_undo(dm):
    dm.enter("5 2")
    with dm.steps(4):
        dm.choose("g")
        dm.enter("15")
        dm.enter("1")
    dm.press("n")
    with dm.steps(1):
        dm.enter("14")
    dm.enter("4 1")
    with dm.steps(1):
        dm.enter("15")
    dm.sees("Four goblins pin Aramin.", "#log")
    with dm.steps(2):
        dm.hit_points("Goblin 3")
        dm.enter("4")
    dm.sees("2 / 6", "#roster")
    with dm.steps(1):
        dm.press("u")
    dm.sees("6 / 6", "#roster")


def test_six_kobolds_attack_three_targets(stage):
    dm = stage("six")
    dm.enter("5 2")
    with dm.steps(4):
        for name in ("Aramin", "Brenna", "Pip"):
            dm.click(f"Target {name}", "checkbox")
        dm.enter("1 2 3 4 5 6")
    dm.sees("Six kobolds attack Aramin, Brenna and Pip: no hits. Rolled 1, 2, 3, 4, 5, 6", "#log")
    dm.page.click(".volley summary")
    for line in ("Kobold 2 misses Aramin.", "Kobold 3 misses Brenna.", "Kobold 6 misses Pip."):
        dm.sees(line, "#log")


def test_enter_in_the_empty_add_box_starts_the_fight_and_does_no_more(dm):
    dm.choose("/")
    dm.enter()
    dm.press("u")
    dm.sees("Not started", "#bar")


def test_several_of_a_folded_group_are_targeted_without_a_keyboard(stage):
    dm = stage("six")
    dm.enter("2 5")
    dm.click("Select all of Party")
    for number in (2, 4, 5):
        dm.click(f"Pick Kobold {number}")
    dm.sees("Pip against three kobolds", "#panel")


def test_arrow_keys_pick_who_acts_and_on_whom(stage):
    dm = stage("six")
    dm.enter("2 5")
    dm.press("ArrowRight")
    dm.press("ArrowDown")
    dm.sees("Brenna against Kobold 2", "#panel")


def test_a_call_typed_without_clicking_the_box_is_read_as_a_call(dm):
    dm.enter("5 2")
    dm.choose("g")
    dm.enter("miss")
    dm.sees("Four goblins fail to grab Aramin. Called a miss", "#log")
    dm.press("n")
    dm.enter("ac 8")
    dm.sees("Called AC 8", "#log")


def test_a_die_typed_when_none_is_wanted_does_nothing(dm):
    dm.grab()
    dm.page.keyboard.type("14")
    dm.page.keyboard.press("Enter")
    dm.sees("Nothing is waiting for a die")
    dm.sees("Goblins · acting", "#roster")


def test_keys_typed_ahead_of_the_server_are_not_lost(dm):
    dm.page.keyboard.type("5 2\ng15\n2\nn14\n")
    dm.sees("Aramin cannot break free.", "#log")
    dm.sees("Four goblins grab Aramin for 1 damage.", "#log")


def test_keys_do_not_fire_in_a_field_and_are_listed_under_the_question_mark(dm):
    dm.enter("5 2")
    dm.page.keyboard.type(";run")
    assert dm.page.input_value("#command input") == "run"
    dm.page.keyboard.press("Escape")
    dm.choose("?")
    dm.sees("G Grapple", "#keys")
    assert dm.page.is_visible("#keys")
    dm.page.keyboard.press("Escape")
    assert not dm.page.is_visible("#keys")
    dm.sees("Goblins · acting", "#roster")


def test_the_command_line_completes_and_previews(dm):
    dm.page.keyboard.type(";gob 1-4 gr")
    dm.sees("gob 1-4 grapple", "#command output")
    dm.page.keyboard.press("Tab")
    dm.page.keyboard.type("aramin 15")
    dm.sees("Four goblins: grapple Aramin (13+ · 40%), with 15", "#command output")
    dm.page.keyboard.press("Enter")
    dm.sees("Damage: 1d2-1", "#panel")
    dm.enter("1")
    dm.sees("Four goblins grab Aramin.", "#log")


def test_an_update_keeps_half_typed_initiative_its_focus_and_the_scroll(stage, open_page, wrastle):
    dm = stage("horde")
    dm.page.set_viewport_size({"width": 1366, "height": 400})
    dm.page.evaluate("roster.scrollTop = 60")
    dm.page.keyboard.type("5 ")
    second = TablePage(open_page(wrastle.new_link()))
    second.page.goto(dm.page.url)
    second.command("pip -2")
    dm.sees("7 / 9", "#roster")
    assert dm.page.evaluate("roster.scrollTop") == 60
    dm.enter("2")
    dm.sees("Foes 5, Party 2", "#log")


def test_a_player_sees_their_own_character_first_and_the_newest_result_marked(stage, player):
    dm = stage("six")
    dm.enter("5 2")
    player.select_option("#me", "Pip")
    player.reload()
    sees(player, "live", "#connection")
    dm.command("pip -2")
    sees(player, "Pip 7 / 9", ".cards > :first-child.mine")
    sees(player, "Pip takes 2 damage.", ".fresh")
