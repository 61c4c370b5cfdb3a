"""Publishes each game's `board` folder, and nothing else of the game, as static files."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import FileSystemFinder
from django.contrib.staticfiles.utils import get_files
from django.core.checks import CheckMessage
from django.core.files.storage import FileSystemStorage

from games import engine

NOT_FOR_BROWSERS = ["*.py", "*.pyc", "__pycache__", ".*"]


class BoardStorage(FileSystemStorage):
    def __init__(self, folder: str, prefix: str) -> None:
        super().__init__(location=folder)
        self.prefix = prefix


class BoardFinder(FileSystemFinder):
    """Finds /static/games/SLUG/board/ beside the rules, wherever those are installed."""

    def __init__(self) -> None:
        folders = {slug: game.board_folder() for slug, game in engine.all_games().items()}
        folders["engine"] = Path(engine.__file__).parent / "board"
        self.locations = [
            (str(Path("games", slug, "board")), str(folder))
            for slug, folder in folders.items()
            if folder
        ]

    def check(self, **kwargs: Any) -> list[CheckMessage]:
        return []

    def find_location(self, root: str, path: str, prefix: str | None = None) -> str | None:
        if any(Path(path).match(pattern) for pattern in NOT_FOR_BROWSERS):
            return None
        return super().find_location(root, path, prefix)

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[Any]:
        # Django keeps one storage for each folder, but two games in one package share a board.
        for prefix, folder in self.locations:
            storage = BoardStorage(folder, prefix)
            for path in get_files(storage, [*(ignore_patterns or ()), *NOT_FOR_BROWSERS]):
                yield path, storage
