"""A laptop may be carried to another network while Wrastle runs."""

import threading
import time
from contextlib import suppress
from typing import NoReturn

from ..live import hub
from . import network

_PAUSE_SECONDS = 1


def start() -> None:
    threading.Thread(target=_watch, name="roaming", daemon=True).start()


def _watch() -> NoReturn:
    seen = None
    while True:
        time.sleep(_PAUSE_SECONDS)
        with suppress(OSError):  # A busy port leaves the door shut, and the next round tries again.
            addresses = network.lan_addresses()
            if addresses != seen:
                hub.announce_everything()  # The DM's table says which seats are lost.
                seen = addresses
            network.door.follow_the_network()
