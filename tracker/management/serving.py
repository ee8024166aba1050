"""This module holds what `play` and `serve` share."""

import errno
import socket
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError

from ..data_folder import DATA_DIR, SAFE_FROM_THE_STORE, goes_with_python
from ..hosting import maintenance
from ..hosting.server import bind
from ..models import Host
from .base import DataCommand

# django-htmx ships many builds and extensions, and we serve one file of them.
_UNUSED_STATIC = ["ext", "*-4.*", "htmx-2.js", "django-htmx.js"]


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 1 to 65535, or 0 for any free one")
    return int(text)


class ServerCommand(DataCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, help="the port to serve on (8000)")

    def open_up(self, address: str, port: int) -> socket.socket:
        """Does everything between the migrations and the first request, and returns the listening socket."""
        listener = self._bind(address, port)
        Host.objects.update_or_create(pk=1, defaults={"port": listener.getsockname()[1]})
        call_command("collectstatic", interactive=False, clear=True, ignore=_UNUSED_STATIC, verbosity=0)
        maintenance.start()
        if goes_with_python(DATA_DIR):
            self.stderr.write(
                "Uninstalling the Microsoft Store’s Python would delete your data. To keep it safe, "
                f"stop Wrastle and move the folder {DATA_DIR} so that it becomes "
                f"{Path.home() / SAFE_FROM_THE_STORE}."
            )
        return listener

    def _bind(self, address: str, port: int) -> socket.socket:
        try:
            return bind(address, port)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CommandError(
                    f"Wrastle may not use port {port} on {address}. Choose another with --port."
                ) from None
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port. "
                f"If that is Wrastle running, `{settings.COMMAND} signin` prints a link to it."
            ) from None
