"""When Python looks for garbage. Its usual pace suits a running server, but not a start or an upgrade."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_USUAL = gc.get_threshold()
_SELDOM = (100_000,)
_OFTEN = (700, 5, 2)


def start_loading() -> None:
    """Python would sift the modules over and over as they load, which is a tenth of a start."""
    gc.set_threshold(*_SELDOM)


def keep_what_is_loaded() -> None:
    """It stays for good. Sifting it is a fifth of a short command, and can hold up an action."""
    gc.freeze()


def start_serving() -> None:
    gc.collect()
    keep_what_is_loaded()
    gc.set_threshold(*_USUAL)


@contextmanager
def collected_often() -> Iterator[None]:
    """Each step of a migration discards a copy of the models. Left to pile up, they cost a server 7 MB."""
    before = gc.get_threshold()
    gc.collect()
    gc.set_threshold(*_OFTEN)
    try:
        yield
    finally:
        gc.set_threshold(*before)
