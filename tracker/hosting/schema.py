"""This module says which version of Wrastle a database is for."""

from django.apps.registry import Apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


class Unusable(Exception):
    """Its text says why, for whoever runs Wrastle."""


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._database = database
        self._executor = MigrationExecutor(database)
        self._loader = self._executor.loader
        self.applied = set(self._loader.applied_migrations)

    @property
    def has_data(self) -> bool:
        return any(app == "tracker" for app, _ in self.applied)

    @property
    def is_current(self) -> bool:
        return not self._executor.migration_plan(self._loader.graph.leaf_nodes())

    def as_it_stands(self) -> Apps:
        """Returns the models as this database has them, which before an upgrade is not as the code does."""
        applied = [key for key in self._loader.graph.nodes if key in self.applied]
        apps: Apps = self._loader.graph.make_state(applied).apps
        return apps

    def check(self, what: str) -> None:
        """Old code would misread newer data, and DATABASE_URL may have been set for something else."""
        if not self.has_data and self._database.introspection.table_names():
            raise Unusable(f"{what} belongs to another program, so Wrastle has left it alone.")
        known = set(self._loader.disk_migrations)
        for migration in self._loader.disk_migrations.values():
            known.update(migration.replaces)
        if self.applied - known:
            raise Unusable(f"{what} is from a newer Wrastle, so this one has left it alone. Upgrade first.")

    def upgrade(self) -> None:
        self._executor.migrate(self._loader.graph.leaf_nodes())
