"""The party's list, where each answer replaces the boxes that the DM is typing in."""

from ..server import Visitor


def test_wounds_typed_box_after_box_all_land_and_a_double_click_rests_once(dm, wrastle):
    page = dm.page
    page.goto(f"{wrastle.url}/campaigns/1/")
    for name, wound in (("Aramin", "-9"), ("Wilda", "-8")):
        box = page.get_by_label(f"{name}’s hit points")
        box.click()
        box.click()  # which would leave a caret before the old figure
        page.keyboard.type(wound)
    page.keyboard.press("Enter")
    page.wait_for_selector("#hp-2[value='3']")
    page.locator(".htmx-request").first.wait_for(state="detached")

    page.fill("#healing", "2")
    page.get_by_role("button", name="Rest").hover()
    for click in (1, 2):  # slowly, so that the first is answered before the second lands
        page.mouse.down(click_count=click)
        page.mouse.up(click_count=click)
        page.wait_for_selector("#hp-2[value='5']")
    page.locator(".htmx-request").first.wait_for(state="detached")
    page.reload()
    assert [page.input_value(f"#hp-{key}") for key in (1, 2, 3)] == ["13", "5", "6"]


def test_the_table_of_a_prepared_encounter_keeps_up_with_the_party(dm, wrastle):
    dm.sees("20 / 20", "#roster")
    Visitor(wrastle, wrastle.new_link()).post("/campaigns/1/party/1/hp/", hp="13")
    dm.sees("13 / 20", "#roster")
