"""Every page is written for Safari 15 and Chromium 85.

No browser so old can be run here. So the files are read for likely slips, and Chromium is stripped of what
those two lack.
"""

import re

import pytest

from ..server import ROOT
from .pages import TablePage, sees

STATIC = ROOT / "static"
TOO_NEW = re.compile(
    r":has\(|:is\(|:where\(|:not\([^()]*,|\binset:|-(?:inline|block)(?:-start|-end)?:|aspect-ratio|color-mix"
    r"|@container|@layer|\d[dsl]vh|\" / \"|(?<![-\w])(?:appearance|user-select):|\bpopover|\binert\b"
    r"|(?:align-items|justify-content): (?:start|end)|\.submitter|\.at\(|findLast|toSorted|toReversed"
    r"|structuredClone|hasOwn\(|AbortSignal\.|\.role ="
)
# Only the DM's pages load `older_browsers.js`.
SUPPLIED = re.compile(r"<dialog|showModal|replaceChildren|requestSubmit")
OPTIONAL_STYLES = re.compile(r"^@supports .*?^}", re.MULTILINE | re.DOTALL)
AFTER_A_FALLBACK = re.compile(r"^( +)(?:-webkit-)?([\w-]+): .*;\n\1\2: .*;$", re.MULTILINE)

STRIP = """
    delete HTMLFormElement.prototype.requestSubmit;
    delete Element.prototype.replaceChildren;
    delete Array.prototype.findLastIndex;
    for (const name of ["open", "show", "showModal", "close"]) delete HTMLDialogElement.prototype[name];
"""
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
PAINT = """(element) => [null, "::before"].map((part) => getComputedStyle(element, part).backgroundColor)"""


def slips(pattern, files):
    found = {}
    for path in files:
        needed = AFTER_A_FALLBACK.sub("", OPTIONAL_STYLES.sub("", path.read_text("utf-8")))
        found[path.name] = pattern.findall(needed)
    assert found
    return {name: words for name, words in found.items() if words}


def with_imports(script):
    yield script
    for name in re.findall(r'^import .*"(.+)";$', script.read_text("utf-8"), re.MULTILINE):
        yield from with_imports(script.parent / name)


def test_no_page_needs_anything_newer_than_the_floor():
    files = [*STATIC.rglob("*.js"), *STATIC.rglob("*.css"), *ROOT.glob("templates/**/*.html")]
    assert slips(TOO_NEW, files) == {}


def test_the_players_page_needs_nothing_that_only_the_dm_is_supplied_with():
    assert slips(SUPPLIED, [*with_imports(STATIC / "watch.js"), *ROOT.glob("templates/watch/*")]) == {}


@pytest.fixture
def dm(open_page, wrastle):
    page = open_page("about:blank")
    page.add_init_script(STRIP)
    page.goto(wrastle.link)
    return TablePage(page)


def test_a_paste_is_previewed_put_aside_and_added(dm):
    with dm.answered():
        dm.page.locator("#add [name=name]").evaluate(PASTE, "2 orcs\n1 ogre")
    sees(dm.page, "Hit points", "dialog.imitated .preview")
    dm.page.keyboard.press("Escape")
    dm.page.click("#add [name=resume]")
    with dm.answered():
        dm.page.click("dialog .primary")
    dm.sees("Ogre", "#roster")
    assert not dm.page.is_visible("dialog")


def test_a_dialog_takes_the_keys_and_shuts_out_the_page(dm):
    dm.enter("5 2")
    dm.hit_points("Aramin")
    dm.page.locator("#next").dispatch_event("click")
    dm.enter("3")
    dm.sees("17 / 20", "#roster")
    dm.sees("Goblins · acting", "#roster")
    dm.press("ArrowRight")
    dm.press("n")
    dm.sees("Party · acting", "#roster")


def test_what_is_picked_is_coloured_by_styles_that_every_browser_has(dm):
    dm.enter("2 5")
    dm.pick("Aramin")
    for boxes, painted in (
        (".row [name=by]", " ~ .mark"),
        ("[name=target]", " ~ .mark"),
        (".offer input", ""),
    ):
        picked, other = [
            dm.page.locator(f"{boxes}{state}{painted}").first.evaluate(PAINT)
            for state in (":checked", ":not(:checked)")
        ]
        assert picked != other
