"""This module copies every row between PostgreSQL and a SQLite file, so either gives the same backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder

from .schema import Schema

_ALIAS = "file"
_BATCH = 500


@contextmanager
def opened(path: Path, alias: str = _ALIAS) -> Iterator[BaseDatabaseWrapper]:
    """Yields a SQLite file as the database with this alias, in this thread only."""
    given = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    with_defaults = connections.configure_settings(given)["default"]
    file = DatabaseWrapper(with_defaults, alias)
    displaced = connections[alias] if alias in connections.settings else None
    connections[alias] = file
    try:
        yield file
    finally:
        file.close()
        del connections[alias]
        if displaced:
            connections[alias] = displaced


def to_file(path: Path) -> None:
    is_held_still = connection.in_atomic_block
    with opened(path) as file, transaction.atomic(), connection.cursor() as cursor:
        if not is_held_still:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # one moment, as play goes on
        schema = Schema(connection)
        schema.check("The database")
        apps = schema.as_it_stands()
        _make_tables(apps.get_models(), file)
        with transaction.atomic(_ALIAS):
            _copy(apps.get_models(include_auto_created=True), connection, file)
            _copy([MigrationRecorder.Migration], connection, file)


@contextmanager
def holding_still() -> Iterator[None]:
    """Everyone else may read PostgreSQL meanwhile, but must wait to write."""
    with transaction.atomic(), connection.cursor() as cursor:
        tables = map(connection.ops.quote_name, connection.introspection.django_table_names(True))
        cursor.execute(f"LOCK TABLE {', '.join(sorted(tables))} IN EXCLUSIVE MODE")
        yield


def from_file(path: Path) -> None:
    """Both must be up to date. Readers see the old rows until all the new ones are in."""
    with opened(path) as file, transaction.atomic(), connection.cursor() as cursor:
        models = Schema(file).as_it_stands().get_models(include_auto_created=True)
        for model in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        _copy(models, file, connection)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _make_tables(models: list[Any], file: BaseDatabaseWrapper) -> None:
    # Playing every migration would give the same tables, and add a second to each start.
    with file.schema_editor() as editor:
        for model in (*models, MigrationRecorder.Migration):
            editor.create_model(model)


def _copy(models: list[Any], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # Not bulk_create, which would stamp every row with the present time.
    for model in models:
        fields = model._meta.local_concrete_fields
        table = target.ops.quote_name(model._meta.db_table)
        columns = ", ".join(target.ops.quote_name(field.column) for field in fields)
        places = ", ".join("%s" for _ in fields)
        names = [field.attname for field in fields]
        rows = model._base_manager.using(source.alias).values_list(*names).iterator(_BATCH)
        with target.cursor() as cursor:
            while batch := list(islice(rows, _BATCH)):
                prepared = [_prepared(row, fields, target) for row in batch]
                cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", prepared)


def _prepared(row: tuple[Any, ...], fields: list[Any], target: BaseDatabaseWrapper) -> list[Any]:
    return [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
