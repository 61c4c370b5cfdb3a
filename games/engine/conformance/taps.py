"""Checks that a prompt's moves can be made on a layout.

`games/engine/board/layout/steps.js` is the same rule for the browser.
"""

from collections.abc import Mapping
from typing import Any

from games.engine.conformance.faults import require
from games.engine.conformance.shown import as_key, as_list, cells_of, has_values, read, things_in
from games.engine.layout import parts
from games.engine.layout.whole import Description

MAX_CHOICES = 200
# A 0 is not blank, since it may be a cell or a bid.
BLANKS = ("null", "false", "", "[]")

Targets = list[tuple[Any, Mapping[str, str]]]
"""Each part that takes taps, with the thing to tap for each value that it is showing."""


def check_taps(layout: Description, view: Any, prompt: dict[str, Any]) -> None:
    form = prompt.get("form", {})
    fixed = {name: field["value"] for name, field in form.items() if field["type"] == "fixed"}
    moves = [move for move in prompt["moves"] if not (form and _is_example(move, form, fixed))]
    targets: Targets = [
        (part, _shown_by(part, view, moves))
        for part in layout.parts
        if getattr(part, "move", None) and not isinstance(part, parts.TextField)
    ]
    made: dict[Any, Any] = {}
    for move in moves:
        taps = _taps(move, targets)
        require(
            taps,
            f"The move {move} cannot be made on the layout: no part is showing its values. "
            "Check each part's `move`, or add a Button or a Choice. Leave an unused field None.",
        )
        other = made.setdefault(taps, move)
        require(
            other is move,
            f"The layout cannot tell the moves {other} and {move} apart: the same taps make both. "
            "Some part must fill the field in which they differ: a Grid's `origin`, a Choice or a "
            "Button, for example.",
        )
    for name, field in form.items():
        _check_input(name, field, layout, targets, made)


def _is_example(move: dict[str, Any], form: dict[str, Any], fixed: dict[str, Any]) -> bool:
    others = (value for name, value in move.items() if name not in form)
    return has_values(move, fixed) and all(as_key(value) in BLANKS for value in others)


def _shown_by(part: Any, view: Any, moves: list[Any]) -> Mapping[str, str]:
    value = read(view, getattr(part, "field", None))
    values: list[Any]
    if isinstance(part, parts.Choice):
        given = [each for move in moves for each in as_list(move.get(part.move))]
        plain = dict.fromkeys(each for each in given if not isinstance(each, list | dict))
        values = list(plain)[:MAX_CHOICES]
    elif isinstance(part, parts.Button | parts.Pile):
        values = [True] if isinstance(part, parts.Button) or value is not None else []
    elif value is None:
        values = []
    elif isinstance(part, parts.Grid):
        return cells_of(part, value)
    elif isinstance(part, parts.ScoreSheet):
        values = [*part.rows, *value] if isinstance(value, dict) else list(range(len(value)))
    elif part.by_position:
        values = list(range(len(things_in(value))))
    else:
        text = getattr(part, "text", None)
        values = [read(thing, text) if text else thing for thing in things_in(value)]
    return {key: key for key in map(as_key, values)}


def _taps(move: dict[str, Any], targets: Targets) -> frozenset[Any]:
    """What is tapped for each field. Of two parts that could fill a field, the first does."""
    taps: dict[str, tuple[str, ...]] = {}
    for part, shown in targets:
        keys = [as_key(value) for value in _values_for(part, move)]
        if keys and all(key in shown for key in keys):
            tapped = [shown[key] for key in keys]
            is_path = isinstance(part, parts.Grid)
            taps.setdefault(as_key(part.move), tuple(tapped if is_path else sorted(tapped)))
    return frozenset(taps.items())


def _values_for(part: Any, move: dict[str, Any]) -> list[Any]:
    if isinstance(part.move, dict):
        return [True] if has_values(move, part.move) else []
    values = [value for name in fields_of(part) for value in as_list(move.get(name))]
    is_row_and_column = isinstance(part, parts.Grid) and isinstance(part.move, tuple)
    return [",".join(map(as_key, values))] if values and is_row_and_column else values


def fields_of(part: parts.Part) -> list[str]:
    """The fields of a move that a part names."""
    move = getattr(part, "move", None) or ()
    origin = getattr(part, "origin", None)
    return [*filter(None, [origin]), *([move] if isinstance(move, str) else move)]


def _check_input(
    name: str, field: dict[str, Any], layout: Description, targets: Targets, made: dict[Any, Any]
) -> None:
    """`made` has the listed moves, by their taps."""
    if field["type"] in ("text", "number"):
        require(
            any(isinstance(part, parts.TextField) and part.move == name for part in layout.parts),
            f"A form asks for `{name}`, so the layout needs TextField({name!r}, label=…).",
        )
    elif field["type"] == "selection":
        # With no part for it, or a Choice, a selection is made with checkboxes.
        own = [(p, shown) for p, shown in targets if name in fields_of(p)]
        own = [(part, shown) for part, shown in own if not isinstance(part, parts.Choice)]
        for choice in field["choices"] if own else ():
            require(
                any(as_key(choice) in shown for _, shown in own),
                f"The form offers {choice!r} for `{name}`, but its part does not show it.",
            )
            selecting = {(as_key(p.move), shown.get(as_key(choice))) for p, shown in own}
            for taps, move in made.items():
                require(
                    selecting.isdisjoint((key, tap) for key, tapped in taps for tap in tapped),
                    f"The move {move} cannot be made on the layout, since a tap on {choice!r} "
                    f"selects it for the form's `{name}`. Let the form make that move too.",
                )
