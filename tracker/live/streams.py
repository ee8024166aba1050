"""This module pushes changes to open pages, as server-sent events.

A change is rendered once for each channel, and every viewer gets the same bytes. They are always the
whole current view, so a page that reconnects has nothing to catch up on.
"""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Callable, Container
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import NamedTuple

from django.db import Error, connection, transaction
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

HEARTBEAT_SECONDS = 5
MAX_STREAMS = 300  # to one link, in one process
DM = "dm"
PLAYERS = "players"
SEATS = "seats"  # each phone's own part of the players' page
_NO_SIGN_IN = (PLAYERS, SEATS)
_GIVE_WAY_SECONDS = 0.03  # for the pages that someone is waiting on to be drawn first

# What `relay` listens for. Each message begins with its sender.
CHANNEL = "wrastle"
PROCESS = secrets.token_hex(6)
EVERYTHING = "everything"  # has been restored from a backup
HANG_UP = "hang-up"

Render = Callable[[], str | None]  # None once the viewers may no longer look

logger = logging.getLogger(__name__)


class Feed(NamedTuple):
    name: tuple[str, object]  # its audience, and which of their pages
    render: Render


def _event(name: str, text: str = "") -> bytes:
    data = "".join(f"data: {line}\n" for line in re.split(r"\s*[\r\n]\s*", text.strip()))
    return f"event: {name}\n{data}\n".encode()


_GONE = _event("gone")


def _rendered(render: Render) -> str | None:
    try:
        return render()
    except Error:
        connection.close()  # it has been open a long time, and the database may have restarted
        return render()


class Channel:
    def __init__(self, feed: Feed, executor: ThreadPoolExecutor) -> None:
        self._is_a_seat = feed.name[0] == SEATS
        self.viewers: set[asyncio.Event] = set()
        self.message = b""
        self.closed = False
        self._stale = asyncio.Event()
        self._awaited = False
        # A fresh context, so that the task does not keep the first viewer's request alive.
        self._task = asyncio.create_task(self._keep_current(feed.render, executor), context=Context())

    def mark_stale(self, *, awaited: bool) -> None:
        self._awaited = self._awaited or awaited
        self._stale.set()

    def close(self) -> None:
        self.closed = True
        self._task.cancel()
        self._wake_viewers()

    async def _keep_current(self, render: Render, executor: ThreadPoolExecutor) -> None:
        loop = asyncio.get_running_loop()
        while True:
            self._stale.clear()
            self._awaited = False
            try:
                text = await loop.run_in_executor(executor, _rendered, render)
            except Exception:
                # Ending the streams makes each page say that it is out of touch, and try again.
                logger.exception("Could not update the open pages")
                await loop.run_in_executor(executor, lambda: connection.close())
                self.close()
                return
            kind = "seat" if self._is_a_seat else "update"
            message = _GONE if text is None else _event(kind, text)
            if message != self.message:
                self.message = message
                self._wake_viewers()
            if text is None:
                self.close()
                return
            await self._stale.wait()
            if not self._awaited:
                await asyncio.sleep(_GIVE_WAY_SECONDS)

    def _wake_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.set()


class Hub:
    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="live")
        self._campaigns: dict[int, dict[tuple[str, object], Channel]] = {}
        self._elsewhere: dict[int, int] = {}
        self._watched: set[int] = set()
        self._loop: asyncio.AbstractEventLoop | None = None

    def announce(self, campaign: int, but: Container[str] = ()) -> None:
        """Notes that something in this campaign may have changed. Any thread may call it."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._mark_stale, campaign, but, context=Context())

    def announce_everything(self) -> None:
        for campaign in self._campaigns.copy():
            self.announce(campaign)

    def hang_up(self, campaign: int) -> None:
        """Ends the streams that needed a sign-in. Any thread may call it."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._hang_up, campaign, context=Context())

    def after_a_restore(self) -> None:
        """Anything may have changed, and everyone is signed out."""
        for campaign in self._campaigns.copy():
            self.hang_up(campaign)
            self.announce(campaign)

    def watching(self, campaign: int) -> int:
        return self._players(campaign) + self._elsewhere.get(campaign, 0)

    def has_been_watched(self, campaign: int) -> bool:
        """A phone that is locked drops its stream, though its owner is still at the table."""
        return campaign in self._watched

    def viewers_here(self) -> dict[int, int]:
        viewers = {}
        for campaign in self._campaigns.copy():
            if count := self._players(campaign):
                viewers[campaign] = count
        return viewers

    def count_elsewhere(self, viewers: dict[int, int]) -> None:
        before = self._elsewhere
        self._elsewhere = viewers
        self._watched.update(viewers)
        for campaign in before.keys() | viewers.keys():
            if before.get(campaign) != viewers.get(campaign):
                self.announce(campaign, but=_NO_SIGN_IN)

    def is_full(self, campaign: int, name: tuple[str, object]) -> bool:
        channel = self._campaigns.get(campaign, {}).get(name)
        return channel is not None and len(channel.viewers) >= MAX_STREAMS

    def close(self) -> None:
        for channels in self._campaigns.values():
            for channel in channels.values():
                channel.close()

    async def follow(self, campaign: int, *feeds: Feed) -> AsyncIterator[bytes]:
        """Yields one stream, which ends when any of its feeds does."""
        self._loop = asyncio.get_running_loop()
        woken = asyncio.Event()
        sent = {self._join(campaign, feed, woken): b"" for feed in feeds}
        self._mark_stale(campaign, but=_NO_SIGN_IN)  # the DM sees how many are watching
        try:
            while True:
                fresh = next((channel for channel in sent if channel.message != sent[channel]), None)
                if fresh:
                    sent[fresh] = fresh.message
                    yield fresh.message
                    if fresh.message == _GONE:  # its other feed would only say the same
                        return
                    continue
                if any(channel.closed for channel in sent):
                    return
                woken.clear()
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await woken.wait()
                except TimeoutError:
                    yield _event("heartbeat")
        finally:
            for feed, channel in zip(feeds, sent, strict=True):
                self._leave(campaign, feed, channel, woken)
            self._mark_stale(campaign, but=_NO_SIGN_IN)

    def _join(self, campaign: int, feed: Feed, viewer: asyncio.Event) -> Channel:
        channels = self._campaigns.setdefault(campaign, {})
        if feed.name not in channels or channels[feed.name].closed:
            channels[feed.name] = Channel(feed, self._executor)
        channels[feed.name].viewers.add(viewer)
        if feed.name[0] == PLAYERS:
            self._watched.add(campaign)
        return channels[feed.name]

    def _leave(self, campaign: int, feed: Feed, channel: Channel, viewer: asyncio.Event) -> None:
        channel.viewers.remove(viewer)
        if not channel.viewers:
            channel.close()
            if self._campaigns[campaign].get(feed.name) is channel:
                del self._campaigns[campaign][feed.name]

    def _players(self, campaign: int) -> int:
        players = 0
        for (audience, _), channel in self._campaigns.get(campaign, {}).copy().items():
            if audience == PLAYERS:
                players += len(channel.viewers)
        return players

    def _hang_up(self, campaign: int) -> None:
        for (audience, _), channel in self._campaigns.get(campaign, {}).items():
            if audience not in _NO_SIGN_IN:
                channel.close()

    def _mark_stale(self, campaign: int, but: Container[str]) -> None:
        # A DM who changed the fight has it in the answer. News that is not for the players is for the DM.
        waiting = DM if PLAYERS in but else PLAYERS
        for (audience, _), channel in self._campaigns.get(campaign, {}).items():
            if audience not in but:
                channel.mark_stale(awaited=audience == waiting)


hub = Hub()


def announce(campaign: int, *, public: bool = True) -> None:
    """Tells open pages of a change, once it is safely stored. Unless `public`, mere watchers have no news."""
    transaction.on_commit(lambda: hub.announce(campaign, but=() if public else (PLAYERS,)))
    tell_other_workers(str(campaign))


def hang_up(campaign: int) -> None:
    """Ends the DM's streams, on every worker. A page that is still signed in gets back by itself."""
    transaction.on_commit(lambda: hub.hang_up(campaign))
    tell_other_workers(f"{HANG_UP} {campaign}")


def tell_other_workers(news: str) -> None:
    """PostgreSQL delivers it with the commit, so a change is never stored and left unannounced."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{PROCESS} {news}"])


def stream(campaign: int, name: tuple[str, object], render: Render, *more: Feed) -> HttpResponseBase:
    if hub.is_full(campaign, name):
        return HttpResponse("Too many pages have this link open.", "text/plain", status=429)
    return StreamingHttpResponse(
        hub.follow(campaign, Feed(name, render), *more),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )
