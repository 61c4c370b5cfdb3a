"""Puts a script or a stylesheet of Parlour's own into one file with all that it imports.

A site must run without Node, so this does the little that Parlour's files need. It relies on their
being formatted by Biome, and on these limits, which a test holds them to:

- A module has named imports and exports only, no import cycle and no `await` at its top level.
- A stylesheet has no `url()` but in an `@import`.

A plug-in's files are never changed.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings

from frontend.assets import sources
from frontend.assets.addresses import root_url

LAYOUT = "games/engine/board/layout/"

COMMENT = re.compile(r"^ *(/\*(?s:.*?)\*/|//.*)\s*|/\*\* @type .*?\*/ ?", re.MULTILINE)
IMPORT = re.compile(r'^(import|export) (?:\{([^}]*)\} from )?"([^"]+)";$', re.MULTILINE)
DECLARATION = re.compile(r"^export ((?:async )?(?:const|class|function\*?) (\w+))", re.MULTILINE)
RELATIVE_IMPORT_CALL = re.compile(r"(?<=\bimport\([\"`])(?=\.)")
LOADED_STYLESHEET = re.compile(r'loadStylesheet\(new URL\("([^"]+)"')
STYLE_IMPORT = re.compile(r'^@import url\("([^"]+)"\);$', re.MULTILINE)


def content_of(name: str) -> bytes:
    """Return a static file, bundled if it is a script or a stylesheet of Parlour's own."""
    file = sources.static_files()[name]
    bundle = {".css": _stylesheet, ".js": _script}.get(file.suffix)
    return bundle(name).encode() if bundle and _is_own(file) else file.read_bytes()


@cache
def stylesheets_loaded_by(name: str) -> list[str]:
    """Return the stylesheets that one of Parlour's own bundles adds to the page."""
    if not (name.endswith(".js") and _is_own(sources.static_files()[name])):
        return []
    return [
        _resolve(address, module.name)
        for module in _bundled_with(_Module(name))
        for address in LOADED_STYLESHEET.findall(module.body)
    ]


def _is_own(file: Path) -> bool:
    return any(file.is_relative_to(apps.get_app_config(app).path) for app in ("frontend", "games"))


def _stylesheet(name: str) -> str:
    return STYLE_IMPORT.sub(lambda found: _stylesheet(_resolve(found[1], name)), _code(name))


def _script(name: str) -> str:
    """Several bundles on a page may hold the same module. It runs once, and they all share it."""
    entry = _Module(name)
    if not (entry.imports or entry.exports):
        return entry.body
    registry = json.dumps(f"parlour {sources.version()}")
    lines = [f"const $modules = (globalThis[Symbol.for({registry})] ??= {{}});"]
    for module in _bundled_with(entry):
        result = f"return {{ {', '.join(module.exports)} }};"
        lines.append(f'$modules["{module.name}"] ??= (() => {{\n{module.body}{result}\n}})();')
    lines.append(f'export const {{ {", ".join(entry.exports)} }} = $modules["{name}"];')
    return "\n".join(lines)


class _Module:
    """A module, rewritten as the body of a function."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.imports: list[str] = []
        self.exports: list[str] = []
        url = root_url() + name
        code = IMPORT.sub(self._import, _code(name))
        code = DECLARATION.sub(self._declaration, code)
        code = RELATIVE_IMPORT_CALL.sub(f"{posixpath.dirname(url)}/", code)
        self.body = code.replace("import.meta.url", f'new URL("{url}", location.href).href')

    def _import(self, statement: re.Match[str]) -> str:
        keyword, names, address = statement.groups("")
        self.imports.append(imported := _resolve(address, self.name))
        if keyword == "export":
            self.exports += re.findall(r"(\w+)\s*(?:,|$)", names)
        return f'const {{{names.replace(" as ", ": ")}}} = $modules["{imported}"];'

    def _declaration(self, statement: re.Match[str]) -> str:
        self.exports.append(statement[2])
        return statement[1]


def _bundled_with(entry: _Module) -> Iterator[_Module]:
    seen = {entry.name}
    # Only the layout's board loads its parts, so they leave out the modules that it has.
    if entry.name.startswith(f"{LAYOUT}parts/"):
        seen.update(module.name for module in _bundled_with(_Module(f"{LAYOUT}board.js")))
    return _in_running_order(entry, seen)


def _in_running_order(module: _Module, seen: set[str]) -> Iterator[_Module]:
    for name in module.imports:
        if name not in seen:
            seen.add(name)
            yield from _in_running_order(_Module(name), seen)
    yield module


def _code(name: str) -> str:
    return COMMENT.sub("", sources.static_files()[name].read_text(encoding="utf-8"))


def _resolve(address: str, importer: str) -> str:
    if address.startswith(settings.STATIC_URL):
        return address.removeprefix(settings.STATIC_URL)
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), address))
