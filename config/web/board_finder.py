"""Publishes each game's `board` folder and picture, and nothing else of it, as static files."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.finders import BaseFinder, FileSystemFinder
from django.contrib.staticfiles.utils import get_files
from django.core.checks import CheckMessage
from django.core.files.storage import FileSystemStorage

from games import engine
from games.engine.about import picture_of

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


class PictureStorage(BoardStorage):
    """Holds one file. While debugging, ServeStatic serves all that is under a storage's location,
    so that is the picture itself and not the folder with the rules."""

    def path(self, name: str) -> str:
        return str(self.location)


class PictureFinder(BaseFinder):
    """Finds /static/games/SLUG/NAME.svg, the one file that a game's `About` names."""

    def __init__(self) -> None:
        self._pictures = {
            Path("games", slug, picture.name): picture
            for slug, game in engine.all_games().items()
            if (picture := picture_of(game))
        }

    def check(self, **kwargs: Any) -> list[CheckMessage]:
        return []

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        picture = self._pictures.get(Path(path))
        if picture is None:
            return []
        return [str(picture)] if find_all else str(picture)

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[Any]:
        for address, picture in self._pictures.items():
            yield picture.name, PictureStorage(str(picture), str(address.parent))
