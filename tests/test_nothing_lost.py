"""The real server, killed, crowded, and let down by its disk."""

import os
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from urllib.error import HTTPError

import pytest

from .server import ARAMIN, Visitor
from .sizes import tries

KILLS = int(os.environ.get("WRASTLE_KILLS", tries(8, thorough=50)))
# Run before any page is loaded, since the server remembers a fight until its revision changes.
TOUGHEN_THE_BUGBEAR = "UPDATE tracker_combatant SET hp = 9000, max_hp = 9000 WHERE key = 7"


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL")
def test_every_acknowledged_action_outlasts_sigkill_and_none_is_half_applied(wrastle):
    wrastle.sql(TOUGHEN_THE_BUGBEAR)
    dm, moments, stored = Visitor(wrastle, wrastle.link), random.Random(7), 0
    for _ in range(KILLS):
        assert dm.wound(stored)[0] == 200
        acknowledged = stored + 1
        killer = threading.Timer(moments.uniform(0, 0.15), wrastle.kill)
        killer.start()
        with pytest.raises((OSError, HTTPException)):  # noqa: PT012
            for _ in range(1000):
                assert dm.wound(acknowledged)[0] == 200
                acknowledged += 1
        killer.join()
        wrastle.start()
        stored, entries, damage = wrastle.wounds()
        assert stored == entries == damage
        assert stored in (acknowledged, acknowledged + 1)  # the last may have landed unanswered
    assert wrastle.sql("PRAGMA integrity_check") == [("ok",)]


def test_twenty_clients_sending_the_same_action_apply_it_once(either):
    dm, together = Visitor(either, either.link), threading.Barrier(20)

    def send(revision):
        together.wait()
        return dm.wound(revision, amount=2)[0]

    with ThreadPoolExecutor(20) as clients:
        for revision in range(3):
            assert sorted(clients.map(send, [revision] * 20)) == [200] + [422] * 19
    assert either.wounds() == (3, 3, 6)


def test_a_page_never_shows_half_of_an_action(either):
    either.sql(TOUGHEN_THE_BUGBEAR)
    dm = Visitor(either, either.link)
    with ThreadPoolExecutor(1) as writer:
        writing = writer.submit(lambda: [dm.wound(revision) for revision in range(40)])
        pages = [dm.get("/encounters/1/refresh/") for _ in range(40) if not writing.done()]
    assert len(pages) > 3
    for page in pages:
        revision = int(page.partition('name="revision" value="')[2].partition('"')[0])
        assert f">{9000 - revision}<" in page.replace(" ", "").replace("/9000", "")


def test_sending_a_roll_again_does_not_roll_again(shared):
    dm = Visitor(shared, shared.link)
    roll = {"revision": 0, "action": "grapple", "by": [3, 4, 5, 6], "target": ARAMIN, "die": "", "once": "a"}
    assert dm.attempt("/encounters/1/act/", **roll)[0] == 200
    rolled = shared.sql("SELECT answers FROM tracker_logentry WHERE encounter_id = 1")
    assert len(rolled) == 1
    assert dm.attempt("/encounters/1/act/", **roll)[0] == 200
    assert shared.sql("SELECT answers FROM tracker_logentry WHERE encounter_id = 1") == rolled


@pytest.fixture(params=["sqlite", "postgresql"])
def hurried(request):
    """A server that waits only a moment for a lock."""
    if request.param == "sqlite":
        shared = request.getfixturevalue("shared")
        shared.hurry()
        return shared
    club = request.getfixturevalue("on_postgres")()
    club.environment["DATABASE_URL"] += "?options=-c%20lock_timeout%3D200ms"
    return club.start()


def test_a_locked_database_is_explained_and_the_same_action_works_afterwards(hurried):
    dm = Visitor(hurried, hurried.link)
    with hurried.database() as other_program:
        other_program.execute("BEGIN")
        other_program.execute("UPDATE tracker_encounter SET name = name")
        status, said = dm.wound(0)
        assert (status, "database locked, so that was not saved" in said) == (503, True)
        assert "Aramin" in dm.get("/encounters/1/")
    assert (dm.wound(0)[0], hurried.wounds()) == (200, (1, 1, 1))


def test_a_read_only_database_is_explained_and_a_form_keeps_what_was_typed(wrastle):
    def set_write_version(version):
        # Permissions mean nothing to root. SQLite will only read a file whose header has a version over 2.
        with (wrastle.data_dir / "wrastle.sqlite3").open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    dm = Visitor(wrastle, wrastle.link)
    # Open connections read the header again only after someone else has written.
    wrastle.sql("UPDATE tracker_campaign SET name = 'Renamed'")
    wrastle.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    set_write_version(3)
    status, said = dm.wound(0)
    assert (status, "read-only, so that was not saved" in said) == (503, True)
    with pytest.raises(HTTPError, match="503") as refusal:
        dm.post("/encounters/1/edit/", name="The <ford>", notes="An hour’s work")
    page = refusal.value.read().decode()
    assert all(part in page for part in ("read-only", 'value="The &lt;ford&gt;"', 'value="An hour’s work"'))
    set_write_version(2)
    assert [dm.wound(revision)[0] for revision in range(8)] == [200] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_takes_no_more_is_explained_and_loses_nothing(wrastle):
    import resource

    dm = Visitor(wrastle, wrastle.link)
    assert dm.wound(0)[0] == 200
    soft, hard = resource.prlimit(wrastle.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(wrastle.process.pid, resource.RLIMIT_FSIZE, (0, hard))
    status, said = dm.wound(1)
    assert (status, "Free some space" in said) == (503, True)
    resource.prlimit(wrastle.process.pid, resource.RLIMIT_FSIZE, (soft, hard))
    assert (dm.wound(1)[0], wrastle.wounds()) == (200, (2, 2, 2))
