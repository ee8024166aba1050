from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction

from ... import data_folder
from ...hosting import backups
from ...hosting.schema import Schema
from ..base import DataCommand, where_data_is

_UPGRADE_LOCK = int.from_bytes(b"wrastle")


class Command(DataCommand, migrate.Command):
    help = "Bring the database up to date, after a backup. Every start does this."

    def handle(self, *args: Any, **options: Any) -> None:
        data_folder.create()
        schema = Schema(connection)
        schema.check(f"The data in {where_data_is()}")
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
        elif options["app_label"] or not schema.is_current:
            self._upgrade(schema, *args, **options)
        elif options["verbosity"]:
            self.stdout.write("The database is up to date.")

    def _upgrade(self, schema: Schema, *args: Any, **options: Any) -> None:
        if schema.has_data:
            backups.keep("before-upgrade")
        try:
            self._all_or_nothing(*args, **options)
        except Exception as error:
            raise CommandError(
                f"Wrastle could not upgrade the data in {where_data_is()}, and has left it as it was: {error}"
            ) from error

    def _all_or_nothing(self, *args: Any, **options: Any) -> None:
        # Django commits after each migration. SQLite can alter tables inside one transaction of ours
        # only if its foreign key checks were already off.
        with connection.constraint_checks_disabled(), transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:  # machines that start together take turns
                    cursor.execute("SET LOCAL lock_timeout = 0")
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_UPGRADE_LOCK])
            super().handle(*args, **options)
