"""Replaces files so that a power cut leaves either the old one or all of the new one."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


def write_text(target: Path, text: str) -> None:
    """The file can be read by its owner alone."""
    with tempfile.TemporaryDirectory(prefix=".parlour-", dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(0o600)
        draft.write_text(text, encoding="utf-8")
        put_in_place(draft, target)


def put_in_place(draft: Path, target: Path) -> None:
    # Windows syncs only a file that is open for writing, and cannot open a folder.
    _sync(draft, os.O_RDWR)
    draft.replace(target)
    if sys.platform != "win32":
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            # On macOS, fsync leaves the data in the drive's cache. A network share may refuse the
            # stronger call.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
