"""Backups, restoring and upgrades, as real commands."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tracker.hosting.backups import surplus

from .server import ARAMIN, Visitor, Wrastle, next_event, wait_for, wait_for_the_end

FROM_THE_FUTURE = (
    "INSERT INTO django_migrations (app, name, applied) VALUES ('tracker', '9999_x', '2999-01-01')"
)
MIGRATION = """
from django.db import migrations, models
class Migration(migrations.Migration):
    dependencies = [("tracker", "{after}")]
    operations = [{operation}]
"""


def dump(path):
    """Every row of ours and every account, but for what signing in and starting change."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            name: [dict(row) for row in database.execute(f"SELECT * FROM {name} ORDER BY 1")]
            for name in tables
            if name.startswith("tracker_") or name == "auth_user"
        }


def tables_and_indexes(path):
    with closing(sqlite3.connect(path)) as database:
        return set(database.execute("SELECT type, name, tbl_name FROM sqlite_master"))


def refusal(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


def test_restoring_during_play_turns_back_open_pages_and_can_itself_be_undone(either, tmp_path):
    dm = Visitor(either, either.link)
    dm.wound(0, amount=3, who=ARAMIN)
    assert either.manage("backup", tmp_path / "it’s a backup").returncode == 0
    dm.wound(1, amount=4, who=ARAMIN)
    link = dm.watch_path()
    with Visitor(either).open(link + "live/") as player, dm.open("/encounters/1/live/") as table:
        assert "13 / 20" in next_event(player)[1]
        said = either.manage("restore", tmp_path / "it’s a backup").stdout
        wait_for(player, "17 / 20")
        wait_for_the_end(table)
    assert dm.wound(1)[0] == 403
    assert Visitor(either, either.new_link()).wound(1)[0] == 200
    either.manage("restore", said.splitlines()[1].partition(" is in ")[2])
    assert either.wounds() == (2, 2, 0)
    assert "13 / 20" in Visitor(either).get(link)
    assert either.new_link().startswith(f"{either.url}/")


def test_a_backup_moves_from_a_laptop_to_postgresql_and_back_unchanged(shared, on_postgres, tmp_path):
    dm, club = Visitor(shared, shared.link), on_postgres()
    dm.post("/encounters/1/act/", revision=0, action="grapple", by=[3, 4, 5, 6], target=ARAMIN, die="15 1")
    dm.post("/campaigns/1/encounters/new/", name="<b>🐉 עברית")
    shared.manage("backup", tmp_path / "out")
    assert club.manage("restore", tmp_path / "out").returncode == 0
    club.manage("backup", tmp_path / "back")
    assert comparable(dump(tmp_path / "back")) == comparable(dump(tmp_path / "out"))
    assert tables_and_indexes(tmp_path / "back") == tables_and_indexes(tmp_path / "out")
    assert "The cellar" in Visitor(club.start(), club.link).post(
        "/campaigns/1/encounters/new/", name="The cellar"
    )


def comparable(tables):
    """PostgreSQL puts a JSON object's keys in an order of its own."""

    def read(value):
        return json.loads(value) if isinstance(value, str) and value.startswith(("{", "[")) else value

    def read_row(row):
        return {column: read(value) for column, value in row.items()}

    return {name: list(map(read_row, rows)) for name, rows in tables.items()}


def test_the_hosts_download_restores_on_a_new_computer_and_signs_nobody_in(shared, tmp_path):
    dm = Visitor(shared, shared.link)
    dm.wound(0)
    cookies = {cookie.name: cookie.value for cookie in dm.cookies}
    with dm.open("/host/backup/", f"csrfmiddlewaretoken={cookies['wrastle_csrf']}".encode()) as response:
        assert response.headers.get_filename().endswith(".sqlite3")
        (tmp_path / "download").write_bytes(response.read())
    assert cookies["wrastle_session"].encode() not in (tmp_path / "download").read_bytes()
    new = Wrastle(tmp_path / "new")
    assert new.manage("restore", tmp_path / "download").returncode == 0
    assert new.wounds() == (1, 1, 1)


def test_a_damaged_database_is_set_aside_for_the_backup_made_at_the_start(stopped):
    (stopped.data_dir / "wrastle.sqlite3").write_bytes(b"goblins ate this" * 500)
    assert "cannot use its data" in refusal(stopped.manage("play", "--no-browser", "--port", 0))
    [automatic] = stopped.data_dir.glob("backups/automatic-*")
    assert stopped.manage("restore", automatic).returncode == 0
    assert stopped.wounds() == (0, 0, 0)
    assert next(stopped.data_dir.glob("backups/damaged-*")).read_bytes().startswith(b"goblins")


def test_a_bad_file_is_not_restored_and_no_file_is_overwritten(stopped, tmp_path):
    ours, file = stopped.data_dir / "wrastle.sqlite3", tmp_path / "file"
    before = dump(ours)
    assert "There is no file" in refusal(stopped.manage("restore", file))
    for content in (b"", b"a shopping list" * 100, ours.read_bytes()[:50_000]):
        file.write_bytes(content)
        assert "not a Wrastle backup, or it is damaged" in refusal(stopped.manage("restore", file))
    assert "already exists" in refusal(stopped.manage("backup", ours))
    assert dump(ours) == before


def test_data_from_a_newer_version_is_neither_opened_nor_restored(stopped, tmp_path):
    stopped.sql(FROM_THE_FUTURE)
    assert "from a newer Wrastle" in refusal(stopped.manage("play", "--no-browser", "--port", 0))
    newer = stopped.data_dir / "wrastle.sqlite3"
    assert "from a newer Wrastle" in refusal(Wrastle(tmp_path / "other").manage("restore", newer))


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_failed_upgrade_stops_the_start_and_leaves_the_data_as_it_was(database, request, tmp_path):
    ours = (
        request.getfixturevalue("stopped")
        if database == "sqlite"
        else request.getfixturevalue("on_postgres")()
    )
    migrations = shutil.copytree(Path(__file__).parent.parent / "tracker" / "migrations", tmp_path / "later")
    latest = max(migrations.glob("0*.py")).stem
    add = 'migrations.AddField("campaign", "motto", models.TextField(default="Hold fast"))'
    (migrations / "9998_good.py").write_text(MIGRATION.format(after=latest, operation=add))
    (migrations / "9999_bad.py").write_text(
        MIGRATION.format(after="9998_good", operation='migrations.RunSQL("x")')
    )
    (tmp_path / "newer.py").write_text(
        'from tracker.settings import *\nMIGRATION_MODULES = {"tracker": "later"}'
    )
    ours.environment |= {"DJANGO_SETTINGS_MODULE": "newer", "PYTHONPATH": str(tmp_path)}
    before = [ours.sql(f"SELECT * FROM {table}") for table in ("tracker_campaign", "django_migrations")]

    assert "has left it as it was" in refusal(ours.manage("play", "--no-browser", "--port", 0))
    assert [
        ours.sql(f"SELECT * FROM {table}") for table in ("tracker_campaign", "django_migrations")
    ] == before
    [backup] = ours.data_dir.glob("backups/before-upgrade-*")

    (migrations / "9999_bad.py").unlink()
    assert ours.manage("restore", backup).returncode == 0
    assert ours.sql("SELECT name, motto FROM tracker_campaign") == [("Demo campaign", "Hold fast")]


@pytest.mark.parametrize("table", ["tracker_campaign", "tracker_encounter"])
def test_what_is_deleted_is_kept_for_thirty_days(wrastle, table):
    Visitor(wrastle, wrastle.link).wound(0)
    for days, entries in ((29, 1), (31, 0)):
        wrastle.stop()
        wrastle.sql(f"UPDATE {table} SET deleted_at = '{datetime.now(UTC) - timedelta(days):%F %T}'")
        assert wrastle.start().sql("SELECT count(*) FROM tracker_logentry WHERE encounter_id = 1") == [
            (entries,)
        ]


def test_a_start_thins_out_old_backups_but_not_the_dms_own(stopped):
    folder = stopped.data_dir / "backups"
    for day in range(1, 21):
        (folder / f"automatic-2001-01-{day:02}-120000-000000.sqlite3").touch()
    (folder / "wrastle-2001-01-01-120000-000000.sqlite3").touch()
    (folder / ".unfinished-by-a-crash").mkdir()
    os.utime(folder / ".unfinished-by-a-crash", (0, 0))
    stopped.start().stop()
    assert not list(folder.glob(".*"))
    assert len(list(folder.glob("automatic-2001-*"))) in (12, 13)  # 12 if midnight fell between the starts
    assert len(list(folder.glob("wrastle-*"))) == 1


def test_a_run_of_restarts_cannot_push_out_last_weeks_backup():
    today = [f"automatic-2030-01-08-12{minute:02}00-000000.sqlite3" for minute in range(50)]
    assert sorted(surplus(["automatic-2030-01-01-120000-000000.sqlite3", *today])) == today[1:-5]
