"""This process works on some topics of a job. Only `jobs` starts it, and reads its reports."""

import gc
import json
import os
import pickle
import sys
from contextlib import suppress
from typing import Any

if hasattr(os, "nice"):
    os.nice(19)  # before the imports, which are work too
gc.set_threshold(50_000)  # nearly all that the lab makes, it keeps


def _send(report: dict[str, Any]) -> None:
    try:
        print(json.dumps(report), flush=True)
    except OSError:  # the server has gone
        os._exit(1)


with suppress(KeyboardInterrupt):
    from .worker import work

    work(pickle.load(sys.stdin.buffer), sys.argv[1:], _send)
