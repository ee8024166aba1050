"""The first start, in a folder of its own. The requirement is a stand-in for Django, built here."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

BARE_PYTHON = getattr(sys, "_base_executable", sys.executable)
STAND_IN = {
    "django/__init__.py": "",
    "django/core/__init__.py": "",
    "django/core/management.py": "import sys\ndef execute_from_command_line(a): print(sys.prefix, *a[1:])",
    "stand_in-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: stand-in\nVersion: 1\n",
    "stand_in-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "stand_in-1.dist-info/RECORD": "",
}


@pytest.fixture
def manage(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "manage.py", tmp_path)
    (tmp_path / "requirements.txt").write_text("stand-in==1\n")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}

    def run(*arguments, **more):
        command = [BARE_PYTHON, tmp_path / "manage.py", *arguments]
        return subprocess.run(command, env=offline | more, capture_output=True, text=True, timeout=120)

    return run


def test_the_environment_is_made_once_retried_after_a_failure_and_renewed_on_a_change(manage, tmp_path):
    failed = manage("play")
    assert failed.returncode == 1
    assert "Creating" in failed.stderr
    assert "could not install requirements.txt" in failed.stderr

    with zipfile.ZipFile(tmp_path / "stand_in-1-py3-none-any.whl", "w") as wheel:
        for name, text in STAND_IN.items():
            wheel.writestr(name, text)
    retried = manage("play", "--lan")
    assert "Installing requirements.txt" in retried.stderr
    assert retried.stdout == f"{tmp_path.resolve() / '.venv'} play --lan\n"

    again = manage("replay")
    assert (again.stderr, again.returncode) == ("", 0)

    (tmp_path / "requirements.txt").write_text("# changed\nstand-in==1\n")
    assert "Installing requirements.txt" in manage("replay").stderr

    (tmp_path / "tracker").mkdir()
    (tmp_path / "tracker" / "requirements-postgres.txt").write_text("stand-in==1\n")
    assert manage("serve").stderr == ""
    assert (
        "Installing tracker/requirements-postgres.txt" in manage("serve", DATABASE_URL="postgres://").stderr
    )
