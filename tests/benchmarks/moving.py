"""A long campaign out and in again, while a fight goes on: `python -m tests.benchmarks.moving`.

Each direction has a fresh server, whose peak memory is read from /proc, so this runs on Linux only.
"""

import argparse
import json
import re
import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from ..postgres import running_postgres
from ..server import Visitor, Wrastle

TARGET_MEGABYTES = 250
ROUNDS = 12
PACE_SECONDS = 0.25


def ordinary_fight(dm):
    """Six against twelve for twelve rounds, of twelve blows each. Returns the campaign's file."""

    def play(path, **data):
        revision = dm.wrastle.sql("SELECT revision FROM tracker_encounter WHERE id = 1")[0][0]
        status, page = dm.attempt(f"/encounters/1/{path}/", revision=revision, **data)
        assert status == 200, page

    play("join", name="7 orcs", ac=6, side=1, hit_points=60, armed="on")
    play("join", name="5 fighters", ac=4, side=2, hit_points=60, armed="on")
    orcs, fighters = range(8, 15), range(15, 20)
    for _ in range(ROUNDS):
        play("round", side_1=5, side_2=2)
        for attackers, targets in ((orcs, fighters), (fighters, orcs)):
            for key in attackers:
                play("act", action="attack", by=key, target=targets[key % len(targets)], die="19 2")
    play("end")  # A member cannot be in many copies of an unfinished fight.
    campaign = json.loads(dm.get("/campaigns/1/export/"))
    play("undo")
    return campaign


def write_long_campaign(path, campaign, encounters):
    encounter = campaign.pop("encounters")[-1]  # the one last played
    with path.open("w", encoding="utf-8") as file:
        file.write(json.dumps(campaign)[:-1] + ',"encounters":[')
        for number in range(encounters):
            file.write("," if number else "")
            file.write(json.dumps(encounter | {"name": f"Room {number}"}, separators=(",", ":")))
        file.write("]}")
    return len(encounter["log"])


def peak_megabytes(wrastle):
    status = Path(f"/proc/{wrastle.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def timed_action(dm):
    revision = dm.wrastle.sql("SELECT revision FROM tracker_encounter WHERE id = 1")[0][0]
    began = time.perf_counter()
    status, page = dm.attempt("/encounters/1/note/", revision=revision, text="Play goes on")
    assert status == 200, page
    return time.perf_counter() - began


def measure(title, wrastle, work):
    """Returns whether it kept within the target."""
    wrastle.start()
    try:
        dm = Visitor(wrastle, wrastle.link)
        alone = statistics.median(timed_action(dm) for _ in range(20))
        waits = []
        began = time.perf_counter()
        with ThreadPoolExecutor(1) as pool:
            working = pool.submit(work, dm)
            while not waits or not working.done():
                waits.append(timed_action(dm))
                time.sleep(PACE_SECONDS)
            working.result()
        seconds = time.perf_counter() - began
        peak = peak_megabytes(wrastle)
    finally:
        wrastle.stop()
    print(
        f"{title}: {seconds:.1f} s, peak {peak:.0f} MB. {len(waits)} actions meanwhile: "
        f"median {statistics.median(waits) / alone:.1f} × the {1000 * alone:.0f} ms of one alone, "
        f"slowest {1000 * max(waits):.0f} ms"
    )
    return peak <= TARGET_MEGABYTES


def run(folder, encounters, **environment):
    wrastle = Wrastle(folder / "data", **environment).start()
    try:
        campaign = ordinary_fight(Visitor(wrastle, wrastle.link))
    finally:
        wrastle.stop()
    made, exported, nonsense = (folder / name for name in ("made.json", "exported.json", "nonsense.json"))
    steps = write_long_campaign(made, campaign, encounters)
    nonsense.write_bytes(b"[" + b"[]," * 6_500_000 + b"[]]")
    print(f"{encounters} encounters of {steps} steps: {made.stat().st_size / 2**20:.0f} MB")

    def export(dm):
        with dm.open("/campaigns/2/export/", patience=3600) as response, exported.open("wb") as file:
            shutil.copyfileobj(response, file)

    def importing(path):
        def work(dm):
            assert "Nothing was imported" not in dm.upload("/campaigns/import/", path, patience=3600)
            newest = "SELECT max(id) FROM tracker_campaign WHERE NOT arriving"
            count = f"SELECT count(*) FROM tracker_encounter WHERE NOT is_party AND campaign_id = ({newest})"
            assert wrastle.sql(count) == [(encounters,)]

        return work

    def refuse(dm):
        assert "Nothing was imported" in dm.upload("/campaigns/import/", nonsense, patience=3600)

    return [
        measure("Import", wrastle, importing(made)),
        measure("Export", wrastle, export),
        measure("Import of that export", wrastle, importing(exported)),
        measure("Refusing 19 MB of []", wrastle, refuse),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encounters", type=int, default=1000)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        environment = {}
        if options.postgres:
            environment["DATABASE_URL"] = stack.enter_context(running_postgres()).new_database()
        return not all(run(folder, options.encounters, **environment))


if __name__ == "__main__":
    sys.exit(main())
