"""The options, moves, state, view and events of Hints."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from games import engine
from games.engine import Event, gettext_noop

Phase = Literal["hint", "guess", "accept"]
Verdict = Literal["guessed", "accepted", "missed", "passed", "left"]
"""How a round ended. One whose guesser has `left` is played again, with another word."""


class Options(engine.Options, frozen=True):
    rounds: Annotated[
        int,
        Meta(
            title=gettext_noop("Number of words"),
            description=gettext_noop("You all win if you guess seven in every ten."),
            ge=1,
            le=40,
        ),
    ] = 10
    language: Annotated[
        Literal["en", "ru", "zh-hans"],
        Meta(title=gettext_noop("Language of the words"), extra_json_schema={"format": "language"}),
    ] = "en"


class Move(engine.Move, frozen=True, omit_defaults=True):
    """A move has exactly one of these fields."""

    hint: str | None = None
    guess: str | None = None
    accept: bool | None = None
    passes: bool = field(default=False, name="pass")


class Hint(Struct):
    seat: int
    text: str | None
    """None while the viewer may not read it."""
    cancelled: bool = False


class PastRound(Struct):
    seat: int
    """The guesser."""
    word: str
    hints: list[Hint]
    guess: str | None
    verdict: Verdict


class State(Struct):
    options: Options
    seats: int
    playing: list[int]
    words: list[str]
    """This round's word, and then those to come."""
    guesser: int = 0
    phase: Phase = "hint"
    waiting: list[int] = []
    """The seats that have yet to move in this phase."""
    hints: list[Hint] = []
    guess: str | None = None
    past: list[PastRound] = []

    @property
    def givers(self) -> list[int]:
        return [seat for seat in self.playing if seat != self.guesser]

    @property
    def played(self) -> list[PastRound]:
        return [each for each in self.past if each.verdict != "left"]

    @property
    def guessed(self) -> int:
        return sum(each.verdict in ("guessed", "accepted") for each in self.past)

    @property
    def goal(self) -> int:
        """70% of the words, rounded up."""
        return (7 * self.options.rounds + 9) // 10


class PlayedWord(Struct):
    seat: int
    word: str
    missed: bool


class View(Struct, kw_only=True):
    round: int
    rounds: int
    guessed: int
    goal: int
    phase: Phase | None = None
    guesser: int | None = None
    word: str | None = None
    """Only for those who give hints."""
    next_to_guess: int | None = None
    """The guesser, for those who cannot see the word while the hints are being typed."""
    hints: list[Hint] = []
    guess: str | None = None
    waiting_for: list[int] = []
    """Empty while the viewer owes a move."""
    last_round: PastRound | None
    all_words: list[PlayedWord] = []
    """Empty until the game is over."""


class RoundBegan(Event, tag="round"):
    round: int
    seat: int


class WordShown(Event, tag="word"):
    """Those who give hints get this in place of `round`."""

    round: int
    seat: int
    word: str


class Hinted(Event, tag="hint"):
    seat: int


class Passed(Event, tag="pass"):
    seat: int


class Cancelled(Event, tag="cancel"):
    seats: list[int]


class HintsShown(Event, tag="hints"):
    seat: int
    hints: list[str]


class NoHints(Event, tag="no_hints"):
    seat: int


class Guessed(Event, tag="guess"):
    seat: int
    guess: str


class Judged(Event, tag="accept"):
    seat: int
    accept: bool


class RoundEnded(Event, tag="verdict"):
    seat: int
    word: str
    verdict: Verdict


class CancelledShown(Event, tag="reveal"):
    hints: list[str]
