"""What the rules lab costs, in actions at the table: `python -m tests.benchmarks.lab`.

An action's round trip is a grapple posted to a real server. The exact chart is of twelve of the demo's
goblins against its third-level fighter over ten rounds, worked out afresh each time.
"""

import statistics
import sys
import tempfile
import time
from itertools import count

from grapple_rules.lab.question import Question, rulesets_beside
from grapple_rules.lab.takedown import takedown

from ..lab.matchups import matchup, unwatched
from ..rules.table import aramin, goblins
from ..server import Visitor, Wrastle, eventually

ACTIONS = 100
CHARTS = 3
GRAPPLE = {"action": "grapple", "by": [3, 4, 5, 6], "target": 8, "die": "15 1"}


class Dm(Visitor):
    def __init__(self, wrastle):
        super().__init__(wrastle, wrastle.link)
        self._revisions = count(wrastle.sql("SELECT revision FROM tracker_encounter")[0][0])
        self.play("round", side_1=5, side_2=2)

    def play(self, what, **data):
        started = time.perf_counter()
        status, text = self.attempt(f"/encounters/1/{what}/", revision=next(self._revisions), **data)
        assert status == 200, text
        return time.perf_counter() - started

    def round_trips(self):
        for _ in range(ACTIONS):
            yield self.play("act", **GRAPPLE)
            self.play("undo")

    def job(self):
        return self.wrastle.sql("SELECT state, topic FROM tracker_labjob")[0]


def chart_seconds(pair, rulesets):
    started = time.perf_counter()
    answer = takedown(Question(pair, rulesets, rounds=10), unwatched)
    assert len(answer.fractions) == len(rulesets), "The chart was not exact"
    return time.perf_counter() - started


def main():
    fighter = aramin(character_class="fighter", level=3)
    pair = matchup(goblins(12, hit_dice="1-1"), fighter)
    with tempfile.TemporaryDirectory() as folder:
        wrastle = Wrastle(folder).start()
        try:
            dm = Dm(wrastle)
            idle = list(dm.round_trips())
            one, every = (
                statistics.median(chart_seconds(pair, rulesets) for _ in range(CHARTS))
                for rulesets in ((pair.rules,), tuple(rulesets_beside(pair.rules).values()))
            )
            idle = statistics.median([*idle, *dm.round_trips()])

            dm.attempt("/campaigns/1/lab/start/?fights=10000")
            eventually(lambda: dm.job()[1] in ("sword", "levels"), seconds=120)
            busy = statistics.median(dm.round_trips())
            assert dm.job()[0] == "running", "The simulation ended too soon"
            dm.attempt("/campaigns/1/lab/1/cancel/")
            time.sleep(2)  # for its process to notice
        finally:
            wrastle.stop()

    print(f"An idle action: {idle * 1000:.1f} ms")
    results = [
        ("Exact chart, default variant", one, 20),
        ("Exact chart, all variants", every, 200),
        ("An action during a simulation", busy, 2),
    ]
    for name, seconds, target in results:
        print(f"{name}: {seconds * 1000:.1f} ms, or {seconds / idle:.2f} idle actions (at most {target})")
    return any(seconds / idle > target for _, seconds, target in results)


if __name__ == "__main__":
    sys.exit(main())
