"""Loads the games that other packages add, and says why any of them is left out."""

import re
from collections.abc import Collection
from importlib.metadata import EntryPoint, entry_points
from inspect import isclass
from typing import NamedTuple

import msgspec

from games.engine.about import about_objection
from games.engine.chance import Chance
from games.engine.context import Context
from games.engine.game import AnyGame, Game
from games.engine.layout import BadLayout, layout_of
from games.engine.sides import sides_objection, sides_of
from games.engine.types import Options, Setup

GROUP = "parlour.games"
SLUG = re.compile(r"[a-z][a-z0-9_-]{0,31}")
# The generic board is served as if it were this game's.
RESERVED_SLUG = "engine"
OPTION_TYPES = ("boolean", "integer", "number", "string")
BOARD_FILES = ("board.js", "board.css", "icon.svg")
MAX_REASON_LENGTH = 300


class Plugins(NamedTuple):
    games: dict[str, AnyGame]
    left_out: list[tuple[str, str]]
    """Each entry point's name, with one line for the operator."""


class Unfit(Exception):
    """The message says what is wrong with a plug-in."""


def load_plugins(taken: Collection[str]) -> Plugins:
    found = Plugins({}, [])
    # Sorted, so that every process settles a dispute over a slug in the same way.
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            game = _load(entry, [*taken, *found.games])
        except Unfit as error:
            reason = " ".join(str(error).split())[:MAX_REASON_LENGTH]
            found.left_out.append((entry.name, left_out_line(entry.name, entry.value, reason)))
        else:
            found.games[game.slug] = game
    return found


def left_out_line(name: str, place: str, reason: str) -> str:
    return f"The game plug-in {name} ({place}) is left out: {reason}"


def slug_objection(slug: object, taken: Collection[str]) -> str | None:
    if not (isinstance(slug, str) and SLUG.fullmatch(slug)):
        return f"the slug {slug!r} must be a small letter, then up to 31 of a-z, 0-9, _ and -."
    if slug in taken or slug == RESERVED_SLUG:
        return f"the slug {slug!r} is taken."
    return None


def check_declarations(game: AnyGame) -> None:
    """Raise `Unfit` for what a site would refuse in the class itself, bar a slug that is taken."""
    _check_attributes(game, ())
    _check_board(game)
    _check_options(game)
    _check_sides(game)


def _load(entry: EntryPoint, taken: Collection[str]) -> AnyGame:
    stage = "it cannot be imported"
    try:
        rules = entry.load()
        if not (isclass(rules) and issubclass(rules, Game)):
            raise Unfit("it is not a subclass of games.engine.Game.")
        stage = "its class is incomplete"
        game: AnyGame = rules()
        _check_attributes(game, taken)
        _check_board(game)
        stage = "its options are unusable"
        _check_options(game)
        stage = "its sides are unusable"
        _check_sides(game)
        stage = "it cannot start a match"
        _check_start(game)
    except Unfit:
        raise
    except (Exception, SystemExit) as error:
        raise Unfit(f"{stage}. {type(error).__name__}: {error}") from None
    return game


def _check_attributes(game: AnyGame, taken: Collection[str]) -> None:
    if objection := slug_objection(game.slug, taken):
        raise Unfit(objection)
    if not (isinstance(game.title, str) and game.title and isinstance(game.summary, str)):
        raise Unfit("its title and summary must be text.")
    numbers = (game.min_seats, game.max_seats, game.turn_seconds, game.version)
    if not all(isinstance(number, int) and number > 0 for number in numbers):
        raise Unfit("its seats, turn_seconds and version must be whole numbers above 0.")
    if game.min_seats > game.max_seats:
        raise Unfit("its min_seats is above its max_seats.")
    if objection := about_objection(game):
        raise Unfit(f"its {objection}")


def _check_board(game: AnyGame) -> None:
    folder = game.board_folder()
    if folder and (missing := [name for name in BOARD_FILES if not (folder / name).is_file()]):
        raise Unfit(f"its board folder lacks {', '.join(missing)}.")
    try:
        layout_of(game)
    except BadLayout as error:
        raise Unfit(f"its layout is unusable. {error}.") from None


def _check_options(game: AnyGame) -> None:
    if not issubclass(game.options_type, Options):
        raise Unfit("its options are not a subclass of games.engine.Options.")
    for name, field in game.options_schema()["properties"].items():
        if "default" not in field:
            raise Unfit(f"its option {name} has no default.")
        if field.get("type") not in OPTION_TYPES and "enum" not in field:
            raise Unfit(f"its option {name} must be a bool, int, float, str or Literal.")
    # msgspec checks a default against its limits only when the value is given explicitly.
    msgspec.convert(msgspec.to_builtins(game.options_type()), game.options_type)


def _check_sides(game: AnyGame) -> None:
    seats = range(game.min_seats, game.max_seats + 1)
    if objection := sides_objection(sides_of(game), seats, game.options_schema()["properties"]):
        raise Unfit(f"its {objection}")
    for each in sides_of(game):
        msgspec.convert(each.when, game.options_type)


def _check_start(game: AnyGame) -> None:
    setup = Setup(game.min_seats, game.options_type(), (None,) * game.min_seats)
    stored = msgspec.json.encode(game.start(setup, Context(Chance(bytes(32)))))
    state = msgspec.json.decode(stored, type=game.state_type)
    msgspec.json.encode([game.view(state, seat) for seat in (None, *range(setup.seats))])
    if not (game.outcome(state) or game.prompts(state)):
        raise Unfit("it cannot start a match. Nobody is asked to move.")
