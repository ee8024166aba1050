import os
import subprocess
import sys

from django.conf import settings
from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Run the tests. Any arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        # A new process, since this one has already loaded the settings for real play.
        environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
        command = [sys.executable, "-m", "pytest", *argv[2:]]
        sys.exit(subprocess.call(command, cwd=settings.BASE_DIR, env=environment))
