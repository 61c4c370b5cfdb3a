"""Notices when the author saves one of the game's files."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from games.engine.conformance.sources import is_package

RULES_SUFFIXES = {".py", ".toml", ".json", ".txt", ".csv", ".tsv", ".md", ".mo"}
BOARD_SUFFIXES = {".js", ".mjs", ".css", ".json", ".svg", ".png", ".jpg", ".webp"}
ASSET_FOLDERS = ("board", "data", "locale")
IGNORED_FOLDERS = ("__pycache__", "node_modules")
MAX_FOLDERS = 200
RECHECK_MS = 300


def saves(roots: set[Path], stop: threading.Event) -> Iterator[set[Path]]:
    """Yield the files that were saved or removed. An empty set means that any may have been."""
    while not stop.is_set():
        folders = _folders(roots)
        if not folders:
            stop.wait(RECHECK_MS / 1000)
            continue
        # A folder may go while it is being listed, as when a branch is checked out.
        with suppress(FileNotFoundError):
            yield from _saves_in(folders, roots, stop)


def needs_new_page(file: Path) -> bool:
    """Whether a browser keeps its copy of the file until the page is loaded again."""
    return file.suffix == ".mo" or ("board" in file.parts and file.suffix in BOARD_SUFFIXES)


def _saves_in(folders: set[Path], roots: set[Path], stop: threading.Event) -> Iterator[set[Path]]:
    """Watch these folders, until they are no longer the ones to watch."""
    identities = _identities(folders)
    batches = watch(
        *folders,
        recursive=False,
        watch_filter=lambda _, name: _matters(Path(name)),
        stop_event=stop,
        rust_timeout=RECHECK_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for number, batch in enumerate(batches):
        files = {Path(name) for _, name in batch}
        if files or number == 0:
            yield files
        if _identities(_folders(roots)) != identities:
            return


def _identities(folders: set[Path]) -> dict[Path, int]:
    """A folder that is replaced by another of the same name must be watched anew."""
    return {folder: folder.stat().st_ino for folder in folders}


def _matters(file: Path) -> bool:
    is_watched = file.suffix.lower() in RULES_SUFFIXES or needs_new_page(file)
    return is_watched and not file.name.startswith(".")


def _folders(roots: set[Path]) -> set[Path]:
    """The folders that may belong to the game.

    A lone rules file may lie in a home folder, which is far too big to watch whole.
    """
    found = sorted(root for root in roots if root.is_dir())
    for folder in found:
        if len(found) >= MAX_FOLDERS:
            break
        with suppress(OSError):
            found += [child for child in folder.iterdir() if _belongs(child, roots)]
    return set(found)


def _belongs(folder: Path, roots: set[Path]) -> bool:
    if folder.name.startswith(".") or folder.name in IGNORED_FOLDERS or not folder.is_dir():
        return False
    if is_package(folder.parent):
        return True
    if folder.parent in roots:
        return folder.name in ASSET_FOLDERS or any(folder.glob("*.py"))
    return any(part in ASSET_FOLDERS for part in folder.parts)
