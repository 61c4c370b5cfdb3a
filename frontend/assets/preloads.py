"""The files that a board will ask for, so that a page can fetch them all at once."""

import re
from collections.abc import Iterable
from functools import cache

from frontend.assets import bundling, sources
from frontend.assets.bundling import LAYOUT


def of_board(folder: str) -> list[str]:
    return _with_stylesheets([f"{folder}board.js", f"{folder}board.css"])


def of_layout(part_types: Iterable[str]) -> list[str]:
    modules = _part_modules()
    parts = [f"{LAYOUT}parts/{modules[kind]}.js" for kind in part_types if kind in modules]
    return _with_stylesheets([f"{LAYOUT}board.js", *parts])


def _with_stylesheets(names: list[str]) -> list[str]:
    found = [name for name in names if name in sources.static_files()]
    stylesheets = [sheet for name in found for sheet in bundling.stylesheets_loaded_by(name)]
    return list(dict.fromkeys(found + stylesheets))


@cache
def _part_modules() -> dict[str, str]:
    table = sources.static_files()[f"{LAYOUT}part-modules.js"].read_text(encoding="utf-8")
    return dict(re.findall(r'(\w+): "([\w-]+)"', table))
