"""This module puts a backup in the place of the data, even while a server is using it."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection

from .. import data_folder, live
from ..environment import LOCK_SECONDS
from ..models import Host
from . import backups, standing, transfer
from .schema import Schema, Unusable


@dataclass
class Restored:
    before: Path | None = None  # where what was there has been put
    news: list[str] = field(default_factory=list)  # of links and passwords that could not be kept


def restore(path: Path) -> Restored:
    """Replaces everything, in one step."""
    data_folder.create()
    with backups.scratch(data_folder.DATA_DIR) as draft:
        _prepare(path, draft)
        host = _this_computer()
        restored = _restore_sqlite(draft) if connection.vendor == "sqlite" else _restore_postgresql(draft)
    if host:
        host.save()
    return restored


def _prepare(path: Path, draft: Path) -> None:
    """Checks a copy and brings it up to date, before anything of ours is touched."""
    if not path.is_file():
        raise Unusable(f"There is no file at {path}.")
    for suffix in ("", "-wal"):  # a database copied by hand may have its latest changes beside it
        if Path(f"{path}{suffix}").exists():
            shutil.copyfile(f"{path}{suffix}", f"{draft}{suffix}")
    # It stands in for our database, which a migration that names none would otherwise change.
    with transfer.opened(draft, DEFAULT_DB_ALIAS) as file:
        if not _is_sound(draft) or not Schema(file).has_data:
            raise Unusable(f"{path} is not a Wrastle backup, or it is damaged. Nothing has changed.")
        schema = Schema(file)
        schema.check(str(path))
        schema.upgrade()
    backups.leave_out_what_signs_in(draft)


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


def _take_leave(draft: Path) -> Restored:
    """The caller holds the write lock, so no last action can fall between this and the restore."""
    return Restored(backups.keep("before-restore"), _carry_over(standing.at_present(), draft))


def _carry_over(now: standing.Standing, draft: Path) -> list[str]:
    with transfer.opened(draft) as file:
        return standing.carry_over(now, file.alias)


def _set_aside(ours: Path, draft: Path) -> Restored:
    backups.FOLDER.mkdir(exist_ok=True)
    restored = Restored(backups.FOLDER / backups.file_name("damaged"))
    restored.news = _carry_over(standing.at_present(), draft)
    connection.close()
    for suffix in ("", "-wal", "-shm"):
        if Path(f"{ours}{suffix}").exists():
            Path(f"{ours}{suffix}").replace(f"{restored.before}{suffix}")
    return restored


def _restore_sqlite(draft: Path) -> Restored:
    ours = Path(connection.settings_dict["NAME"])
    restored = None
    if not _is_sound(ours):
        restored = _set_aside(ours, draft)
    elif not Schema(connection).has_data:
        restored = Restored()

    def after_each_page(status: int, remaining: int, total: int) -> None:
        nonlocal restored
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise DatabaseError("another program has the database locked")
        restored = restored or _take_leave(draft)

    # SQLite's own copy holds the write lock from its first page, and starts over if the draft changes.
    # A running server sees the old data or the new.
    with closing(sqlite3.connect(draft)) as source, closing(sqlite3.connect(ours, LOCK_SECONDS)) as target:
        source.backup(target, pages=1, progress=after_each_page)
    data_folder.RESTORED.touch()
    assert restored
    return restored


def _restore_postgresql(draft: Path) -> Restored:
    has_data = Schema(connection).has_data
    call_command("migrate", verbosity=0)
    with transfer.holding_still():
        restored = _take_leave(draft) if has_data else Restored()
        transfer.from_file(draft)
        live.tell_other_workers(live.EVERYTHING)
    return restored
