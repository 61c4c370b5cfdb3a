"""The backup that is taken before a SQLite database is migrated."""

import hashlib
from pathlib import Path

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.backups import archive
from config.env.variables import BadSetting

MAX_AUTOMATIC_BACKUPS = 5


def before_migrating() -> Path | None:
    """Back up a database that holds anything, and forget all but the latest such backups."""
    if connection.vendor != "sqlite":
        return None
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    if not applied:
        return None
    folder = archive.database_file().parent / "backups"
    schema = hashlib.sha256(repr(applied).encode()).hexdigest()[:8]
    target = folder / f"before-migrating-{archive.stamp()}-{schema}.zip"
    try:
        archive.write(target, overwrite=True, make_folder=True)
    except BadSetting as error:
        raise BadSetting(f"Nothing was migrated, since the backup failed. {error}") from None
    older = [file for file in sorted(folder.glob("before-migrating-*.zip")) if file != target]
    # Keep one backup for each schema. Otherwise an upgrade that fails at every restart would push
    # out the good one.
    others = [file for file in older if not file.stem.endswith(schema)]
    for file in set(older) - set(others[-(MAX_AUTOMATIC_BACKUPS - 1) :]):
        file.unlink(missing_ok=True)
    return target
