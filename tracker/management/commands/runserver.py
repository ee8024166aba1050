from django.core.management.base import BaseCommand


class Command(BaseCommand):
    help = "Not used: see `play`."

    def run_from_argv(self, argv: list[str]) -> None:
        raise SystemExit("Django’s development server cannot stream live pages. Use: python manage.py play")
