"""A club's busiest night against one table alone, on PostgreSQL: `python -m tests.benchmarks.club`.

Each table has its own DM, whose page is open, and five players watching. An update's time runs from sending
a wound to the last of the five receiving it. The lone table plays before and after the crowd.
"""

import argparse
import asyncio
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

import django

from ..postgres import running_postgres
from ..server import Wrastle

VIEWERS = 5
PACE_SECONDS = 5
ALONE_PACE_SECONDS = 0.25  # quicker, or its 95th percentile would rest on a handful of actions
PATIENCE_SECONDS = 20
TARGET = 3
HIT_POINTS = 9000
CSRF = "x" * 32


@dataclass
class Table:
    encounter: int
    fighter: int
    token: str
    session: str
    wounds: int = 0


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0
    lost: int = 0

    def percentile(self, which):
        return 1000 * statistics.quantiles(self.seconds, n=100, method="inclusive")[which - 1]


def set_tables(count):
    from django.contrib.auth.models import User
    from django.test import Client

    from grapple_rules.commands.combatants import Join
    from grapple_rules.fight.sheet import figures_of
    from grapple_rules.formats.rules_file import DEFAULT_RULES, write_rules
    from tracker import fights
    from tracker.campaigns.demo import ARAMIN, BUGBEAR, GOBLINS

    for number in range(count):
        dm, browser = User.objects.create_user(f"dm{number}"), Client()
        campaign = dm.campaigns.create(name="Club night", rules=write_rules(DEFAULT_RULES))
        arrivals = [GOBLINS, BUGBEAR, Join("Aramin", "Party", ("20",), figures_of(ARAMIN))]
        campaign.running = fights.create(campaign, "Ambush", foes="Goblins", arrivals=arrivals)
        campaign.save()
        fighter = campaign.running.combatants.filter(name="Aramin")
        fighter.update(hp=HIT_POINTS, max_hp=HIT_POINTS)
        browser.force_login(dm)
        yield Table(campaign.running.pk, fighter.get().key, campaign.watch_token, browser.session.session_key)


@asynccontextmanager
async def request(port, path, session="", form=""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
    try:
        writer.write(
            f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
            f"Cookie: wrastle_session={session}; wrastle_csrf={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}\r\n"
            f"\r\n{form}".encode()
        )
        if b" 200 " not in (status := await reader.readline()):
            raise ConnectionError(status)
        yield reader
    finally:
        writer.close()


async def all_see(viewers, table):
    for viewer in viewers:
        await viewer.readuntil(f"{HIT_POINTS - table.wounds} / {HIT_POINTS}".encode())
    return time.perf_counter()


async def wound(port, table, viewers, tally):
    path = f"/encounters/{table.encounter}/combatants/{table.fighter}/hp/"
    form, began = f"revision={table.wounds}&amount=1&once={table.wounds}", time.perf_counter()
    table.wounds += 1
    seen = asyncio.create_task(all_see(viewers, table))
    try:
        async with asyncio.timeout(PATIENCE_SECONDS), request(port, path, table.session, form) as reply:
            await reply.read()
    except OSError:
        tally.errors += 1
        return seen.cancel()
    try:
        tally.seconds.append(await asyncio.wait_for(seen, PATIENCE_SECONDS) - began)
    except (OSError, EOFError):
        tally.lost += 1


async def play(port, tables, actions, pace, tally):
    async def keep_pace(table, viewers, first):
        for number in range(actions):
            await asyncio.sleep(first + number * pace - time.perf_counter())
            await wound(port, table, viewers, tally)

    async with AsyncExitStack() as pages:
        audiences = []
        for table in tables:
            await pages.enter_async_context(
                request(port, f"/encounters/{table.encounter}/live/", table.session)
            )
            watch = f"/watch/{table.token}/live/"
            audiences.append([await pages.enter_async_context(request(port, watch)) for _ in range(VIEWERS)])
            await asyncio.wait_for(all_see(audiences[-1], table), PATIENCE_SECONDS)
        # Tables keep no time with each other.
        start, chance = time.perf_counter() + 1, random.Random(1)
        firsts = [start + chance.uniform(0, pace) for _ in tables]
        await asyncio.gather(*map(keep_pace, tables, audiences, firsts))


async def measure(port, tables, actions):
    alone, crowd = Tally(), Tally()
    await play(port, tables[:1], 20, 0, warming := Tally())
    await play(port, tables[:1], 4 * actions, ALONE_PACE_SECONDS, alone)
    await play(port, tables, actions, PACE_SECONDS, crowd)
    await play(port, tables[:1], 4 * actions, ALONE_PACE_SECONDS, alone)
    alone.errors += warming.errors
    alone.lost += warming.lost
    return alone, crowd


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--actions", type=int, default=12, help="at each table, one every five seconds")
    options = parser.parse_args()

    with running_postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        club = Wrastle(folder, DATABASE_URL=postgres.new_database(), WRASTLE_URL="")
        club.serve("--workers", options.workers)
        try:
            os.environ.update(club.environment)
            django.setup()
            tables = list(set_tables(options.tables))
            alone, crowd = asyncio.run(measure(club.port, tables, options.actions))
            stored = dict(club.sql("SELECT encounter_id, count(*) FROM tracker_logentry GROUP BY 1"))
        finally:
            club.stop()

    for name, tally in (("1 table", alone), (f"{options.tables} tables", crowd)):
        print(
            f"{name:>11}: {len(tally.seconds):5} updates, median {tally.percentile(50):6.1f} ms, "
            f"95th percentile {tally.percentile(95):6.1f} ms, {tally.errors} errors, {tally.lost} lost"
        )
    astray = sum(stored.get(table.encounter) != table.wounds for table in tables)
    ratio = crowd.percentile(95) / alone.percentile(95)
    print(f"Tables whose log differs from what was sent: {astray}")
    print(
        f"95th percentile: {ratio:.2f} × one table’s ({'within' if ratio <= TARGET else 'over'} {TARGET} ×)"
    )
    return bool(astray or alone.errors or alone.lost or crowd.errors or crowd.lost)


if __name__ == "__main__":
    sys.exit(main())
