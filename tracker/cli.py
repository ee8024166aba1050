"""The `wrastle` command of an installed package. A checkout has manage.py."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tracker.settings"
    execute_from_command_line(sys.argv)
