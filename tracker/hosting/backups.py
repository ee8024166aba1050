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

from django.core.management import call_command
from django.db import DatabaseError, connection

from .. import data_folder, live
from ..environment import LOCK_SECONDS
from ..models import Host
from . import transfer
from .schema import Schema, Unusable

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
        with closing(sqlite3.connect(draft)) as copy, copy:
            copy.execute("PRAGMA secure_delete=ON")
            for (table,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                if table in _LEFT_OUT:
                    copy.execute(f"DELETE FROM {table}")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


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


def restore(path: Path) -> Path | None:
    """Replaces everything, in one step. Returns where what was there before has been put."""
    data_folder.create()
    with scratch(data_folder.DATA_DIR) as draft:
        _prepare(path, draft)
        host = _this_computer()
        before = _restore_sqlite(draft) if connection.vendor == "sqlite" else _restore_postgresql(draft)
    if host:
        host.save()
    return before


def sweep(older_than_seconds: int) -> None:
    """Removes what a process left behind when it was killed in the middle of a backup."""
    for folder in (*FOLDER.glob(f"{_UNFINISHED}*"), *data_folder.DATA_DIR.glob(f"{_UNFINISHED}*")):
        if time.time() - folder.stat().st_mtime > older_than_seconds:
            shutil.rmtree(folder)


@contextmanager
def scratch(within: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=_UNFINISHED, dir=within) as folder:
        yield Path(folder) / "wrastle.sqlite3"


def _prepare(path: Path, draft: Path) -> None:
    """Checks a copy and brings it up to date, before anything of ours is touched."""
    if not path.is_file():
        raise Unusable(f"There is no file at {path}.")
    for suffix in ("", "-wal"):  # a database copied by hand may have its latest changes beside it
        if Path(f"{path}{suffix}").exists():
            shutil.copyfile(f"{path}{suffix}", f"{draft}{suffix}")
    with transfer.opened(draft) as file:
        if not _is_sound(draft) or not Schema(file).has_data:
            raise Unusable(f"{path} is not a Wrastle backup, or it is damaged. Nothing has changed.")
        schema = Schema(file)
        schema.check(str(path))
        schema.upgrade()


def _this_computer() -> Host | None:
    try:
        return Host.objects.first()
    except DatabaseError:  # new, or damaged
        return None
    finally:
        connection.close()


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path, LOCK_SECONDS)) as database:
            return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.OperationalError:
        raise  # locked or unreadable, which says nothing of the file
    except sqlite3.DatabaseError:
        return False


def _keep_what_is_there() -> Path | None:
    return keep("before-restore") if Schema(connection).has_data else None


def _restore_sqlite(draft: Path) -> Path | None:
    ours = Path(connection.settings_dict["NAME"])
    if _is_sound(ours):
        before = _keep_what_is_there()
    else:
        FOLDER.mkdir(exist_ok=True)
        before = FOLDER / file_name("damaged")
        for suffix in ("", "-wal", "-shm"):
            if Path(f"{ours}{suffix}").exists():
                Path(f"{ours}{suffix}").replace(f"{before}{suffix}")
    # SQLite's own copy takes the write lock, so a running server sees the old or the new.
    with closing(sqlite3.connect(draft)) as source, closing(sqlite3.connect(ours, LOCK_SECONDS)) as target:
        source.backup(target, progress=_give_up_if_locked)
    data_folder.RESTORED.touch()
    return before


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise DatabaseError("another program has the database locked")


def _restore_postgresql(draft: Path) -> Path | None:
    before = _keep_what_is_there()
    call_command("migrate", verbosity=0)
    transfer.from_file(draft)
    live.tell_other_workers(live.EVERYTHING)
    return before
