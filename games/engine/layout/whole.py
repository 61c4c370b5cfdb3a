"""A whole layout: its parts and its words, as an author writes it and as it travels."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta

from games.engine.layout.draws import ShowsDeal, ShowsRoll
from games.engine.layout.parts import AnyPart, Trick
from games.engine.layout.pieces import Card
from games.engine.layout.values import (
    Colour,
    Described,
    FieldValues,
    Key,
    Label,
    Paragraph,
    Sentence,
    check_formats,
)

MAX_PARTS = 32

Language = Annotated[str, Meta(pattern=r"\A[a-z]{2,3}(-[a-z]{2,8})?\Z")]


class BadLayout(ValueError):
    """The message says what is wrong, and names the field."""


class Line(Described, frozen=True):
    """An event in the log. Placeholders name the event's fields."""

    text: Sentence
    when: FieldValues | None = None
    """The values that the event must have. Of a list of lines, the first that fits is used."""
    sound: Literal["roll", "place", "score", "hit", "fail"] | None = None
    announce: bool = False
    """Whether play pauses to show the line across the table."""
    recap: bool = False
    """Whether play pauses for longer, to show the line with only the parts that are a recap."""

    def __post_init__(self) -> None:
        check_formats(self.text)


class Heading(Described, frozen=True):
    """Begins a section of the help page."""

    heading: Label


Lines = Sentence | Line | Annotated[list[Sentence | Line], Meta(max_length=16)]


class Description(Described, frozen=True):
    """The shape of a layout's JSON."""

    parts: Annotated[list[AnyPart], Meta(min_length=1, max_length=MAX_PARTS)]
    cards: Annotated[dict[Key, Card], Meta(max_length=200)] = {}
    prompts: Annotated[dict[Key, Sentence], Meta(max_length=64)] = {}
    log: Annotated[dict[Key, Lines], Meta(max_length=64)] = {}
    endings: Annotated[dict[Key, Sentence], Meta(max_length=64)] = {}
    names: Annotated[dict[Key, Label], Meta(max_length=200)] = {}
    teams: Annotated[list[Label], Meta(max_length=32)] = []
    help: Annotated[list[Paragraph | Heading], Meta(max_length=64)] = []
    translations: Annotated[dict[Language, dict[Paragraph, Paragraph]], Meta(max_length=32)] = {}
    draws: Annotated[dict[Key, ShowsRoll | ShowsDeal], Meta(max_length=16)] = {}

    def lines_for(self, kind: str) -> list[Line]:
        given = self.log.get(kind, [])
        lines = given if isinstance(given, list) else [given]
        return [Line(line) if isinstance(line, str) else line for line in lines]


class Layout:
    """A game's table, described once: `layout = Layout(Grid("board", move="square"))`.

    - `cards` has the game's own cards, by the value that views and moves give.
    - `prompts` says what to do, by the prompt's kind. Placeholders name the view's fields.
    - `log` has a line, or several to choose from, by the event's kind. An empty one is left out.
    - `endings` has a line for the result, by the outcome's reason. It too names the view's fields.
    - `names` has words for values, which the format `name` shows.
    - `teams` has the teams' names, for the parts that are kept by team.
    - `help` is the help page's paragraphs. Placeholders name the options.
    - `translations` has any of these texts by language, for a game without a `locale` folder.
    - `draws` says how events show rolls and shuffles, by the event's kind. Verify compares them.
    """

    def __init__(
        self,
        *parts: AnyPart,
        cards: Mapping[str, Card] | None = None,
        prompts: Mapping[str, str] | None = None,
        log: Mapping[str, str | Line | Sequence[str | Line]] | None = None,
        endings: Mapping[str, str] | None = None,
        names: Mapping[str, str] | None = None,
        teams: Sequence[str] = (),
        help: Sequence[str | Heading] = (),
        translations: Mapping[str, Mapping[str, str]] | None = None,
        draws: Mapping[str, ShowsRoll | ShowsDeal] | None = None,
    ) -> None:
        self._given = {
            "parts": parts,
            "cards": cards or {},
            "prompts": prompts or {},
            "log": log or {},
            "endings": endings or {},
            "names": names or {},
            "teams": teams,
            "help": help,
            "translations": translations or {},
            "draws": draws or {},
        }

    @cached_property
    def description(self) -> Description:
        """Raises `BadLayout`. It is checked as JSON, just as an external server's layout is."""
        try:
            return read(msgspec.to_builtins(self._given, str_keys=True))
        except TypeError as error:
            raise BadLayout(str(error)) from None

    @cached_property
    def json(self) -> dict[str, Any]:
        return as_json(self.description)


def read(values: Any) -> Description:
    """A layout from JSON values. Raises `BadLayout`."""
    try:
        description = msgspec.convert(values, Description)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadLayout(_explained(str(error).replace("`$", "`layout"), values)) from None
    if sum(isinstance(part, Trick) for part in description.parts) > 1:
        raise BadLayout("A table has one trick at most - at `layout.parts`")
    for name in ("prompts", "log", "endings"):
        for kind, given in getattr(description, name).items():
            try:
                for text in _texts_in(given):
                    check_formats(text)
            except ValueError as error:
                raise BadLayout(f"{error} - at `layout.{name}.{kind}`") from None
    return description


def _explained(problem: str, values: Any) -> str:
    """Add to msgspec's message which part it is about, and what the setting takes."""
    found = re.search(r"`layout\.parts\[(\d+)\][^`]*`$", problem)
    part = values["parts"][int(found[1])] if found else None
    if isinstance(part, dict) and isinstance(part.get("type"), str):
        problem += f", in the {part['type']:.20} {part.get('field') or part.get('label', '')!r:.60}"
    if ".colour`" in problem:
        return f"{problem}. The colours are {', '.join(get_args(Colour))}"
    if ".move`" in problem and "Expected `object" in problem:
        return f'{problem}. Give the values that its move has, as in {{"action": "draw"}}'
    return problem


def as_json(description: Description) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(description))
    return values


def declared_by(game: object) -> Layout | None:
    """A game's layout. One written before there were layouts may use the name for anything."""
    layout = getattr(type(game), "layout", None)
    return layout if isinstance(layout, Layout) else None


def layout_of(game: object) -> dict[str, Any] | None:
    """A game's layout as JSON values, if it has one. Raises `BadLayout`."""
    layout = declared_by(game)
    return layout.json if layout else None


def translations_of(
    layout: Mapping[str, Any], language: str, gettext: Callable[[str], str]
) -> dict[str, str]:
    """A layout's texts in one language: its own translations, and then a catalogue's."""
    texts = _texts_in([value for name, value in layout.items() if name != "translations"])
    found = {text: translated for text in texts if text and (translated := gettext(text)) != text}
    return {**found, **layout.get("translations", {}).get(language, {})}


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(inner)
