"""The contract between a game and the platform."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, get_args, get_origin

import msgspec

from games.engine.context import Context
from games.engine.layout import Layout
from games.engine.loadouts import Starter
from games.engine.types import (
    Decision,
    MoveT,
    OptionsT,
    Outcome,
    Prompt,
    Rng,
    Setup,
    StateT,
    ViewT,
)


class Game(ABC, Generic[OptionsT, StateT, ViewT, MoveT]):
    """The rules of one game: `class Dice(Game[Options, State, View, Move])`.

    Rules read no clock and do no I/O. They keep everything in the state, which is plain data that
    msgspec can store. `apply` and `forfeit` get a copy of their own to change; the other methods
    must leave the state as it is.

    Each seat plays for itself, unless the class sets `sides = Teams(2)` or `sides = Together()`.
    With `bots = NoBots()`, only people play it. `about = About(...)` gives the lobby its usual
    length and its picture. A game with secrets has no takebacks, unless it names the prompts whose
    moves show none, as in `takebacks = SafeMoves("bid")`.
    """

    slug: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str] = ""
    """One sentence for the lobby."""
    version: ClassVar[int] = 1
    """Raise it when a stored state needs `upgrade`."""
    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int] = 2
    turn_seconds: ClassVar[int] = 60
    has_secrets: ClassVar[bool] = True
    """False promises that every viewer has the same view and events, so they are built once."""
    searching_levels: ClassVar[tuple[str, ...]] = ()
    """The bot levels that think for more than a few milliseconds, and so get their own process."""
    starters: ClassVar[tuple[Starter, ...]] = ()
    """Ready-made loadouts. With any, players choose one on sitting down, and bots are dealt one."""
    layout: ClassVar[Layout]
    """The table, for Parlour to draw. A `board` folder is used in its place, if there is one."""

    options_type: ClassVar[Any]
    state_type: ClassVar[Any]
    view_type: ClassVar[Any]
    move_type: ClassVar[Any]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for base in cls.__dict__.get("__orig_bases__", ()):
            if get_origin(base) is Game:
                cls.options_type, cls.state_type, cls.view_type, cls.move_type = get_args(base)

    @abstractmethod
    def start(self, setup: Setup[OptionsT], context: Context) -> StateT:
        """The state in which the first prompts are owed."""

    @abstractmethod
    def prompts(self, state: StateT) -> Mapping[int, Prompt[MoveT]]:
        """The decisions owed now, by seat. There is at least one until there is an outcome."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, move: MoveT, context: Context) -> StateT:
        """Play a move from the seat's prompt, and all that follows until a decision is owed."""

    @abstractmethod
    def forfeit(self, state: StateT, seat: int, context: Context) -> StateT:
        """Take a seat out of the game, whether or not it holds a prompt."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What a seat may know, or with None a spectator. Build it field by field."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """The result, or None while the game goes on."""

    def move_error(self, state: StateT, seat: int, move: MoveT) -> str | None:
        """Why a move that fits the prompt's form cannot be played, or None if it can.

        It is asked only about unlisted moves for a prompt with a form. The seat is shown the
        reason, so it must give away no secret. A `Phrase` gets translated.
        """
        return None

    def timeout_move(self, decision: Decision[OptionsT, ViewT, MoveT], rng: Rng) -> MoveT:
        """The move made for a seat whose clock ran out. It is repeated until the turn changes."""
        return rng.choice(decision.prompt.moves)

    def bot_move(self, decision: Decision[OptionsT, ViewT, MoveT], level: str, rng: Rng) -> MoveT:
        """The move of a bot at one of `BOT_LEVELS`.

        Unless a game overrides this, `medium` and `hard` are played by a generic search instead.
        """
        return rng.choice(decision.prompt.moves)

    def redeal(self, state: StateT, seat: int | None, rng: Rng) -> StateT:
        """Change at random all that a seat, or with None a spectator, may not know.

        A game with secrets says here what they are, and the conformance kit then checks that no
        view or event depends on them. The generic search sees only what this returns. It gets a
        copy of its own to change.
        """
        return state

    def loadout_errors(self, loadout: str) -> list[str]:
        """Why a seat cannot bring this loadout; empty if it can. A `Phrase` gets translated."""
        return []

    def canonical_loadout(self, loadout: str) -> str:
        """The one spelling in which a loadout without errors is stored."""
        return loadout

    def upgrade(self, state: Any, version: int) -> Any:
        """Turn a state stored by an older `version`, as JSON values, into today's."""
        return state

    def max_turns(self, options: OptionsT, seats: int) -> int | None:
        """The most turns that a match can take, if there is a bound."""
        return None

    def options_schema(self) -> dict[str, Any]:
        """The options as one JSON Schema object."""
        schema: dict[str, Any] = msgspec.json.decode(_encoded_schema(self.options_type))
        return schema

    def board_folder(self) -> Path | None:
        """The `board` folder beside the rules, if the game brings a board of its own."""
        folder = Path(inspect.getfile(type(self))).parent / "board"
        return folder if (folder / "board.js").is_file() else None

    def locale_folder(self) -> Path | None:
        """The `locale` folder beside the rules, if the game brings translations of its own."""
        folder = Path(inspect.getfile(type(self))).parent / "locale"
        return folder if folder.is_dir() else None


AnyGame = Game[Any, Any, Any, Any]


@cache
def _encoded_schema(struct: type) -> bytes:
    _, components = msgspec.json.schema_components([struct])
    return msgspec.json.encode(components[struct.__name__])
