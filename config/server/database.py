"""Gets the database ready to be served."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path

from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import Error, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from config.env.variables import BadSetting
from config.server.lost_database import refusing_if_database_lost
from gameservers.database_health import explain

# This is the first version with UPDATE ... FROM, which saving a move uses.
MIN_SQLITE_VERSION = (3, 33)
TRY_MIGRATION_LOCK = "SELECT pg_try_advisory_xact_lock(hashtext('parlour is migrating'))"
LOCK_RETRY_SECONDS = 0.2


@contextmanager
def ready_database() -> Iterator[None]:
    """Migrate the database, and keep a SQLite one to this process while the block runs."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < MIN_SQLITE_VERSION:
        raise BadSetting(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Parlour needs 3.33 or newer. "
            "Upgrade SQLite or Python, or set DATABASE_URL to use PostgreSQL."
        )
    with exclusive_access() if connection.vendor == "sqlite" else nullcontext():
        try:
            with refusing_if_database_lost(), _migration_lock():
                _migrate()
        except Error as error:
            raise BadSetting(explain(error)) from None
        connections.close_all()
        yield


def create_if_new() -> None:
    """Let a command that adds members run before the site has first been served."""
    if not connection.introspection.table_names():
        with redirect_stdout(sys.stderr), ready_database():
            pass


@contextmanager
def exclusive_access() -> Iterator[None]:
    """Keep the SQLite database to this process while the block runs."""
    # Two servers on one file would not hear of each other's moves. The system frees the lock
    # however its holder ends, so a crash leaves nothing to clean up.
    file = Path(connection.settings_dict["NAME"])
    lock = FileLock(f"{file}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise BadSetting(
            f"Another Parlour is already serving {file}. Stop it, or set another PARLOUR_DATA_DIR."
        ) from None
    except OSError as error:
        raise BadSetting(f"Cannot use the database {file}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Make servers that start together on one database prepare it one after the other."""
    if connection.vendor != "postgresql":
        yield
        return
    # Use a plain connection. The pool would retry a failed one and then hide the reason.
    driver = connection.Database  # type: ignore[attr-defined]
    with (
        connection.wrap_database_errors,
        driver.connect(**connection.get_connection_params()) as holder,
    ):
        # The lock belongs to a transaction, because behind PgBouncer a database session outlives
        # its client. Servers that wait keep no transaction open, or they could use up PgBouncer's
        # connections.
        while not holder.execute(TRY_MIGRATION_LOCK).fetchone()[0]:
            holder.rollback()
            time.sleep(LOCK_RETRY_SECONDS)
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Preparing the database...", flush=True)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    else:
        # A release may change the rights of the Moderators group without a migration.
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
