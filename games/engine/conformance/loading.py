"""Loads a game from its files, so that it need not be installed."""

import hashlib
import inspect
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from games.engine.conformance.sources import NoGame, Source, find_source, is_package
from games.engine.game import AnyGame, Game
from games.engine.plugins import check_declarations

# An author's file or package with one of these names must not replace the real one.
RESERVED_NAMES = {*sys.stdlib_module_names, "games", "msgspec"}


def load_game(path: str | Path) -> AnyGame:
    """The game in a rules file, or in a folder that `parlour newgame` wrote.

    Raises `NoGame` unless there is exactly one. An error in the file is raised as it is.
    """
    source = find_source(path)
    if b"\0" in source.file.read_bytes():
        raise NoGame(f"Python cannot read {source.file}. Save it as UTF-8 text.")
    game: AnyGame = _game_class(_import(source), source)()
    check_declarations(game)
    return game


def _import(source: Source) -> ModuleType:
    folder, file = source.folder, source.file
    # The folder comes last, so that the author's `random.py` does not hide Python's.
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    inner = file.parent.relative_to(folder).parts
    package = import_module(".".join([_top_package(folder), *inner]))
    if file.name == "__init__.py":
        return package
    name = f"{package.__name__}.{file.stem.replace('.', '_')}"
    if name not in sys.modules:
        # A sibling that imports the rules by their plain name must get the same classes.
        is_plain = not is_package(folder) and _leads_to(file.stem, file)
        _run(name, file, [file.stem] if is_plain else [])
    return sys.modules[name]


def _top_package(folder: Path) -> str:
    """Import the folder as a package, which makes relative imports work. Returns its name.

    A real package keeps its name if it can, and then takes the place of an installed copy.
    """
    init, name = folder / "__init__.py", folder.name
    if getattr(sys.modules.get(name), "__file__", None) == str(init):
        return name
    is_free = name.isidentifier() and name not in RESERVED_NAMES and name not in sys.modules
    if not (is_package(folder) and is_free):
        name = f"_game_{hashlib.sha256(bytes(folder)).hexdigest()[:8]}"
    if name in sys.modules:
        return name
    if is_package(folder):
        _run(name, init, [])
    else:
        sys.modules[name] = module_from_spec(ModuleSpec(name, None, is_package=True))
        sys.modules[name].__path__ = [str(folder)]
    return name


def _leads_to(name: str, file: Path) -> bool:
    """Whether `import name` would load this file for the first time."""
    spec = find_spec(name) if name.isidentifier() and name not in sys.modules else None
    return spec is not None and spec.origin == str(file)


def _run(name: str, file: Path, aliases: list[str]) -> None:
    loader = SourceFileLoader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    module, names = module_from_spec(spec), [name, *aliases]
    sys.modules.update(dict.fromkeys(names, module))
    try:
        loader.exec_module(module)
    except BaseException:
        for each in names:
            sys.modules.pop(each, None)
        raise


def _game_class(module: ModuleType, source: Source) -> Any:
    games = {
        name: value
        for name, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, Game) and value is not Game
    }
    if source.class_name in games:
        return games[source.class_name]
    if source.class_name:
        raise NoGame(
            f"pyproject.toml names the game {source.class_name}, which is not in {source.file}."
        )
    own = {game for game in games.values() if game.__module__ == module.__name__}
    found = own or set(games.values())
    # A base class that the game builds on has no slug of its own.
    found = {game for game in found if "slug" in vars(game)} or found
    if not found:
        raise NoGame(f"There is no game in {source.file}. A game is a subclass of engine.Game.")
    if len(found) > 1:
        names = ", ".join(sorted(game.__name__ for game in found))
        raise NoGame(f"There are several games in {source.file}: {names}. Give each its own file.")
    return found.pop()
