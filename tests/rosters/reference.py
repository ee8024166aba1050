"""The reference data, which is no part of the project. Tests that need it skip without it."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[3] / "shared" / "data"


def reference(name):
    if not FOLDER.is_dir():
        pytest.skip("../shared/data is absent")
    return (FOLDER / name).read_text(encoding="utf-8")
