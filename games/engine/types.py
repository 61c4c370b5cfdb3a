"""The values that pass between a game and the platform."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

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


class _WithForm(Struct, frozen=True, kw_only=True):
    """Makes `form` a keyword, so that a subclass of `Prompt` may add fields without defaults."""

    form: Form | None = None
    """What may be entered besides the listed moves. `Game.move_error` checks what comes."""


class Prompt(_WithForm, Generic[MoveT], frozen=True):
    """A decision that a seat owes, with every legal move, or with a form and at least one.

    The seat's clock restarts when `turn` changes, so one turn may span several prompts.
    """

    kind: str
    moves: Sequence[MoveT]
    turn: int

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
RESULTS: tuple[Result, ...] = ("won", "drawn", "lost")
"""From the best to the worst."""


class Outcome(Struct, frozen=True, eq=False, omit_defaults=True, repr_omit_defaults=True):
    """Ranks by seat: 1 is best, and equal ranks tie."""

    ranks: tuple[int, ...]
    reason: str
    results: tuple[Result, ...] | None = None
    """Each seat's result. If the rules give none, the platform fills them in: see `settled`."""

    def __eq__(self, other: object) -> bool:
        """Spelling out the results that the ranks imply makes no difference."""
        return isinstance(other, Outcome) and astuple(self.settled()) == astuple(other.settled())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self.settled()))

    @classmethod
    def from_scores(cls, scores: Sequence[float], reason: str) -> "Outcome":
        """Rank the seats by score, highest first."""
        return cls(_ranked(scores), reason)

    @classmethod
    def from_team_scores(
        cls,
        teams: Sequence[int],
        scores: Sequence[float],
        reason: str,
        forfeited: Sequence[int] = (),
    ) -> "Outcome":
        """Rank the teams by score, highest first. `teams` is by seat, and `scores` by team.

        The team of each seat in `forfeited` comes last, whatever its score.
        """
        given_up = {teams[seat] for seat in forfeited}
        ranks = _ranked([(team not in given_up, score) for team, score in enumerate(scores)])
        return cls(tuple(ranks[team] for team in teams), reason).settled(teams)

    @classmethod
    def together(cls, seats: int, won: bool, reason: str) -> "Outcome":
        """Everyone wins, or everyone loses."""
        result: Result = "won" if won else "lost"
        return cls((1,) * seats, reason, (result,) * seats)

    @classmethod
    def alone(cls, won: bool, reason: str) -> "Outcome":
        """The end of a game for one seat."""
        return cls.together(1, won, reason)

    def settled(
        self, teams: Sequence[int] | None = None, forfeited: Sequence[int | None] = ()
    ) -> "Outcome":
        """This outcome with a result for every seat. A seat that forfeited always loses.

        Where it has none, a sole first place wins, a shared one draws and the rest lose. Partners
        hold one place between them. `board/results.js` is the same rule for the browser.
        """
        given = self.results or self._results_by_rank(teams)
        results = tuple("lost" if seat in forfeited else own for seat, own in enumerate(given))
        return replace(self, results=results)

    def result_of(self, seat: int) -> Result:
        return (self.results or self._results_by_rank(None))[seat]

    @property
    def places(self) -> tuple[int, ...]:
        """Places for comparing seats: by result, and then by rank.

        A seat that ranks first but has lost, as by a forfeit, comes last.
        """
        results = self.results or self._results_by_rank(None)
        return _ranked(
            [
                (-RESULTS.index(result), rank != 1 or result != "lost", -rank)
                for rank, result in zip(self.ranks, results, strict=True)
            ]
        )

    def _results_by_rank(self, teams: Sequence[int] | None) -> tuple[Result, ...]:
        # In a one-seat game, an older server can report a forfeit only through the reason.
        if len(self.ranks) == 1 and self.reason == "forfeit":
            return ("lost",)
        # Ranks cannot tell whether a table that is all one team has beaten the game.
        sides = teams if teams and len(set(teams)) > 1 else range(len(self.ranks))
        first = {side for side, rank in zip(sides, self.ranks, strict=False) if rank == 1}
        best: Result = "won" if len(first) == 1 else "drawn"
        return tuple(best if side in first else "lost" for side in sides)


def _ranked(merits: Sequence[Any]) -> tuple[int, ...]:
    return tuple(1 + sum(other > own for other in merits) for own in merits)


class Rng(Protocol):
    """The randomness that a bot is handed. `random.Random` fits."""

    def random(self) -> float: ...
    def randrange(self, stop: int, /) -> int: ...
    def choice(self, items: Sequence[T], /) -> T: ...
    def shuffle(self, items: list[T], /) -> None: ...
