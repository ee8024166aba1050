"""A throwaway nginx on a free loopback port, set up by the recipe in docs/hosting.md."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

from .server import ROOT, eventually

NAME = "localhost"
# Only what the package's own nginx.conf would supply, with every path in our folder.
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    {recipe}
}}
"""


def program():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def recipe(folder, port, upstream):
    """Only the ports, the name and the certificate's folder differ from the manual's."""
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    [text] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "wrastle.example.org": NAME,
        "/etc/ssl/wrastle": str(folder),
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
    }
    for printed, own in ours.items():
        assert printed in text
        text = text.replace(printed, own)
    return text


def certify(folder):
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
    subject = f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    command = f"openssl req -x509 -days 1 {key} {subject} -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem"


@contextmanager
def proxying(folder, port, upstream):
    """Gives the certificate to trust."""
    certificate = certify(folder)
    (folder / "nginx.conf").write_text(AROUND.format(recipe=recipe(folder, port, upstream)))
    with subprocess.Popen([program(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:

        def is_listening():
            assert nginx.poll() is None, "nginx did not start"
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            eventually(is_listening)
            yield certificate
        finally:
            nginx.kill()
