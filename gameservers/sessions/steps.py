"""A step as it is stored: what was done, and what each viewer was shown."""

import zlib
from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from games.engine import Draw, Match

Cause = Literal["start", "move", "timeout", "forfeit", "agreement", "undo"]

MAX_UNCOMPRESSED_BYTES = 1024


class Shown(Struct, frozen=True, gc=False):
    """A viewer's view and events, already encoded."""

    view: Raw
    events: list[Raw]


class StoredStep(Struct, frozen=True, omit_defaults=True, gc=False):
    seq: int
    at: float
    cause: Cause
    seat: int | None
    moves: Sequence[Any]
    """One for a move, one or more for a time-out, and none for any other step."""
    public: Shown
    private: dict[int, Shown] = {}
    """Only the seats that were shown something other than `public`."""
    draws: Sequence[Draw] = ()
    stand_in: bool = False
    """Whether a bot took this step for an absent player."""
    typed_text: str = ""
    """What a person wrote in the move's text fields."""

    @classmethod
    def of(cls, match: Match, cause: Cause, seat: int | None, at: float) -> "StoredStep":
        """Build the step that led to `match`."""
        public, private = _shown(match, None), {}
        if match.game.has_secrets:
            by_seat = {viewer: _shown(match, viewer) for viewer in range(match.seats)}
            private = {viewer: own for viewer, own in by_seat.items() if own != public}
        return cls(match.seq, at, cause, seat, match.moves, public, private, match.draws or ())

    def shown_to(self, seat: int | None) -> Shown:
        return self.public if seat is None else self.private.get(seat, self.public)

    def without_views(self) -> "StoredStep":
        def events_only(shown: Shown) -> Shown:
            return Shown(Raw(b"null"), shown.events)

        private = {seat: events_only(shown) for seat, shown in self.private.items()}
        return replace(self, public=events_only(self.public), private=private)


def _shown(match: Match, seat: int | None) -> Shown:
    return Shown(Raw(msgspec.json.encode(match.view(seat))), match.events_for(seat))


def encode_step(step: StoredStep) -> bytes:
    """Encode a step as JSON.

    A long one is compressed, since its viewers are mostly shown the same.
    """
    data = msgspec.json.encode(step)
    return zlib.compress(data) if len(data) > MAX_UNCOMPRESSED_BYTES else data


def decode_step(data: bytes | memoryview) -> StoredStep:
    return _decoder.decode(data if data[0] == ord("{") else zlib.decompress(data))


_decoder = msgspec.json.Decoder(StoredStep)
