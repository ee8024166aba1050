from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DatabaseError

from ... import data_folder


class Command(migrate.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            data_folder.create()
            return super().execute(*args, **options)
        except (OSError, DatabaseError) as error:
            raise CommandError(
                f"Wrastle cannot use its data in {data_folder.DATA_DIR}: {error}. "
                "WRASTLE_DATA_DIR chooses another folder."
            ) from error
