"""Describes a game's views, moves and events as JSON Schema, from its types."""

import inspect
from collections.abc import Iterator, Sequence
from functools import cache
from types import ModuleType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from games.engine.game import AnyGame, Game
from games.engine.types import Event

DIALECT = "https://json-schema.org/draft/2020-12/schema"
ENGINE = "games.engine"


@cache
def schemas_of(rules: type[AnyGame]) -> dict[str, dict[str, Any]]:
    """The `view_schema`, `move_schema` and `event_schema`. Do not change them: they are shared."""
    return {
        "view_schema": _schema(_members(getattr(rules, "view_type", Any))),
        "move_schema": _schema(_members(rules.move_type)),
        "event_schema": _schema(event_types(rules)),
    }


def event_types(rules: type[AnyGame]) -> list[type[Event]]:
    """The events that a game may send, with the platform's own.

    A game does not declare them. They are those that its modules define or import, and those in
    the rest of its package, except beside the rules of another game.
    """
    homes = [inspect.getmodule(each) for each in rules.__mro__ if issubclass(each, Game)]
    own = [module for module in homes if module and not _is_within(module.__name__, ENGINE)]
    used = _modules_used_by(own)
    packages = [ENGINE, *filter(None, (module.__package__ for module in own))]
    of_other_games = {each.__module__ for each in _subclasses(Game)} - used

    def belongs(module: str) -> bool:
        is_near = any(_is_within(module, package) for package in packages)
        return module in used or (is_near and module not in of_other_games)

    events = {each for each in _subclasses(Event) if belongs(each.__module__)}
    return sorted(
        (each for each in events if not _is_only_a_base(each)),
        key=lambda each: (str(each.__struct_config__.tag), each.__module__, each.__qualname__),
    )


def _modules_used_by(start: Sequence[ModuleType]) -> set[str]:
    """The names of these modules and of all that they import, short of libraries and the engine."""
    found, waiting = {module.__name__ for module in start}, list(start)
    while waiting:
        imported = _imports(waiting.pop())
        # A module that imports nothing from the engine is a library, which leads to no event.
        if any(_is_within(module.__name__, ENGINE) or _has_event(module) for module in imported):
            for module in imported:
                name = module.__name__
                if name not in found and name != "games" and not _is_within(name, ENGINE):
                    found.add(name)
                    waiting.append(module)
    return found


def _imports(module: ModuleType) -> set[ModuleType]:
    named = [
        value
        for value in list(vars(module).values())
        if issubclass(type(value), type | ModuleType) or type(value) is type(_imports)
    ]
    return {home for value in named if (home := inspect.getmodule(value))}


def _has_event(module: ModuleType) -> bool:
    return any(each.__module__ == module.__name__ for each in _subclasses(Event))


def _subclasses(base: type[Any]) -> Iterator[type[Any]]:
    for each in base.__subclasses__():
        yield each
        yield from _subclasses(each)


def _is_within(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


def _is_only_a_base(event: type[Event]) -> bool:
    """Whether other events extend it, and it has no tag but the default, which is its name."""
    return bool(event.__subclasses__()) and event.__struct_config__.tag == event.__name__


def _members(kind: Any) -> Sequence[Any]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind]


def _schema(kinds: Sequence[Any]) -> dict[str, Any]:
    """One schema, with its own `$defs`, that allows a value of any of these types."""
    options, definitions = _describe([*map(_describable, kinds)]) or _describe([Any])
    root: dict[str, Any] = options[0] if len(options) == 1 else {"anyOf": options}
    if reference := root.get("$ref"):
        name = reference.rpartition("/")[2]
        is_recursive = msgspec.json.encode(reference) in msgspec.json.encode(definitions)
        root = definitions[name] if is_recursive else definitions.pop(name)
    return {"$schema": DIALECT, **root, **({"$defs": definitions} if definitions else {})}


def _describable(kind: Any) -> Any:
    """The type, with `Any` for each of its fields that msgspec cannot describe, or else for all."""
    if _describe([kind]):
        return kind
    try:
        fields: list[Any] = [
            (field.name, field.type if _describe([field.type]) else Any)
            + (() if field.required else (msgspec.field(default_factory=object),))
            for field in msgspec.structs.fields(kind)
        ]
    except Exception:
        return Any
    config = kind.__struct_config__
    simpler: type[Struct] = msgspec.defstruct(
        kind.__name__,
        fields,
        module=kind.__module__,
        kw_only=True,
        tag=config.tag,
        tag_field=config.tag_field,
        array_like=config.array_like,
        rename=dict(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True)),
    )
    return simpler if _describe([simpler]) else Any


def _describe(kinds: Sequence[Any]) -> Any:
    """A schema for each type and their shared definitions, as JSON values, or None."""
    try:
        return msgspec.json.decode(msgspec.json.encode(msgspec.json.schema_components(kinds)))
    except Exception:
        # The rules need only encode these types, so they may hold any annotation at all.
        return None
