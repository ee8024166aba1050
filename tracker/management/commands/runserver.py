from django.conf import settings
from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Not used: see `play`."

    def run_from_argv(self, argv: list[str]) -> None:
        raise SystemExit(
            f"Django’s development server cannot stream live pages. Use: {settings.COMMAND} play"
        )
