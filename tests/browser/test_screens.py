import re

from ..sizes import tries
from .pages import LAPTOP, PHONE, sees

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
DOWNLOAD = re.compile("export|backup")
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"
# The bestiary's hundreds of like rows take axe as long as a dozen pages.
LONG_TABLES_ROWS = f"tbody tr:nth-child(n + {tries(30, thorough=5000)})"
DIALOGS = (
    "Share",
    "Edit Pip",
    "Damage, heal",
    "Condition",
    "More .",
    "Morale",
    "Declare a spell",
    "Note or roll",
    "Foes · 5",
    "Chgowiz",
    "Add from a file",
    "End",
)


def violations(page):
    from axe_playwright_python.sync_playwright import Axe

    if not page.evaluate("!!window.axe"):
        page.evaluate(Axe().axe_script)
    only_violations = WCAG | {"resultTypes": ["violations"]}  # the passes take longer to list than to find
    found = page.evaluate("async (options) => (await axe.run(options)).violations", only_violations)
    return [(page.url, fault["id"], fault["nodes"][0]["html"][:150]) for fault in found]


def wholly_in_view(page, selector):
    inside = """(all) => all.length && all.every((each) => {
        const box = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(box.left + box.width / 2, box.bottom - 4));
    })"""
    return page.eval_on_selector_all(selector, inside)


def test_two_dozen_bodies_and_two_grapples_fit_a_laptop(stage):
    dm = stage("crowd")
    dm.enter("5 2")
    dm.command("kob 1-4 grapple aramin 15 1")
    dm.command("kob 5-7 grapple mae 15 1")
    assert dm.page.locator("#roster .body").count() == 24
    assert dm.page.evaluate("document.documentElement.scrollHeight") == LAPTOP["height"]
    assert wholly_in_view(dm.page, "#roster .body, #go, .victim")


def test_with_thirty_goblins_the_party_and_whoever_is_acting_stay_in_view(stage):
    dm = stage("horde")
    dm.enter("5 2")
    dm.command("gob 1-2 attack 1 1")
    assert wholly_in_view(dm.page, "#roster .party .body, #roster .body:has([name=by]:checked)")
    assert dm.page.locator(".chip.acted").count() == 2


def test_twelve_holders_and_three_grapples_fit_a_small_phone(stage, player):
    dm = stage("horde")
    dm.enter("5 2")
    for line in ("gob 1-12 grapple mae 20 1", "gob 13-15 grapple pip 20 1", "aramin grapple gob 16 hit 1"):
        dm.command(line)
    sees(player, "Aramin grabs Goblin 16")
    assert player.locator(".tangle").count() == 3
    assert not player.evaluate(SCROLLS_SIDEWAYS)


def faults(page):
    """By day on a laptop, and by night on a phone, at which size it leaves the page.

    Loading a page and axe costs more than a second look.
    """
    page.eval_on_selector_all(LONG_TABLES_ROWS, "rows => rows.forEach(row => row.remove())")
    found = []
    for scheme, size in (("light", LAPTOP), ("dark", PHONE)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        assert not page.evaluate(SCROLLS_SIDEWAYS), (page.url, size)
        found += [(scheme, *fault) for fault in violations(page)]
    return found


def test_no_part_of_the_table_breaks_wcag_or_scrolls_sideways(stage, player):
    dm = stage("warren")
    page = dm.page
    found = faults(page)
    dm.enter("5 2")
    dm.command("kob 1-4 grapple aramin 15 1")
    dm.command("kob 5 -9")
    found += faults(page) + faults(player)
    for button in DIALOGS:
        page.set_viewport_size(LAPTOP)
        page.get_by_role("button", name=button).first.click(trial=True)  # it is within reach there too
        page.set_viewport_size(PHONE)
        dm.click(button)
        found += faults(page)
        page.keyboard.press("Escape")
    page.fill("#add [name=name]", "2 ogres, 1 gobiln, Frumkin, 2 wol")
    dm.sees("Dire wolf", "#suggestions")
    found += faults(page)
    dm.press("Enter")
    found += faults(page)
    page.keyboard.press("Escape")
    page.focus("#panel")
    dm.command("shaman attack pip 20")
    found += faults(page)
    assert not found, "\n".join(map(str, found))


def test_no_page_breaks_wcag_or_scrolls_sideways(dm, wrastle):
    page, found = dm.page, []
    dm.grab()
    visited, to_visit = set(), ["/"]
    while to_visit:
        page.goto(wrastle.url + (path := to_visit.pop()))
        visited.add(path)
        found += faults(page)
        links = page.eval_on_selector_all(
            "a[href^='/']:not([download])", "all => all.map(each => each.pathname)"
        )
        to_visit = list(
            {path for path in (*to_visit, *links) if path.endswith("/") and not DOWNLOAD.search(path)}
            - visited
        )
    assert len(visited) > 8
    assert not found, "\n".join(map(str, found))
