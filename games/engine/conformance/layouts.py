"""Checks that a game's layout fits its views, events and moves."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import inspect

from games.engine.conformance.checks import viewers
from games.engine.conformance.faults import Fault, require
from games.engine.conformance.shown import check_shape, has_values, name_of, read
from games.engine.conformance.taps import check_taps, fields_of
from games.engine.game import AnyGame
from games.engine.layout import BadLayout, Line, parts
from games.engine.layout.values import PLACEHOLDER
from games.engine.layout.whole import Description, declared_by
from games.engine.match import Match
from games.engine.platform_events import PLATFORM_EVENTS
from games.engine.sides import count_sides

# The settings with which a part names a field of the view.
VIEW_SETTINGS = ("field", "last", "marked", "winner", "of")


def check_names(game: AnyGame) -> None:
    """Every field that the layout names must be one that the game's types have."""
    layout = _description(game)
    for where, kind, path in _named_fields(layout) if layout else ():
        require(
            _has_field(inspect.type_info(getattr(game, f"{kind}_type")), path.split(".")),
            f"In the layout, {where} names `{path}`, which is not a field of the {kind}.",
        )


def check_position(match: Match) -> None:
    layout = _description(match.game)
    if layout is None:
        return
    for viewer in viewers(match):
        frame = match.frame(viewer)
        for part in layout.parts:
            value = read(frame["view"], getattr(part, "field", None))
            if value is not None:
                check_shape(part, value, _count_sides(match, part), layout)
        for event in frame["events"]:
            _check_kind(layout.log, "log", event["kind"])
            _check_line(layout.lines_for(event["kind"]), event)
        if frame["prompt"]:
            _check_kind(layout.prompts, "prompts", frame["prompt"]["kind"])
            check_taps(layout, frame["view"], frame["prompt"])


def _description(game: AnyGame) -> Description | None:
    layout = declared_by(game)
    try:
        return layout.description if layout else None
    except BadLayout as error:
        raise Fault(f"The layout is unusable. {error}.") from None


def _count_sides(match: Match, part: parts.Part) -> int:
    return count_sides(match.teams if getattr(part, "by_team", False) else None, match.seats)


def _named_fields(layout: Description) -> Iterator[tuple[str, str, str]]:
    """Where each field is named, whether it is the view's, a move's or an option, and its path."""
    for part in layout.parts:
        paths = [getattr(part, setting, None) for setting in VIEW_SETTINGS]
        paths += _placeholders(part.text) if isinstance(part, parts.Note) else []
        paths += _placeholders(part.label) if isinstance(part, parts.Grid) else []
        yield from ((name_of(part), "view", path) for path in paths if isinstance(path, str))
        yield from ((name_of(part), "move", name) for name in fields_of(part))
    for kind, text in layout.prompts.items():
        yield from ((f"the prompt {kind!r}", "view", path) for path in _placeholders(text))
    for reason, text in layout.endings.items():
        yield from ((f"the ending {reason!r}", "view", path) for path in _placeholders(text))
    for kind, shows in layout.draws.items():
        if shows.view:
            yield f"the draw {kind!r}", "view", shows.view
    for text in (block for block in layout.help if isinstance(block, str)):
        yield from (("the help", "options", path) for path in _placeholders(text))


def _placeholders(text: str) -> list[str]:
    return [path for path, _format in PLACEHOLDER.findall(text)]


def _has_field(info: inspect.Type, path: list[str]) -> bool:
    if not path:
        return True
    name, *rest = path
    if isinstance(info, inspect.Metadata):
        return _has_field(info.type, path)
    if isinstance(info, inspect.UnionType):
        return any(_has_field(member, path) for member in info.types)
    if isinstance(info, inspect.StructType | inspect.DataclassType | inspect.TypedDictType):
        found = (
            field.encode_name == name and _has_field(field.type, rest) for field in info.fields
        )
        return any(found) or getattr(info, "tag_field", None) == name
    if isinstance(info, inspect.CollectionType | inspect.TupleType | inspect.NamedTupleType):
        return name.isdecimal()
    return isinstance(info, inspect.DictType | inspect.AnyType)


def _check_kind(texts: Mapping[str, Any], setting: str, kind: str) -> None:
    """A layout that words some kinds and not this one has probably misspelt it."""
    require(
        not texts or kind in texts or (setting == "log" and kind in PLATFORM_EVENTS),
        f"The layout's `{setting}` has no text for {kind!r}, only for {list(texts)}.",
    )


def _check_line(lines: list[Line], event: dict[str, Any]) -> None:
    line = next((line for line in lines if has_values(event, line.when or {})), None)
    for path in _placeholders(line.text) if line else ():
        require(
            read(event, path) is not None,
            f"The log's line for {event['kind']!r} names `{path}`, which {event} does not have.",
        )
