"""What the workbench asks of the process that runs the rules, and what it hears back."""

from typing import Any, Literal, Self

from msgspec import Raw, Struct

from games.engine import Phrase


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """What a game starts from."""

    seats: int
    seed: str
    options: dict[str, Any] = {}
    """Only those that differ from their defaults, so that editing a default takes effect."""
    starters: list[str] = []
    """The slug of each seat's ready-made loadout, if the game has any."""

    @property
    def key(self) -> bytes:
        return self.seed.encode()


class Step(Struct, frozen=True):
    seat: int
    cause: Literal["move", "timeout", "resign"]
    move: Any = None


class Load(Struct, tag=True):
    path: str


class Start(Struct, tag=True):
    table: Table


class Play(Struct, tag=True):
    """Take a step from position `at`. If that works, the positions after `at` are forgotten."""

    at: int
    step: Step


class Think(Struct, tag=True):
    at: int
    seat: int
    level: str


Request = Load | Start | Play | Think


class Description(Struct):
    """The answer to `Load`."""

    slug: str
    title: str
    file: str
    min_seats: int
    max_seats: int
    has_bots: bool
    options: dict[str, dict[str, Any]]
    """Each option's JSON Schema."""
    starters: dict[str, str]
    """Their titles, by slug."""
    layout: dict[str, Any] | None
    board_folder: str | None
    locale_folder: str | None


class Emission(Struct):
    public: Any
    private: dict[int, Any]


class Position(Struct):
    """The answer to `Start` and `Play`."""

    frames: list[Raw]
    """By seat, and then a spectator's."""
    state: Raw
    prompts: dict[int, str]
    """The id of each prompt that is owed, by seat."""
    forfeited: list[int]
    events: list[Emission]
    moves: list[Any]
    options: dict[str, Any]
    teams: tuple[int, ...] | None
    loadouts: list[str] | None
    fault: str
    """What `checkgame` would say against this position, if anything."""


class Reason(Struct):
    """A `Phrase` or a plain sentence, taken apart so that it can be translated on arrival."""

    message: str
    values: dict[str, Any] = {}
    phrases: dict[str, "Reason"] = {}

    @classmethod
    def of(cls, text: str) -> Self:
        if not isinstance(text, Phrase):
            return cls(str(text))
        phrases = {name: part for name, part in text.values.items() if isinstance(part, Phrase)}
        values = {
            name: value if isinstance(value, int | float) else str(value)
            for name, value in text.values.items()
            if name not in phrases
        }
        return cls(text.message, values, {name: Reason.of(part) for name, part in phrases.items()})

    def phrase(self) -> Phrase:
        phrases = {name: part.phrase() for name, part in self.phrases.items()}
        return Phrase(self.message, **self.values, **phrases)


class Failure(Struct):
    kind: Literal["no_game", "refused", "error"]
    reason: Reason
    """For an error, this is the traceback."""


class Reply(Struct):
    answer: Raw = Raw(b"null")
    failure: Failure | None = None
