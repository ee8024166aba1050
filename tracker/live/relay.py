"""The relay hears what other processes change: other workers and machines, and `restore`."""

import logging
import threading
import time
from typing import NamedTuple, NoReturn

from django.db import connection

from ..data_folder import RESTORED
from .streams import CHANNEL, EVERYTHING, HANG_UP, PROCESS, hub

CENSUS_SECONDS = 10
_LAPSE_SECONDS = 3 * CENSUS_SECONDS
_PAUSE_SECONDS = 0.5

logger = logging.getLogger(__name__)


def start() -> None:
    listen = _listen if connection.vendor == "postgresql" else _watch_for_restore
    threading.Thread(target=listen, name="relay", daemon=True).start()


def _watch_for_restore() -> NoReturn:
    """SQLite has one server, and no way to notify it."""
    seen = _last_restore()
    while True:
        time.sleep(_PAUSE_SECONDS)
        latest = _last_restore()
        if latest != seen:
            seen = latest
            hub.after_a_restore()


def _last_restore() -> int | None:
    try:
        return RESTORED.stat().st_mtime_ns
    except OSError:
        return None


def _listen() -> NoReturn:
    import psycopg

    census = Census()
    complained = False
    while True:
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as database:
                database.execute(f"LISTEN {CHANNEL}")
                complained = False
                hub.announce_everything()  # whatever was said while we were away is lost
                while True:
                    for notice in database.notifies(timeout=_PAUSE_SECONDS):
                        _hear(notice.payload, census)
                    for message in census.news(hub.viewers_here(), time.monotonic()):
                        database.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message])
                    hub.count_elsewhere(census.totals(time.monotonic()))
        except psycopg.Error as error:
            if not complained:
                logger.error("Lost touch with the database, and trying again: %s", error)
            complained = True
            time.sleep(_PAUSE_SECONDS)


def _hear(message: str, census: "Census") -> None:
    match message.split():
        case [sender, *_] if sender == PROCESS:
            pass
        case [_, campaign] if campaign.isdecimal():
            hub.announce(int(campaign))
        case [_, word] if word == EVERYTHING:
            hub.after_a_restore()
        case [_, word, campaign] if word == HANG_UP and campaign.isdecimal():
            hub.hang_up(int(campaign))
        case [sender, campaign, viewers] if campaign.isdecimal() and viewers.isdecimal():
            census.hear(sender, int(campaign), int(viewers), time.monotonic())


class Count(NamedTuple):
    viewers: int
    heard_at: float


class Census:
    """This counts who watches each campaign through other workers. A count lapses unless it is repeated,
    so a dead worker's viewers do not haunt the DM."""

    def __init__(self) -> None:
        self._heard: dict[tuple[str, int], Count] = {}  # by worker and campaign
        self._told: dict[int, int] = {}
        self._repeat_at = 0.0

    def hear(self, worker: str, campaign: int, viewers: int, now: float) -> None:
        self._heard[worker, campaign] = Count(viewers, now)

    def news(self, here: dict[int, int], now: float) -> list[str]:
        """Returns what to tell other workers: the counts that have changed, and now and then all of them."""
        time_to_repeat = now >= self._repeat_at
        counts = dict.fromkeys(self._told, 0) | here  # a campaign that everyone has left is news too
        messages = []
        for campaign, viewers in counts.items():
            if time_to_repeat or viewers != self._told.get(campaign):
                messages.append(f"{PROCESS} {campaign} {viewers}")
        self._told = here
        if time_to_repeat:
            self._repeat_at = now + CENSUS_SECONDS
            if not messages:
                messages.append(PROCESS)  # speaking is how a dead connection is found out
        return messages

    def totals(self, now: float) -> dict[int, int]:
        totals: dict[int, int] = {}
        for (worker, campaign), count in list(self._heard.items()):
            if now - count.heard_at < _LAPSE_SECONDS:
                totals[campaign] = totals.get(campaign, 0) + count.viewers
            else:
                del self._heard[worker, campaign]
        return totals
