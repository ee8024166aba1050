"""Set WRASTLE_EVENINGS to play more evenings, each time from a new seed."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from ..sizes import tries
from .machine.evening import Evening

STEPS = 40


def play_evenings(count, *, seeded=True):
    """A failure lists its steps. They are not shrunk, which would take many minutes."""
    chosen = settings(
        max_examples=count,
        stateful_step_count=STEPS,
        derandomize=seeded,
        database=None,
        report_multiple_bugs=False,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Evening, settings=chosen)


def test_whatever_happens_in_an_evening_every_fact_has_one_home():
    asked_for = int(os.environ.get("WRASTLE_EVENINGS", 0))
    play_evenings(asked_for or tries(4, thorough=10), seeded=not asked_for)
