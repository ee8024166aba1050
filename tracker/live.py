"""Pushing changes to open pages, as server-sent events.

A change is rendered once for each channel, and every viewer gets the same bytes. They are always the
whole current view, so a page that reconnects has nothing to catch up on.
"""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context

from django.db import connection, transaction
from django.http import StreamingHttpResponse

HEARTBEAT_SECONDS = 5
PLAYERS = "players"

Render = Callable[[], str | None]  # None once the viewers may no longer look

logger = logging.getLogger(__name__)


def _event(name: str, text: str = "") -> bytes:
    data = "".join(f"data: {line}\n" for line in re.split(r"\s*[\r\n]\s*", text.strip()))
    return f"event: {name}\n{data}\n".encode()


class Channel:
    def __init__(self, render: Render, executor: ThreadPoolExecutor) -> None:
        self.viewers: set[asyncio.Event] = set()
        self.message = b""
        self.closed = False
        self.stale = asyncio.Event()
        # A fresh context, so that the task does not keep the first viewer's request alive.
        self._task = asyncio.create_task(self._keep_current(render, executor), context=Context())

    def close(self) -> None:
        self.closed = True
        self._task.cancel()
        self._wake_viewers()

    async def _keep_current(self, render: Render, executor: ThreadPoolExecutor) -> None:
        loop = asyncio.get_running_loop()
        while True:
            self.stale.clear()
            try:
                text = await loop.run_in_executor(executor, render)
            except Exception:
                # Ending the streams makes each page say that it is out of touch, and try again.
                logger.exception("Could not update the open pages")
                await loop.run_in_executor(executor, lambda: connection.close())
                return self.close()
            message = _event("gone") if text is None else _event("update", text)
            if message != self.message:
                self.message = message
                self._wake_viewers()
            if text is None:
                return self.close()
            await self.stale.wait()

    def _wake_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.set()


class Hub:
    def __init__(self) -> None:
        self.executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="live")
        self._campaigns: dict[int, dict[tuple[str, object], Channel]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    def announce(self, campaign: int) -> None:
        """From any thread: something in this campaign may have changed."""
        if self._loop and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._mark_stale, campaign, None, context=Context())

    def watching(self, campaign: int) -> int:
        channels = self._campaigns.get(campaign, {}).copy()
        return sum(len(channel.viewers) for (audience, _), channel in channels.items() if audience == PLAYERS)

    def close(self) -> None:
        for channels in self._campaigns.values():
            for channel in channels.values():
                channel.close()

    async def follow(self, campaign: int, name: tuple[str, object], render: Render) -> AsyncIterator[bytes]:
        self._loop = asyncio.get_running_loop()
        channels = self._campaigns.setdefault(campaign, {})
        if name not in channels or channels[name].closed:
            channels[name] = Channel(render, self.executor)
        channel, woken, sent = channels[name], asyncio.Event(), b""
        channel.viewers.add(woken)
        self._mark_stale(campaign, but=PLAYERS)  # the DM sees how many are watching
        try:
            while channel.message != sent or not channel.closed:
                if channel.message != sent:
                    sent = channel.message
                    yield sent
                    continue
                woken.clear()
                try:
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        await woken.wait()
                except TimeoutError:
                    yield _event("heartbeat")
        finally:
            channel.viewers.remove(woken)
            if not channel.viewers:
                channel.close()
                if channels.get(name) is channel:
                    del channels[name]
            self._mark_stale(campaign, but=PLAYERS)

    def _mark_stale(self, campaign: int, but: str | None) -> None:
        for (audience, _), channel in self._campaigns.get(campaign, {}).items():
            if audience != but:
                channel.stale.set()


hub = Hub()


def announce(campaign: int) -> None:
    """Tell open pages of a change, once it is safely stored."""
    transaction.on_commit(lambda: hub.announce(campaign))


def stream(campaign: int, name: tuple[str, object], render: Render) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        hub.follow(campaign, name, render),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )
