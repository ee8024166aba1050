"""A new level asks about a typed figure, on a laptop and on a phone."""

import pytest

from .pages import LAPTOP, PHONE, sees


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_question_is_in_view_and_its_answer_is_saved(dm, wrastle, size):
    from playwright.sync_api import expect

    page = dm.page
    page.set_viewport_size(size)

    def save(label, typed):
        page.goto(f"{wrastle.url}/campaigns/1/party/1/")
        page.get_by_text("Class, attack and bonuses").click()
        page.get_by_label(label, exact=True).fill(typed)
        page.get_by_role("button", name="Save").click()

    save("THAC0", "12")
    sees(page, "THAC0 12")
    save("Level", "4")
    expect(page.get_by_label("Let it follow: 17")).to_be_in_viewport()
    page.get_by_label("Let it follow: 17").check()
    page.get_by_role("button", name="Save").click()
    sees(page, "Fighter 4 · AC 3 · THAC0 17")


def test_a_preview_does_not_drop_a_printed_xp_without_asking(dm):
    page = dm.page
    page.keyboard.press("/")
    dm.enter("troll")
    page.get_by_label("HD", exact=True).fill("8*")
    dm.press("Enter")
    sees(page, "Keep as typed: 789")
