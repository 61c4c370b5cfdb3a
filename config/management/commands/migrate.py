from collections.abc import Sized
from contextlib import ExitStack
from typing import Any

from django.apps import AppConfig
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState
from django.db.models.signals import pre_migrate

from config.backups import automatic
from config.server.lost_database import refusing_if_database_lost
from gameservers.database_health import fault_of


class Command(migrate.Command):
    help = "Updates the database's tables. A SQLite database is backed up first."
    _transaction: ExitStack

    def execute(self, *args: Any, **options: Any) -> None:
        # Not in `handle`, since the checks that come before it open the database.
        with refusing_if_database_lost():
            super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        # This signal is the only way to learn that there really are migrations to apply.
        pre_migrate.connect(self._back_up)
        try:
            while not self._migrate(*args, **options):
                pass
        finally:
            pre_migrate.disconnect(self._back_up)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        """Commit a migration together with the row that records it.

        When a migration makes an index, Django commits it first and records it afterwards. A kill
        between the two would leave a database that no later run could migrate.
        """
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite can turn its checks off only outside a transaction.
            self._transaction.enter_context(connection.constraint_checks_disabled())
            self._transaction.enter_context(transaction.atomic())
        elif action in ("apply_success", "unapply_success"):
            self._transaction.close()
        self._applying = migration if action == "apply_start" else None
        super().migration_progress_callback(action, migration, fake)

    def _migrate(self, *args: Any, **options: Any) -> bool:
        """Returns False after recording a migration that was made but never recorded."""
        self._applying = None
        try:
            with ExitStack() as self._transaction:
                super().handle(*args, **options)
        except DatabaseError as error:
            migration = self._applying
            if migration is None or fault_of(error) or not _is_already_made(migration):
                raise
            MigrationRecorder(connection).record_applied(migration.app_label, migration.name)
            self.stdout.write(f"Recorded {migration}, which an interrupted run had already made.")
            return False
        return True

    def _back_up(self, sender: AppConfig, plan: Sized, **kwargs: Any) -> None:
        # It is sent once for each app.
        pre_migrate.disconnect(self._back_up)
        if plan and (file := automatic.before_migrating()):
            self.stdout.write(f"Backed up the database to {file}")
            self.stdout.flush()


def _is_already_made(migration: Migration) -> bool:
    """Return whether the database has all the columns that a migration adds.

    Parlour 0.1.0 could be killed after adding them and before recording the migration.
    """
    loader, key = MigrationLoader(None), (migration.app_label, migration.name)
    added = _columns(loader.project_state(key)) - _columns(loader.project_state(key, at_end=False))
    tables = {table for table, _ in added}.intersection(connection.introspection.table_names())
    with connection.cursor() as cursor:
        present = {
            (table, column.name)
            for table in tables
            for column in connection.introspection.get_table_description(cursor, table)
        }
    return migration.atomic and bool(added) and added <= present


def _columns(state: ProjectState) -> set[tuple[str, str | None]]:
    return {
        (model._meta.db_table, field.column)
        for model in state.apps.get_models(include_auto_created=True)
        for field in model._meta.local_concrete_fields
    }
