"""A new field of a combatant is one line. This adds it to a copy of the source, and runs tests there."""

import shutil
import subprocess
import sys

from ..server import ROOT

BESIDE = "    prone: bool = False\n"
SCRATCH_FIELD = "    winded: Count = 0\n"


def test_a_scratch_field_needs_no_other_line(tmp_path, monkeypatch):
    for folder in ("grapple_rules", "tracker", "templates", "static", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    state = tmp_path / "grapple_rules/fight/state.py"
    source = state.read_text("utf-8")
    assert source.count(BESIDE) == 1
    state.write_text(source.replace(BESIDE, BESIDE + SCRATCH_FIELD), "utf-8")

    monkeypatch.delenv("WRASTLE_TEST_DATABASE_URL", raising=False)  # This run has that database open.
    command = [sys.executable, "-m", "pytest", "-q", "tests/web/with_a_scratch_field.py"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
