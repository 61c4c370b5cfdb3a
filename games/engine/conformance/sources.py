"""Finds the rules file that an author means by a path, without running it."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from games.engine.plugins import GROUP

# The text is searched, because a file that is being written may not parse.
GAME_CLASS = re.compile(rb"^\s*class\s+\w+\s*\(\s*(?:[\w.]+\s*,\s*)*(?:\w+\.)*Game\b", re.MULTILINE)


class NoGame(LookupError):
    """A path does not lead to exactly one game. The message says what to do."""


class Source(NamedTuple):
    file: Path
    class_name: str = ""
    """The game's class, if a `pyproject.toml` names it."""

    @property
    def folder(self) -> Path:
        """The outermost package that holds the file, or else the file's own folder."""
        folder = self.file.parent
        while is_package(folder) and is_package(folder.parent) and folder != folder.parent:
            folder = folder.parent
        return folder


def is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()


def find_source(given: str | Path) -> Source:
    """`given` is a rules file, a project with a `pyproject.toml`, or a folder with one game."""
    try:
        path = Path(given).expanduser().resolve()
        if path.is_dir():
            return _only(_declared(path) or _found(path), path)
        if not path.exists():
            raise NoGame(f"There is no file or folder at {path}.")
    except OSError as error:
        raise NoGame(f"Cannot read {error.filename}: {error.strerror}.") from None
    except RuntimeError as error:
        raise NoGame(f"Cannot follow the path {given}: {error}") from None
    if path.suffix.lower() != ".py" or not path.is_file():
        raise NoGame(f"{path} is not a Python file. Give the rules' .py file, or their folder.")
    return Source(path)


def _only(sources: list[Source], folder: Path) -> Source:
    if not sources:
        raise NoGame(
            f"There is no game in {folder}. Give the path of a rules file, or start a game with "
            "`parlour newgame NAME`."
        )
    if len(sources) > 1:
        files = ", ".join(str(source.file.relative_to(folder)) for source in sources)
        raise NoGame(f"There are several games in {folder}. Give the path of one: {files}.")
    return sources[0]


def _declared(folder: Path) -> list[Source]:
    """The games that the project's entry points name."""
    project = folder / "pyproject.toml"
    if not project.is_file():
        return []
    try:
        declared = tomllib.loads(project.read_text("utf-8-sig"))
        entries = declared.get("project", {}).get("entry-points", {}).get(GROUP, {})
        targets = [entry.partition(":") for entry in entries.values()]
    except (ValueError, AttributeError) as error:
        raise NoGame(f"Cannot read {project}: {error}.") from None
    return [Source(_file_of(module.strip(), project), name.strip()) for module, _, name in targets]


def _file_of(module: str, project: Path) -> Path:
    name = module.replace(".", "/").lstrip("/")
    for root in (project.parent, project.parent / "src"):
        for file in (root / f"{name}.py", root / name / "__init__.py"):
            if file.is_file():
                return file
    raise NoGame(f"{project} names the module {module}, which is not in {project.parent}.")


def _found(folder: Path) -> list[Source]:
    """The files that define a game, in the folder or else in the packages directly inside it."""
    packages = [init.parent for init in sorted(folder.glob("*/__init__.py"))]
    for folders in ([folder], packages):
        files = [file for each in folders for file in sorted(each.glob("[!.]*.py"))]
        if games := [Source(file) for file in files if _defines_a_game(file)]:
            return games
    return [Source(folder / "rules.py")] if (folder / "rules.py").is_file() else []


def _defines_a_game(file: Path) -> bool:
    is_candidate = file.is_file() and not file.name.startswith("test_")
    return is_candidate and GAME_CLASS.search(file.read_bytes()) is not None
