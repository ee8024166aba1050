"""`serve`, as real processes, on PostgreSQL and behind a proxy."""

import json
import os
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from tracker.live.relay import Census

from .postgres import sql
from .server import ARAMIN, Phone, Visitor, Wrastle, eventually, next_event, wait_for

PUBLIC = "https://wrastle.example"
PROXIED = {"Host": "wrastle.example", "X-Forwarded-Proto": "https"}


def ask(wrastle, path, headers, method="GET"):
    with closing(HTTPConnection("127.0.0.1", wrastle.port, timeout=20)) as line:
        line.request(method, path, headers=headers)
        response = line.getresponse()
        response.text = response.read().decode()
        return response


def signed_in(wrastle):
    return Visitor(wrastle, wrastle.url + urlsplit(wrastle.new_link()).path)


def workers_of(club):
    pid = club.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {child for child in children if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()}


@contextmanager
def paused(worker):
    """Meanwhile the other worker takes every request."""
    process = psutil.Process(int(worker))
    process.suspend()
    try:
        eventually(lambda: process.status() == psutil.STATUS_STOPPED)
        yield
    finally:
        process.resume()


def test_an_action_on_one_machine_reaches_a_viewer_on_another_through_a_database_restart(
    on_postgres, postgres
):
    here, there = on_postgres().serve(), on_postgres().serve()
    dm = signed_in(here)
    with ExitStack() as streams:
        # One at a time, so that no page is still being drawn when the database stops: that ends its stream.
        table = streams.enter_context(dm.open("/encounters/1/live/"))
        wait_for(table, '"watching": 0')
        player = streams.enter_context(Visitor(there).open(dm.watch_path() + "live/"))
        first_events = {next_event(player, ignoring=["heartbeat"])[0] for _ in range(2)}
        assert first_events == {"update", "seat"}
        wait_for(table, '"watching": 1')

        postgres.stop()
        try:
            assert dm.wound(0, who=ARAMIN) == (
                503,
                "Wrastle cannot reach its database. Try again in a moment.",
            )
            assert ask(there, "/health/", {}).status == 503
        finally:
            postgres.start()
        assert dm.wound(0, who=ARAMIN)[0] == 200
        wait_for(player, "19 / 20")
        assert ask(there, "/health/", {}).text == "ok"

        dm.post("/campaigns/1/share/revoke/")
        assert next_event(player)[0] == "gone"
        wait_for(table, '"watching": 0')


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_workers_share_a_port_are_replaced_and_end_with_their_supervisor(on_postgres):
    club = on_postgres().serve("--workers", 2)
    dm = signed_in(club)
    with ExitStack() as streams:
        path = dm.watch_path() + "live/"
        players = [streams.enter_context(Visitor(club).open(path)) for _ in range(40)]
        dm.wound(0, who=ARAMIN)
        for player in players:
            wait_for(player, "19 / 20")
        assert club.sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")[0][0] < 20

    first, second = workers_of(club)
    os.kill(int(first), signal.SIGKILL)
    eventually(lambda: len(workers_of(club) - {first}) == 2)
    assert (second in workers_of(club), dm.wound(1, who=ARAMIN)[0]) == (True, 200)

    def port_is_free():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", club.port)) != 0

    club.kill()
    eventually(port_is_free)
    with Visitor(club.serve("--workers", 2)).open(path) as player:
        assert "18 / 20" in next_event(player)[1]
        club.process.terminate()
        assert (next_event(player), club.process.wait(10)) == (None, 0)


def lock_timeout(wrastle):
    show = "c = connection.cursor(); c.execute('SHOW lock_timeout'); print(*c.fetchone())"
    return wrastle.manage("shell", "-v0", "-c", f"from django.db import connection; {show}").stdout.strip()


def test_a_club_plays_through_pgbouncer(pooler_port, on_postgres, postgres):
    club = on_postgres()
    direct = club.environment["DATABASE_URL"]
    club.environment["DATABASE_URL"] = direct.replace(f":{postgres.port}/", f":{pooler_port}/")
    dm = Visitor(club.start(), club.link)
    with Visitor(club).open(dm.watch_path() + "live/") as player:
        assert dm.wound(0, who=ARAMIN)[0] == 200
        wait_for(player, "19 / 20")
    assert lock_timeout(club) == "5s"


def test_a_lock_timeout_in_the_address_is_kept(on_postgres):
    club = on_postgres()
    club.environment["DATABASE_URL"] += "?options=-c%20lock_timeout%3D9s"
    assert lock_timeout(club) == "9s"


def test_machines_that_start_together_upgrade_once(postgres, tmp_path):
    url = postgres.new_database()
    machines = [Wrastle(tmp_path / str(number), DATABASE_URL=url) for number in range(3)]
    with ThreadPoolExecutor(3) as starters:
        results = list(starters.map(lambda machine: machine.manage("migrate"), machines))
    assert [(result.returncode, result.stderr) for result in results] == [(0, "")] * 3
    assert sum("Applying tracker.0001" in result.stdout for result in results) == 1


def test_a_read_only_postgresql_is_explained(on_postgres):
    club = on_postgres().start()
    dm, name = Visitor(club, club.link), club.sql("SELECT current_database()")[0][0]
    club.sql(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    club.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        f"WHERE datname = '{name}' AND pid <> pg_backend_pid()"
    )
    assert "read-only, so that was not saved" in dm.wound(0, who=ARAMIN)[1]


def test_another_programs_database_is_left_alone(postgres, tmp_path):
    url = postgres.new_database()
    sql(url, "CREATE TABLE invoices (id integer)")
    result = Wrastle(tmp_path, DATABASE_URL=url).manage("play", "--no-browser", "--port", 0)
    assert "belongs to another program" in result.stderr
    assert sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [("invoices",)]


def test_behind_a_tls_proxy(stopped, capfd):
    wrastle = stopped
    wrastle.environment["WRASTLE_URL"] = PUBLIC
    checked = wrastle.manage("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, "")
    link = wrastle.serve().new_link()
    assert link.startswith(f"{PUBLIC}/signin/")

    assert ask(wrastle, "/", {"Host": "wrastle.example"}).headers["Location"] == f"{PUBLIC}/"
    assert ask(wrastle, "/", PROXIED | {"Host": "other.example"}).status == 400
    assert ask(wrastle, "/health/", {"Host": "10.1.2.3"}).text == "ok"

    welcome = ask(wrastle, urlsplit(link).path, PROXIED)
    cookies = welcome.headers.get_all("Set-Cookie")
    assert [("Secure" in cookie, "HttpOnly" in cookie) for cookie in cookies] == [(True, True)] * 2
    assert welcome.headers["Strict-Transport-Security"] == "max-age=31536000"
    jar = "; ".join(cookie.partition(";")[0] for cookie in cookies)
    headers = PROXIED | {"Cookie": jar, "X-CSRFToken": re.search(r"wrastle_csrf=(\w+)", jar)[1]}
    assert (
        f"{PUBLIC}/invited/" in ask(wrastle, "/host/dms/invite/", headers | {"Origin": PUBLIC}, "POST").text
    )
    assert (
        ask(wrastle, "/host/dms/invite/", headers | {"Origin": "https://other.example"}, "POST").status == 403
    )

    wrastle.process.terminate()
    assert "/signin/" not in wrastle.output.read() + capfd.readouterr().err


def attack_from(phone):
    """Aramin sends an attack on the first foe that his phone offers, with dice that hit."""
    own = f"{phone.path}own/"
    picks = {"moment": re.search(r'name="moment" value="([^"]*)"', phone.get(own))[1], "action": "attack"}
    picks["target"] = re.search(r'name="target"\s+value="([^"]*)"', phone.get(f"{own}?{in_hand(picks)}"))[1]
    boxes = re.findall(r'name="(die-[^"]*)"', phone.get(f"{own}?{in_hand(picks)}"))
    return phone.send("act", role=1, **picks, **dict(zip(boxes, (19, 1), strict=False)))


def in_hand(picks):
    return urlencode({"form": urlencode(picks)})


def accept_at(dm, table):
    """Waits for an action in the DM's inbox, and accepts it."""
    while not (
        ticket := re.search(r'id="accept-([\w-]+)"\s+data-once', json.loads(next_event(table)[1])["inbox"])
    ):
        pass
    return dm.attempt("/encounters/1/inbox/accept/", ticket=ticket[1])[0]


def test_a_phone_acts_through_the_manuals_nginx(behind_nginx):
    club = behind_nginx
    dm = Visitor(club, club.new_link())
    assert f"{club.url}/watch/" in dm.get("/campaigns/1/share/")
    dm.post("/encounters/1/round/", revision=0, side_1=1, side_2=6)
    phone = Phone(club, dm.watch_path()).sit(dm)
    assert [cookie.secure for cookie in phone.cookies] == [True]
    with phone.open(f"{phone.path}live/") as screen, dm.open("/encounters/1/live/") as table:
        assert attack_from(phone) == 204
        assert accept_at(dm, table) == 200
        wait_for(screen, "Aramin hits")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_seat_taken_on_one_worker_acts_and_is_freed_on_the_other(on_postgres):
    club = on_postgres().serve("--workers", 2)
    first, second = workers_of(club)
    with ExitStack() as streams:
        with paused(second):
            dm = signed_in(club)
            dm.post("/encounters/1/round/", revision=0, side_1=1, side_2=6)
            phone = Phone(club, dm.watch_path()).sit(dm)
            screen = streams.enter_context(phone.open(f"{phone.path}live/"))
            table = streams.enter_context(dm.open("/encounters/1/live/"))
            wait_for(table, '"watching": 1')
        with paused(first):
            assert attack_from(phone) == 204
        with paused(second):
            assert accept_at(dm, table) == 200
            wait_for(screen, "Aramin hits")
        with paused(first):
            dm.post("/campaigns/1/share/seats/", free=1)
        with paused(second):
            assert phone.send("say", role=1, words="Still here?") == 403
            while "Ask the DM" not in next_event(screen, ignoring=["heartbeat", "update"])[1]:
                pass


def test_serving_offers_no_phones_switch(stopped):
    with pytest.raises(HTTPError, match="403"):
        signed_in(stopped.serve()).post("/campaigns/1/share/phones/", phones="on")


@pytest.mark.parametrize(
    ("environment", "flags", "message"),
    [
        ({}, ["--workers", 2], "Several workers need PostgreSQL"),
        ({}, ["--bind", "0.0.0.0"], "Set WRASTLE_URL"),
        ({"WRASTLE_URL": "https://club.example/wrastle"}, [], "with no path"),
        ({"DATABASE_URL": "mysql://me:hunter2@127.0.0.1/club"}, [], "DATABASE_URL must look like"),
    ],
)
def test_a_bad_setting_gets_a_plain_message_and_makes_nothing(tmp_path, environment, flags, message):
    result = Wrastle(tmp_path / "data", **environment).manage("serve", "--port", 0, *flags)
    assert message in result.stderr
    assert not re.search("Traceback|hunter2", result.stderr)
    assert not (tmp_path / "data").exists()


def test_a_dead_workers_viewers_are_forgotten():
    census = Census()
    census.hear("dead", campaign=1, viewers=3, now=0)
    census.hear("alive", campaign=1, viewers=2, now=25)
    assert (census.totals(now=29), census.totals(now=31)) == ({1: 5}, {1: 2})
