"""The folder that holds an installation's database and secret key."""

import hashlib
import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_dir

from config.environment import BadSetting, text

SHORTEST_KEY = 32


def open_data_folder(*within: str) -> Path:
    """Make the folder if it is missing, for its owner's eyes only."""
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
    if len(key) < SHORTEST_KEY:
        raise BadSetting(
            f"The secret key {file} is damaged. Restore it, or delete it for a new one."
        )
    return key


def _make_key(file: Path) -> None:
    # Two first runs at once must agree on one key, and a crash must not leave half of one.
    with FileLock(file.with_suffix(".lock")):
        if file.exists():
            return
        with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48) + "\n")
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(file)
