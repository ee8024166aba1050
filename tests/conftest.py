import os
import shutil
from importlib.util import find_spec

import pytest

from . import nginx
from .postgres import free_port, pgbouncer, programs, running_postgres
from .server import Wrastle
from .stage import Staged

NO_BROWSER = "BROWSER TESTS SKIPPED"


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    """A data folder after one start. Copying it spares each test the migrations."""
    folder = tmp_path_factory.mktemp("first-run")
    Wrastle(folder).start().stop()
    return folder


@pytest.fixture
def stopped(first_run, tmp_path):
    """As after a first run, for one test alone."""
    own = Wrastle(shutil.copytree(first_run, tmp_path / "data"))
    yield own
    if own.process:
        own.kill()


@pytest.fixture
def wrastle(stopped):
    """A server to restart or to damage."""
    return stopped.start()


@pytest.fixture(scope="session")
def servers():
    """Holds the shared one, once it is running."""
    running = []
    yield running
    for server in running:
        server.stop()


@pytest.fixture
def shared(servers, first_run, tmp_path_factory):
    """As after a first run. Starting a server costs more than most tests, so they share one."""
    if not servers:
        data = shutil.copytree(first_run, tmp_path_factory.mktemp("staged") / "data")
        servers.append(Staged(data).start())
    [server] = servers
    process = server.process
    server.clear()
    yield server
    if process.poll() is not None:  # the test stopped it, and the copy of the data went with it
        servers.pop().stop()


@pytest.fixture(scope="session")
def postgres():
    if not (programs() and find_spec("psycopg")):
        without_postgres("PostgreSQL’s server, or psycopg, is not installed")
    with running_postgres() as running:
        yield running


@pytest.fixture
def pooler_port(postgres):
    if not pgbouncer():
        without_postgres("PgBouncer is not installed")
    with postgres.pooled() as port:
        yield port


@pytest.fixture(scope="session")
def first_run_on_postgres(postgres, tmp_path_factory):
    """The name of a database with the demo in it, to copy."""
    url = postgres.new_database()
    result = Wrastle(tmp_path_factory.mktemp("first-run"), DATABASE_URL=url).manage("signin")
    assert result.returncode == 0, result.stderr
    return url.rpartition("/")[2]


@pytest.fixture
def on_postgres(postgres, first_run_on_postgres, tmp_path):
    """Makes Wrastles, not yet started, that share a database as a club's machines would."""
    url = postgres.new_database(first_run_on_postgres)
    made = []

    def machine():
        folder = tmp_path / f"machine-{len(made)}"
        made.append(Wrastle(folder, DATABASE_URL=url, WRASTLE_SECRET_KEY="shared by the machines"))
        return made[-1]

    yield machine
    for wrastle in made:
        if wrastle.process:
            wrastle.kill()


@pytest.fixture(params=["sqlite", "postgresql"])
def either(request):
    """A running Wrastle, on each database in turn."""
    if request.param == "sqlite":
        return request.getfixturevalue("shared")
    return request.getfixturevalue("on_postgres")().start()


@pytest.fixture
def behind_nginx(stopped, tmp_path, monkeypatch):
    """A running Wrastle whose `url` is that of a TLS proxy."""
    if not (nginx.program() and shutil.which("openssl")):
        give_up = pytest.fail if os.environ.get("WRASTLE_REQUIRE_NGINX") else pytest.skip
        give_up("nginx, or openssl, is not installed")
    port = free_port()
    public = stopped.environment["WRASTLE_URL"] = f"https://{nginx.NAME}:{port}"
    with nginx.proxying(tmp_path, port, stopped.serve().port) as certificate:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        stopped.url = public
        yield stopped


def without_postgres(reason):
    if os.environ.get("WRASTLE_REQUIRE_POSTGRES"):
        pytest.fail(reason)
    pytest.skip(reason)


def without_browser(reason):
    if os.environ.get("WRASTLE_REQUIRE_BROWSER"):
        pytest.fail(f"The browser tests must run, but {reason}")
    pytest.skip(f"{NO_BROWSER}: {reason}")


def pytest_terminal_summary(terminalreporter):
    reports = terminalreporter.stats.get("skipped", ())
    skipped = [report for report in reports if NO_BROWSER in str(report.longrepr)]
    if skipped:
        reason = skipped[0].longrepr[2].partition(f"{NO_BROWSER}: ")[2]
        terminalreporter.write_sep("!", f"{len(skipped)} {NO_BROWSER}: {reason}", red=True, bold=True)
