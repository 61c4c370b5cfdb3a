"""Refuses to start a site whose SQLite database has disappeared.

Creating a new database would hide the loss, and backups of the new site would in time replace those
of the old.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.env import data_folder
from config.env.variables import BadSetting


@contextmanager
def refusing_if_database_lost() -> Iterator[None]:
    """Wrap the code that would create the tables.

    Enter it before anything has opened the database.
    """
    # A host has no such setting. It has no backups either, and its lobby keeps the results.
    folder: Path | None = getattr(settings, "PARLOUR_DATA_DIR", None)
    if folder and data_folder.has_had_database(folder) and (state := _loss()):
        raise BadSetting(_explanation(folder, state))
    yield
    if folder and not _loss():
        data_folder.note_database(folder)


def _loss() -> str | None:
    # An empty PostgreSQL database is one that somebody has made on purpose.
    if connection.vendor != "sqlite":
        return None
    file = Path(connection.settings_dict["NAME"])
    if not file.exists():
        return "missing"
    # Check the size first, because opening an empty file makes SQLite delete the write-ahead log
    # beside it.
    if not (file.stat().st_size and MigrationRecorder(connection).has_table()):
        return "empty"
    return None


def _explanation(folder: Path, state: str) -> str:
    file = Path(connection.settings_dict["NAME"])
    backups = sorted(file.parent.glob("backups/*.zip"), key=lambda found: found.stat().st_mtime)
    newest = f" (the newest beside it is {backups[-1]})" if backups else ""
    return (
        f"The database {file} is {state}, but {folder} has held a site. Check DATABASE_URL, or "
        f"bring back a backup with `parlour restore FILE`{newest}. To start a new site instead, "
        "move that folder away or set another PARLOUR_DATA_DIR."
    )
