import errno
import socket
import threading
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from ...data_folder import DATA_DIR
from ...models import Host
from ...network import door
from ...server import Server, bind
from .signin import invitation, new_link

# django-htmx ships many builds and extensions, and we serve one file of them.
_UNUSED_STATIC = ["ext", "*-4.*", "htmx-2.js", "django-htmx.js"]


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 1 to 65535, or 0 for any free one")
    return int(text)


class Command(BaseCommand):
    help = "Start Wrastle and open it in the browser."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=_port, default=8000, help="the port to serve on (8000)")
        parser.add_argument("--no-browser", action="store_true", help="print the link without opening it")
        parser.add_argument("--lan", action="store_true", help="let phones on this network in, this time")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        host = Host.get()
        door.set(options["lan"] or host.phones_let_in)
        listener = self._bind(options["port"])
        host.port = listener.getsockname()[1]
        host.save()
        call_command("collectstatic", interactive=False, clear=True, ignore=_UNUSED_STATIC, verbosity=0)
        link = new_link()
        connection.close()
        Server(listener, lambda: self._welcome(link, not options["no_browser"])).play()

    def _bind(self, port: int) -> socket.socket:
        try:
            return bind(port, everywhere=door.open)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CommandError(f"Wrastle may not use port {port}. Choose another with --port.") from None
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port. "
                "If that is Wrastle running, `python manage.py signin` prints a link to it."
            ) from None

    def _welcome(self, link: str, open_browser: bool) -> None:
        phones = "Phones on this network are let in." if door.open else "Press Share to let phones in."
        self.stdout.write(f"Wrastle is running. {invitation(link)}\n{phones}")
        self.stdout.write(f"Your data is in {DATA_DIR}. Ctrl-C stops Wrastle.")
        self.stdout.flush()
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
