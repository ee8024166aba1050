"""The real settings and routes, plus the bare view that the table is measured against."""

from tracker.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.baseline_urls"
