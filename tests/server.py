"""A real `manage.py play`, on a free loopback port with a data folder of its own."""

import os
import re
import signal
import subprocess
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).parent.parent


class Wrastle:
    def __init__(self, data_dir):
        self.environment = os.environ | {
            "WRASTLE_DATA_DIR": str(data_dir),
            "DJANGO_SETTINGS_MODULE": "tracker.settings",
        }
        self.port = 0
        self.process = None

    def command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]

    def manage(self, *arguments):
        return subprocess.run(
            self.command(*arguments), env=self.environment, capture_output=True, text=True, timeout=60
        )

    def start(self, *flags):
        """On the same port as last time, if there was one."""
        command = self.command("play", "--no-browser", "--port", self.port, *flags)
        self.process = subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.link = next(line.strip() for line in self.process.stdout if "/signin/" in line)
        self.port = int(re.search(r":(\d+)/", self.link)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self):
        """As Ctrl-C would. Returns the exit status."""
        self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        try:
            return self.process.wait(10)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def new_link(self):
        return re.search(r"http\S+", self.manage("signin").stdout)[0]


class Visitor:
    """The least that a browser does: cookies, and the CSRF token."""

    def __init__(self, wrastle, link=None):
        self.wrastle, self.cookies = wrastle, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        if link:
            self.opener.open(link, timeout=10).close()

    def open(self, path, data=None):
        return self.opener.open(self.wrastle.url + path, data, timeout=20)

    def get(self, path):
        with self.open(path) as response:
            return response.read().decode()

    def post(self, path, **data):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "wrastle_csrf")
        with self.open(
            path, urlencode(data | {"csrfmiddlewaretoken": token}, doseq=True).encode()
        ) as response:
            return response.read().decode()

    def watch_path(self):
        return re.search(r"/watch/[\w-]+/", self.get("/campaigns/1/share/"))[0]


def next_event(stream):
    """The next (name, data) that is not a heartbeat, or None at the end of the stream."""
    lines = []
    for line in stream:
        if line != b"\n":
            lines.append(line.decode().partition(": ")[2])
        elif lines[0] == "heartbeat\n":
            lines = []
        else:
            return lines[0].strip(), "".join(lines[1:])
    return None
