"""The values that pass between a game and the platform."""

from collections.abc import Collection, Sequence
from typing import Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from games.engine.forms import Form, check_form

BOT_LEVELS = ("easy", "medium", "hard")


def gettext_noop(text: str) -> str:
    """Mark a string for translation. Whoever shows it translates it."""
    return text


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of a game's options.

    Give every field a default, and its label, help and range in `msgspec.Meta`: the lobby's form
    and the API's schema are made from them.
    """


class Move(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of a game's moves."""


class Event(Struct, tag_field="kind"):
    """Base of a game's events: `class Bust(Event, tag="bust")` is sent as `{"kind": "bust"}`."""


T = TypeVar("T")
OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT", bound=Move)


class Setup(Struct, Generic[OptionsT], frozen=True):
    """What a match starts from. A loadout is what a seat brings, such as a deck, or None."""

    seats: int
    options: OptionsT
    loadouts: tuple[str | None, ...]


class Prompt(Struct, Generic[MoveT], frozen=True):
    """A decision that a seat owes, with every legal move, or with a form and at least one.

    The seat's clock restarts when `turn` changes, so one turn may span several prompts.
    """

    kind: str
    moves: Sequence[MoveT]
    turn: int
    form: Form | None = None
    """What may be entered besides the listed moves. `Game.move_error` checks what comes."""

    def __post_init__(self) -> None:
        if self.form is not None:
            check_form(self.form)


class Decision(Struct, Generic[OptionsT, ViewT, MoveT], frozen=True):
    """All that a bot or a time-out may know when it chooses a move."""

    seat: int
    options: OptionsT
    view: ViewT
    prompt: Prompt[MoveT]


Result = Literal["won", "drawn", "lost"]


class Outcome(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True):
    """Ranks by seat: 1 is best, and equal ranks tie."""

    ranks: tuple[int, ...]
    reason: str
    results: tuple[Result, ...] | None = None
    """Each seat's result, where the ranks would mislead. Read it with `result_of`.

    The platform fills this in when a seat that forfeited still ranks first.
    """

    @classmethod
    def from_scores(cls, scores: Sequence[float], reason: str) -> "Outcome":
        """Rank the seats by score, highest first."""
        return cls(tuple(1 + sum(other > own for other in scores) for own in scores), reason)

    def result_of(self, seat: int) -> Result:
        """A sole first place wins, a shared one draws and the rest lose. A forfeit always loses.

        `board/results.js` is the same rule for the browser.
        """
        if self.results:
            return self.results[seat]
        # In a one-seat game, an external server can report a forfeit only through the reason.
        if self.ranks[seat] != 1 or (len(self.ranks) == 1 and self.reason == "forfeit"):
            return "lost"
        return "won" if self.ranks.count(1) == 1 else "drawn"

    @property
    def places(self) -> tuple[int, ...]:
        """The ranks, for comparing seats. One that ranks first but has lost comes last."""
        last = max(self.ranks) + 1
        return tuple(
            last if rank == 1 and self.result_of(seat) == "lost" else rank
            for seat, rank in enumerate(self.ranks)
        )

    def with_forfeits(self, forfeited: Collection[int | None]) -> "Outcome":
        """This outcome, with a loss for each seat that forfeited."""
        before = tuple(self.result_of(seat) for seat in range(len(self.ranks)))
        after = tuple("lost" if seat in forfeited else own for seat, own in enumerate(before))
        return self if after == before else replace(self, results=after)


class Rng(Protocol):
    """The randomness that a bot is handed. `random.Random` fits."""

    def random(self) -> float: ...
    def randrange(self, stop: int, /) -> int: ...
    def choice(self, items: Sequence[T], /) -> T: ...
    def shuffle(self, items: list[T], /) -> None: ...
