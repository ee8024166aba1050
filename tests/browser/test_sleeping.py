"""Phones that are locked in the middle of an evening, and a television that must stay on."""

from .pages import sees
from .test_phones import TELEVISION, take_seat, throw

SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
COUNT_LOCKS = "window.locks = []; navigator.wakeLock.request = async (kind) => locks.push(kind);"


def lock(phone, dm):
    """It returns once the server has lost the phone's stream."""
    dm.sees("1 watching", "#share")
    phone.evaluate(SET_HIDDEN, True)
    dm.page.locator("#share", has_not_text="watching").wait_for()


def wake(phone):
    phone.evaluate(SET_HIDDEN, False)


def test_a_locked_phone_can_still_be_shown_a_fight(crypt, player):
    lock(player, crypt)
    crypt.click("Show the phones")
    wake(player)
    sees(player, "Ghoul")


def test_a_phone_sleeps_through_a_save_and_wakes(crypt, player, open_page):
    dm = crypt
    dm.click("Show the phones")
    player.close()
    brom = take_seat(open_page, dm, dm.watch_link(), "Brom")
    dm.enter("5 2")

    lock(brom, dm)
    dm.sees("1 seated", "#share")
    dm.command("ghoul 1 attack brom 20 1 1 / 2")
    dm.sees("Asking Brom for a save", "#inbox")
    assert brom.locator(".save").count() == 0
    wake(brom)
    sees(brom, "Save against paralysis", ".save")
    throw(brom, ".save", 20)
    dm.sees("Brom saves against paralysis", "#log")

    # This time it is locked with the question showing, and the DM answers for it.
    dm.command("ghoul 2 attack brom 20 1 1 / 3")
    sees(brom, "Brom’s save is", ".save")
    lock(brom, dm)
    dm.page.focus("#die")
    dm.enter("1")
    dm.enter()  # Wrastle rolls how long the paralysis lasts.
    dm.sees("Brom fails to save", "#log")
    wake(brom)
    sees(brom, "21 / 26", ".sheet")
    sees(brom, "paralysed", ".sheet")
    assert brom.locator(".save").count() == 0


def television(open_page, link, script):
    page = open_page("about:blank", TELEVISION)
    page.add_init_script(script)
    page.goto(f"{link}?tv")
    sees(page, "live", "#connection")
    return page


def test_a_television_asks_to_stay_awake_each_time_it_is_shown(player, open_page):
    page = television(open_page, player.url, COUNT_LOCKS)
    page.evaluate(SET_HIDDEN, True)
    wake(page)
    assert page.evaluate("locks") == ["screen", "screen"]
    assert page.locator("video").count() == 0


def test_a_television_with_no_wake_lock_plays_a_blank_film(player, open_page):
    page = television(open_page, player.url, "delete Navigator.prototype.wakeLock;")
    film = page.locator("video")
    film.evaluate("(film) => film.paused || film.play()")  # This waits for its first frame.
    assert film.evaluate("(film) => !film.paused && film.videoWidth > 0")
    page.click("text=Leave TV layout")
    sees(page, "Play your character")
