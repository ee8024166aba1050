"""A backup is one SQLite file with every campaign and account, whichever database it came from."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from .. import data_folder
from . import transfer

FOLDER = data_folder.DATA_DIR / "backups"
KEEP_NEWEST = 5
KEEP_DAYS = 14

# A session's key signs its bearer in, and the rest are of no use later or on another computer.
_LEFT_OUT = (
    "django_session",
    "tracker_host",
    "tracker_invitation",
    "tracker_modulereading",
    "tracker_passwordattempt",
    "tracker_signinlink",
    "tracker_submission",
)
_UNFINISHED = ".unfinished-"


def file_name(kind: str) -> str:
    return f"{kind}-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.sqlite3"


def write(path: Path) -> None:
    """This is safe during play. The file appears whole or not at all."""
    with scratch(path.parent) as draft:
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(draft)])
        else:
            transfer.to_file(draft)
        leave_out_what_signs_in(draft)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def leave_out_what_signs_in(path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy, copy:
        copy.execute("PRAGMA secure_delete=ON")
        for (table,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table in _LEFT_OUT:
                copy.execute(f"DELETE FROM {table}")


def keep(kind: str) -> Path:
    """Writes one in the data folder, and thins out the older ones of its kind."""
    FOLDER.mkdir(exist_ok=True)
    path = FOLDER / file_name(kind)
    write(path)
    of_this_kind = FOLDER.glob(f"{kind}-????-??-??-??????-??????.sqlite3")
    for old in surplus([backup.name for backup in of_this_kind]):
        (FOLDER / old).unlink(missing_ok=True)
    return path


def surplus(names: list[str]) -> list[str]:
    """Each day's first is kept too, so that a run of restarts cannot push out last week's."""
    newest_first = sorted(names, reverse=True)
    first_of_day = {}
    for name in newest_first:
        day, _time, _microseconds = name.rsplit("-", 2)
        first_of_day[day] = name  # an earlier one comes later, and takes its place
    kept = newest_first[:KEEP_NEWEST] + list(first_of_day.values())[:KEEP_DAYS]
    return [name for name in newest_first if name not in kept]


def sweep(older_than_seconds: int) -> None:
    """Removes what a process left behind when it was killed in the middle of a backup."""
    for folder in (*FOLDER.glob(f"{_UNFINISHED}*"), *data_folder.DATA_DIR.glob(f"{_UNFINISHED}*")):
        if time.time() - folder.stat().st_mtime > older_than_seconds:
            shutil.rmtree(folder)


@contextmanager
def scratch(within: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=_UNFINISHED, dir=within) as folder:
        yield Path(folder) / "wrastle.sqlite3"
