import os
import shutil

import pytest

from .server import Wrastle

NO_BROWSER = "BROWSER TESTS SKIPPED"


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """A data folder after one start. Copying it spares each test the migrations."""
    folder = tmp_path_factory.mktemp("first-run")
    Wrastle(folder).start().stop()
    return folder


@pytest.fixture
def wrastle(first_run, tmp_path):
    running = Wrastle(shutil.copytree(first_run, tmp_path / "data")).start()
    yield running
    running.stop()


def without_browser(reason):
    if os.environ.get("WRASTLE_REQUIRE_BROWSER"):
        pytest.fail(f"The browser tests must run, but {reason}")
    pytest.skip(f"{NO_BROWSER}: {reason}")


def pytest_terminal_summary(terminalreporter):
    skipped = [each for each in terminalreporter.stats.get("skipped", ()) if NO_BROWSER in str(each.longrepr)]
    if skipped:
        reason = skipped[0].longrepr[2].partition(f"{NO_BROWSER}: ")[2]
        terminalreporter.write_sep("!", f"{len(skipped)} {NO_BROWSER}: {reason}", red=True, bold=True)
