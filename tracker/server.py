"""Uvicorn, with a listener that can open to the local network while it runs."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from .live import hub
from .network import LOOPBACK, door


def bind(port: int, everywhere: bool) -> socket.socket:
    return socket.create_server(("0.0.0.0" if everywhere else LOOPBACK, port))


class Server(uvicorn.Server):
    def __init__(self, listener: socket.socket, when_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            "tracker.asgi:application",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,  # paths hold tokens
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._listener = listener
        self._port = listener.getsockname()[1]
        self._when_ready = when_ready

    def play(self) -> None:
        with suppress(KeyboardInterrupt):
            self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        loop = asyncio.get_running_loop()
        door.listen = lambda open: asyncio.run_coroutine_threadsafe(self._listen(open), loop).result()
        self._when_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for responses to end, and streams never would
        await super().shutdown(sockets)

    async def _listen(self, everywhere: bool) -> None:
        # Both cannot be bound at once. Connections outlive their listener, so no page notices the swap.
        for server in self.servers:
            server.close()
        try:
            listener = bind(self._port, everywhere)
        except OSError:
            await super().startup([bind(self._port, not everywhere)])
            raise
        await super().startup([listener])
        if not everywhere:
            for connection in list(self.server_state.connections):
                if connection.transport.get_extra_info("sockname")[0] != LOOPBACK:
                    connection.transport.close()
