"""This module reads the settings that a host may give in the environment.

A bad one stops the start with a plain message.
"""

import os
import sys
from typing import Any
from urllib.parse import urlsplit

from django.db.backends.signals import connection_created

from .data_folder import DATA_DIR

LOCK_SECONDS = 5  # how long a write queues before the DM is told


def public_url() -> str:
    """Returns where a hosted Wrastle is reached, or a blank on a DM's own computer."""
    url = os.environ.get("WRASTLE_URL", "").strip().rstrip("/").lower()
    if url and not _is_origin(url):
        sys.exit("WRASTLE_URL must look like https://wrastle.example.org, with no path.")
    return url


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        return False
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return False
    if parts.username or port == 0:
        return False
    return url == f"{parts.scheme}://{parts.netloc}"


def database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    return _postgresql(url) if url else _sqlite()


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "wrastle.sqlite3",
        "CONN_MAX_AGE": None,  # opening one means reading the whole schema
        "OPTIONS": {
            # Without WAL and IMMEDIATE, two writers fail at once where they could have queued.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": LOCK_SECONDS,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # The address holds a password, so no message repeats it.
    problem = (
        "DATABASE_URL must look like postgresql://user:password@host/database. "
        "Without it, Wrastle keeps its data in a file."
    )
    if not url.startswith(("postgres://", "postgresql://")):
        sys.exit(problem)
    try:
        import dj_database_url
    except ImportError:
        sys.exit("DATABASE_URL needs Wrastle’s `postgres` extra. See docs/hosting.md.")
    try:
        given = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        sys.exit(problem)
    if not given["NAME"]:
        sys.exit(problem)
    patience = {
        "connect_timeout": LOCK_SECONDS,
        "tcp_user_timeout": 2 * LOCK_SECONDS * 1000,  # in milliseconds
    }
    options: Any = given.get("OPTIONS", {})
    connection_created.connect(_limit_the_wait_for_locks)
    return given | {"OPTIONS": patience | options}


def _limit_the_wait_for_locks(connection: Any, **signal: Any) -> None:
    """This is done once connected, since PgBouncer refuses a connection that asks for it as it starts."""
    host_has_chosen = "lock_timeout" in connection.settings_dict["OPTIONS"].get("options", "")
    if connection.vendor == "postgresql" and not host_has_chosen:
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")
