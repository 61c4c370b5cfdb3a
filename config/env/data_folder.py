"""The folder that holds an installation's database and secret key."""

import hashlib
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_dir

from config.env import durable_files
from config.env.variables import BadSetting, text

MIN_KEY_LENGTH = 32
# This file says whether the folder's site has made its database yet.
STATUS_FILE, NEW, IN_USE = "status", "new\n", "in use\n"


def open_data_folder(*within: str) -> Path:
    """Return the data folder. If it is missing, create it so that only its owner can read it."""
    name = text("PARLOUR_DATA_DIR", user_data_dir("parlour", appauthor=False))
    folder = Path(name).expanduser().absolute().joinpath(*within)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise BadSetting(f"Cannot keep data in {folder} (PARLOUR_DATA_DIR): {reason}.") from None
    return folder


def open_host_folder(server_key: str) -> Path:
    """A folder for one game server alone, whatever else runs from the same data folder."""
    open_data_folder()
    return open_data_folder("hosts", hashlib.sha256(server_key.encode()).hexdigest()[:12])


def secret_key(folder: Path) -> str:
    """The operator's key, or else one that is made on the first run and kept in the folder."""
    return text("PARLOUR_SECRET_KEY") or stored_secret_key(folder)


def stored_secret_key(folder: Path) -> str:
    file = folder / "secret_key"
    try:
        if not file.exists():
            _make_key(file)
        key = file.read_text(encoding="utf-8", errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"Cannot use the secret key {file}: {error.strerror}.") from None
    if len(key) < MIN_KEY_LENGTH:
        raise BadSetting(
            f"The secret key {file} is damaged. Restore it, or delete it for a new one."
        )
    return key


def _make_key(file: Path) -> None:
    # Two first runs at once must agree on one key, and a crash must not leave half of one.
    with FileLock(file.with_suffix(".lock")):
        if file.exists():
            return
        durable_files.write_text(file.with_name(STATUS_FILE), NEW)
        durable_files.write_text(file, secrets.token_urlsafe(48) + "\n")


def has_had_database(folder: Path) -> bool:
    """Return whether a site has run here.

    Any command creates a secret key, so the key counts only in a folder from 0.1.0, which has no
    status file.
    """
    status = _status(folder)
    return status == IN_USE if status else (folder / "secret_key").exists()


def note_database(folder: Path) -> None:
    try:
        if _status(folder) != IN_USE:
            durable_files.write_text(folder / STATUS_FILE, IN_USE)
    except OSError as error:
        raise BadSetting(f"Cannot write to {folder}: {error.strerror}.") from None


def _status(folder: Path) -> str:
    file = folder / STATUS_FILE
    try:
        return file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""
    except OSError as error:
        raise BadSetting(f"Cannot read {file}: {error.strerror}.") from None
