"""What each part of a layout shows of a view, as the browser reads it."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, get_args

import msgspec

from games.engine.conformance.faults import Fault, require
from games.engine.layout import parts
from games.engine.layout.pieces import JOKER, STANDARD_DECK
from games.engine.layout.values import Colour
from games.engine.layout.whole import Description

MAX_THINGS = 120
# A card or a piece that the layout does not define is drawn as its own text, if that is short.
MAX_PLAIN_LENGTH = 3
EMPTY_CELLS = (None, "", ".", " ")


class ColouredCell(msgspec.Struct):
    text: Annotated[str, msgspec.Meta(max_length=MAX_PLAIN_LENGTH)] | int
    colour: Colour | None = None


Plain = int | float | str | bool | None
Cell = Plain | ColouredCell
Things = Plain | list[Plain | list[Plain]]
SHAPES: dict[type, tuple[Any, str]] = {
    parts.Grid: (str | list[Cell | list[Cell]], "a list of rows, or a list or text of cells"),
    parts.Hand: (Things, "a list of cards"),
    parts.Cards: (Things, "a card, a list of cards, or a list of such lists"),
    parts.Dice: (int | list[int | list[int | None] | None], "a number, or a list of numbers"),
    parts.Words: (str | list[Any], "a text or a list"),
    parts.CardBacks: (list[int], "a number for each seat"),
    parts.Pile: (int | str | list[Plain], "a number of cards, a card, or a list of cards"),
    parts.Trick: (list[Plain], "a card or None for each seat"),
    parts.Counter: (Plain, "a number or a text"),
    parts.Scores: (list[Plain], "a number or a text for each seat or team"),
    parts.ScoreSheet: (list[list[Plain]] | dict[str, list[Plain]], "rows of scores"),
}


def read(values: Any, path: str | None) -> Any:
    """The value at a path such as `last_round.hands`, or None if there is none."""
    for name in path.split(".") if path else [None]:
        if isinstance(values, list):
            values = {str(index): each for index, each in enumerate(values)}
        values = values.get(name) if isinstance(values, dict) else None
    return values


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None or value == "" else [value]


def as_key(value: Any) -> str:
    """A value as JavaScript writes it, which is how the page compares a move with the table."""
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


def has_values(values: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    """Whether a move or an event has these values, where 1, True and "1" all differ."""
    given = {name: values.get(name) for name in wanted}
    return msgspec.json.encode(given) == msgspec.json.encode(wanted)


def name_of(part: parts.Part) -> str:
    given = getattr(part, "field", None) or getattr(part, "move", "")
    return f"{type(part).__name__}({given!r})"


def check_shape(part: parts.Part, value: Any, sides: int, layout: Description) -> None:
    """`sides` is the number of seats, or of teams for a part that is kept by team."""
    shape, in_words = SHAPES[type(part)]
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError:
        raise Fault(f"{name_of(part)} needs {in_words}, but the view has {value!r:.200}.") from None
    lists = [value] if _is_by_side(part) else []
    if isinstance(part, parts.ScoreSheet):
        lists = list(value.values()) if isinstance(value, dict) else value
    for each in lists:
        require(
            isinstance(each, list) and len(each) == sides,
            f"{name_of(part)} needs a list of {sides} here, but the view has {each!r:.200}.",
        )
    if isinstance(part, parts.Row):
        count = len(things_in(value))
        require(count <= MAX_THINGS, f"{name_of(part)} can show {MAX_THINGS} things, not {count}.")
    if isinstance(part, parts.Grid):
        cells = [cell for row in rows_of(part, value) for cell in row if cell not in EMPTY_CELLS]
        cells = [cell for cell in cells if not isinstance(cell, dict)]
        _check_known(part, cells, set(part.pieces), "pieces")
    elif isinstance(part, parts.Words):
        for colour in (read(thing, part.colour) for thing in things_in(value)):
            known = colour is None or colour in get_args(Colour)
            require(known, f"{name_of(part)} cannot draw the colour {colour!r:.60}.")
    elif isinstance(part, parts.Hand | parts.Cards | parts.Trick | parts.Pile):
        is_count = isinstance(part, parts.Pile) and isinstance(value, int)
        cards = [] if is_count else things_in(value)
        _check_known(part, cards, {*layout.cards, *STANDARD_DECK, JOKER}, "cards")


def things_in(value: Any) -> list[Any]:
    """The things of a row, whether or not they are in groups."""
    if not any(isinstance(group, list) for group in as_list(value)):
        return as_list(value)
    return [thing for group in value for thing in as_list(group)]


def rows_of(grid: parts.Grid, value: Any) -> list[list[Any]]:
    items = list(value)

    def is_row(item: Any) -> bool:
        is_text = isinstance(item, str) and len(item) > 1 and item not in grid.pieces
        return isinstance(item, list) or (is_text and not grid.columns)

    if all(map(is_row, items)):
        rows = [list(item) for item in items]
    else:
        count = len(items) * (2 if grid.dark_only else 1)
        columns = grid.columns or math.isqrt(count)
        require(
            count % columns == 0 and (grid.columns or columns**2 == count),
            f"The {len(items)} cells of {name_of(grid)} fill no whole grid. Check its `columns`.",
        )
        cells = iter(items)
        rows = [
            [next(cells, None) if _is_in_play(grid, row, at) else None for at in range(columns)]
            for row in range(count // columns)
        ]
    require(
        max(len(rows), *map(len, rows), 0) <= parts.MAX_GRID_SIDE,
        f"{name_of(grid)} may have {parts.MAX_GRID_SIDE} rows and columns at most.",
    )
    return rows


def cells_of(grid: parts.Grid, value: Any) -> dict[str, str]:
    """Each cell's name, by every way in which a move may give it."""
    rows = rows_of(grid, value)
    columns = range(max(map(len, rows), default=0))
    in_play = [(y, x) for y in range(len(rows)) for x in columns if _is_in_play(grid, y, x)]
    cells = {}
    for number, (row, column) in enumerate(in_play, start=grid.dark_only):
        name = f"{chr(ord('a') + column)}{len(rows) - row if grid.rows_up else row + 1}"
        cells.update(dict.fromkeys([name, str(number), f"{row},{column}"], name))
    return cells


def _is_in_play(grid: parts.Grid, row: int, column: int) -> bool:
    return not grid.dark_only or (row + column) % 2 == 1


def _is_by_side(part: parts.Part) -> bool:
    always = isinstance(part, parts.CardBacks | parts.Trick | parts.Scores)
    return always or getattr(part, "by_seat", False)


def _check_known(part: parts.Part, values: list[Any], known: set[str], setting: str) -> None:
    # A value that differs from a known one only in its case is more likely a slip than a text.
    alike = {key.casefold() for key in known}
    for key in (as_key(value) for value in values if value is not None):
        require(
            key in known or (len(key) <= MAX_PLAIN_LENGTH and key.casefold() not in alike),
            f"{name_of(part)} cannot draw {key!r:.60}. Add it to `{setting}`.",
        )
