"""Commands that are forked from a process with the libraries and the rules already loaded.

That is over half of a start, and the tests start about a hundred. Each is still a process of its own, with
its own settings. A plain `Wrastle` starts from nothing, as the first run and the shared server do.
"""

import gc
import multiprocessing
import os
import subprocess
import sys
from multiprocessing.connection import Connection

from .server import Wrastle

# None of these may read the settings.
LOADED = [
    "django.contrib.staticfiles.finders",
    "django.core.handlers.asgi",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.shortcuts",
    "django.template.loader_tags",
    "grapple_rules.advice.planning",
    "grapple_rules.formats.scenario",
    "grapple_rules.lab.topics",
    "psutil",
    "psycopg",
    "servestatic",
    "tracker.cli",
    "tracker.importing.rosters",
    "uvicorn",
    __name__,
]
CAN_FORK = sys.platform == "linux"


class Forked(Wrastle):
    def launch(self, arguments, stdout, stderr):
        if not CAN_FORK:
            return super().launch(arguments, stdout, stderr)
        return Process(self.command(*arguments)[1:], self.environment, stdout, stderr)


class Process:
    """As much of `subprocess.Popen` as the tests use. Only one thread at a time may start or wait."""

    def __init__(self, argv, environment, stdout, stderr):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(LOADED)
        # A connection is how multiprocessing hands over a file.
        with Connection(os.dup(stdout)) as out, Connection(os.dup(stderr)) as err:
            self._fork = forks.Process(target=_run, args=[argv, environment, out, err])
            self._fork.start()
        self.pid = self._fork.pid
        self.kill, self.terminate = self._fork.kill, self._fork.terminate

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def poll(self):
        return self._fork.exitcode

    def wait(self, timeout=None):
        self._fork.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("manage.py", timeout)
        return self.poll()


def _run(argv, environment, stdout, stderr):
    from tracker.cli import run_command

    gc.freeze()  # or sifting what was loaded would copy every page of it
    os.dup2(stdout.fileno(), 1)
    os.dup2(stderr.fileno(), 2)
    stdout.close()
    stderr.close()
    os.environ.clear()
    os.environ.update(environment)
    if "PYTHONPATH" in environment:
        sys.path[:0] = environment["PYTHONPATH"].split(os.pathsep)
    sys.argv = argv
    run_command()
