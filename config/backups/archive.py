"""A backup is one zip file: a manifest, the SQLite database and the secret key."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.env.durable_files import put_in_place
from config.env.variables import BadSetting

FORMAT = 1
MANIFEST, DATABASE, SECRET_KEY = "parlour-backup.json", "parlour.sqlite3", "secret_key"
MAX_TEXT_BYTES = 64 * 1024


class Manifest(msgspec.Struct):
    format: int
    parlour: str
    made_at: str


class Contents(NamedTuple):
    manifest: Manifest
    database: Path
    secret_key: str


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise BadSetting(
            "This site is on PostgreSQL. Use pg_dump and pg_restore, and keep the secret key "
            "with the dump: see docs/operators/backups.md."
        )
    return Path(connection.settings_dict["NAME"])


def stamp() -> str:
    """Now, as part of a file's name. Such names sort by age."""
    return timezone.now().strftime("%Y-%m-%d-%H%M%S")


def write(target: Path, *, overwrite: bool = False, make_folder: bool = False) -> None:
    """Back up the site as it is at one instant. The file appears whole, or not at all."""
    source = database_file()
    if not (source.is_file() and source.stat().st_size):
        raise BadSetting(f"There is no database at {source}. Is PARLOUR_DATA_DIR right?")
    if target.exists() and not overwrite:
        raise BadSetting(f"{target} already exists. Choose another name, or add --force.")
    if target.exists() and not (target.is_file() and _could_be_backup(target)):
        raise BadSetting(f"{target} is not a backup, so even --force will not replace it.")
    try:
        if make_folder:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".parlour-", dir=target.parent) as scratch:
            draft = Path(scratch, "draft")
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                _pack(_snapshot(source, Path(scratch, DATABASE)), file)
            if not overwrite:
                # Create the file first, so that this fails if another backup has taken the name
                # meanwhile.
                target.touch(0o600, exist_ok=False)
            put_in_place(draft, target)
    except OSError as error:
        if make_folder and target.parent.is_file():
            raise BadSetting(f"{target.parent} is a file, not a folder. Rename it.") from None
        raise BadSetting(f"Cannot write {target}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise BadSetting(f"Cannot back up {source}: {error}.") from None


def unpack(file: Path, folder: Path) -> Contents:
    """Check a backup from end to end, leaving its database in `folder`."""
    database = folder / DATABASE
    try:
        source = file.open("rb")
    except OSError as error:
        raise BadSetting(f"Cannot read {file}: {error.strerror}.") from None
    with source, _open_zip(file, source) as archive:
        try:
            manifest = msgspec.json.decode(_text(archive, MANIFEST), type=Manifest)
            if manifest.format > FORMAT:
                raise _too_new(file, manifest)
            secret_key = _text(archive, SECRET_KEY).strip()
            with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            applied = _checked_migrations(database)
        except KeyError:
            raise BadSetting(f"{file} is a zip file, but not a Parlour backup.") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
            raise BadSetting(f"{file} is damaged: {error}.") from None
        except (msgspec.DecodeError, sqlite3.Error) as error:
            raise BadSetting(f"What is in {file} is damaged: {error}.") from None
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise _too_new(file, manifest)
    return Contents(manifest, database, secret_key)


def _could_be_backup(file: Path) -> bool:
    # This keeps --force from overwriting anything else, such as the live database or its key.
    return zipfile.is_zipfile(file) and MANIFEST.encode() in _start_of(file)


def _start_of(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(100)


def _snapshot(source: Path, copy: Path) -> Path:
    # Copy in one step. In WAL mode that reads a single instant and blocks no writer.
    with closing(sqlite3.connect(source, timeout=20)) as live, closing(sqlite3.connect(copy)) as to:
        live.backup(to)
    # Check the copy now, so that a damaged backup is found before anyone needs it.
    _checked_migrations(copy)
    return copy


def _pack(database: Path, file: IO[bytes]) -> None:
    manifest = Manifest(FORMAT, version("parlour"), timezone.now().isoformat(timespec="seconds"))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        archive.writestr(SECRET_KEY, f"{settings.SECRET_KEY}\n")
        archive.write(database, DATABASE)


def _open_zip(file: Path, source: IO[bytes]) -> zipfile.ZipFile:
    start = source.read(100)
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, OSError, ValueError, RuntimeError):
        if not start:
            cause = "is empty"
        elif MANIFEST.encode() in start:
            cause = "is cut short or damaged. Copy it again"
        elif start.startswith(b"SQLite format 3"):
            cause = "is a bare SQLite database, not a file made by `parlour backup`"
        else:
            cause = "is not a Parlour backup"
        raise BadSetting(f"{file} {cause}.") from None


def _text(archive: zipfile.ZipFile, name: str) -> str:
    if archive.getinfo(name).file_size > MAX_TEXT_BYTES:
        raise ValueError(f"{name} is too large")
    return archive.read(name).decode()


def _checked_migrations(database: Path) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(database)) as opened:
        (verdict,) = opened.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        return set(opened.execute("SELECT app, name FROM django_migrations"))


def _too_new(file: Path, manifest: Manifest) -> BadSetting:
    return BadSetting(
        f"{file} was made by a newer Parlour ({manifest.parlour}) than this one "
        f"({version('parlour')}). Upgrade first."
    )
