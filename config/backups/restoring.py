"""Puts a backup in the place of the site's database and secret key."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connections

from config.backups import archive
from config.env import durable_files, variables
from config.env.data_folder import MIN_KEY_LENGTH
from config.env.variables import BadSetting
from config.server.database import exclusive_access


class Restored(NamedTuple):
    made_at: str
    replaced: Path | None
    """The folder that now holds the database that was there."""
    key_is_in_use: bool
    """False if the site will start with another key than the backup's."""


def restore(file: Path) -> Restored:
    database = archive.database_file()
    connections.close_all()
    try:
        with (
            exclusive_access(),
            tempfile.TemporaryDirectory(prefix=".parlour-", dir=database.parent) as scratch,
        ):
            contents = archive.unpack(file, Path(scratch))
            had_database = database.exists()
            kept = _set_aside(database)
            # Store the key first. If the power fails before the database follows, restoring again
            # repairs it.
            key_is_stored = _store_key(contents.secret_key)
            contents.database.chmod(0o600)
            durable_files.put_in_place(contents.database, database)
    except OSError as error:
        raise BadSetting(f"Cannot restore to {database}: {error.strerror}.") from None
    given = variables.text("PARLOUR_SECRET_KEY")
    key_is_in_use = given == contents.secret_key if given else key_is_stored
    return Restored(contents.manifest.made_at, kept if had_database else None, key_is_in_use)


def _set_aside(database: Path) -> Path:
    """Move the current database into a new folder.

    It may be damaged, so making a backup of it could fail.
    """
    kept = Path(tempfile.mkdtemp(prefix=f"replaced-{archive.stamp()}-", dir=database.parent))
    key = settings.PARLOUR_DATA_DIR / archive.SECRET_KEY
    if key.exists():
        shutil.copy(key, kept)
    # A log left behind by a crash would be played into the restored database.
    for suffix in ("", "-wal", "-shm", "-journal"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(kept / part.name)
    return kept


def _store_key(key: str) -> bool:
    # A key this short came from PARLOUR_SECRET_KEY. In the key file it would be taken for a damaged
    # one.
    if len(key) < MIN_KEY_LENGTH:
        return False
    durable_files.write_text(settings.PARLOUR_DATA_DIR / archive.SECRET_KEY, f"{key}\n")
    return True
