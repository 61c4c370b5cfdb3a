"""How the record of an ended session is stored. `replays` reads it for those who ask.

A record is stored without its players, who are read from the session's seats, so a new name or a
deleted account changes no record. Those stored by 0.1.0 are brought into that form when first used.
"""

import threading
import zlib
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct

from accounts import quick_queries
from games.engine import Draw, Outcome
from gameservers.models import Record, Seat
from gameservers.sessions.steps import Shown, StoredStep

# A record from 0.1.0 may be large, and its size is not stored, so only one is opened at a time.
_upgrading = threading.Lock()


class Player(Struct, frozen=True):
    """Who has a seat: a user's id, or a bot's level."""

    user: int | None
    name: str
    bot: str | None

    @classmethod
    def of(cls, seat: Seat) -> "Player":
        return cls(seat.user_id, seat.name, seat.bot or None)


class RecordedStep(Struct, frozen=True, omit_defaults=True):
    seat: int | None
    move: Any
    cause: str
    at: float = 0
    further_moves: list[Any] = []
    """The rest of a time-out that took more than one move to end the turn."""
    stand_in: bool = False
    typed_text: str = ""

    @classmethod
    def of(cls, step: StoredStep) -> "RecordedStep":
        first, *rest = step.moves or [None]
        at = round(step.at, 3)
        return cls(step.seat, first, step.cause, at, rest, step.stand_in, step.typed_text)


class ReplayStep(Struct, frozen=True, omit_defaults=True):
    public: Shown
    private: dict[int, Shown] = {}


class FullRecord(Struct, frozen=True, kw_only=True):
    format: int = 1
    id: str
    game: str
    version: int
    options: dict[str, Any]
    turn_seconds: int
    bank_seconds: int = 0
    seats: list[Player]
    loadouts: list[str | None]
    server_seed: str
    commitment: str
    seeds: list[str]
    steps: list[RecordedStep]
    """The steps from 1 onward. Step 0, the start, is no seat's action."""
    draws: list[Draw]
    status: str
    outcome: Outcome | None
    replay: list[ReplayStep]
    """What was shown at each step, from step 0."""


class EncodedRecord(Struct, frozen=True, kw_only=True):
    """A `FullRecord` whose lists are still JSON, so that holding it costs only its size."""

    format: int = 1
    id: str
    game: str
    version: int
    options: dict[str, Any]
    turn_seconds: int
    bank_seconds: int = 0
    seats: list[Player]
    loadouts: Raw
    server_seed: str
    commitment: str
    seeds: Raw
    steps: Raw
    draws: Raw
    status: str
    outcome: Outcome | None
    replay: Raw


class Summary(NamedTuple):
    """What a page needs to know of a record, kept in columns beside it."""

    size: int
    """The size of the record's JSON, in bytes."""
    frame_count: int
    has_secrets: bool
    """Whether any seat was shown more than a spectator."""


class PackedRecord(NamedTuple):
    """A compressed record.

    A long one is packed beforehand, because that is too slow for a transaction.
    """

    session_id: str
    data: bytes
    summary: Summary


class _StepOutline(Struct, gc=False):
    private: Raw = Raw()


class _Outline(Struct):
    replay: list[_StepOutline]


def pack(record: FullRecord | EncodedRecord) -> PackedRecord:
    text = msgspec.json.encode(msgspec.structs.replace(record, seats=[]))
    replay = msgspec.json.decode(text, type=_Outline).replay
    summary = Summary(len(text), len(replay), any(step.private for step in replay))
    return PackedRecord(record.id, zlib.compress(text), summary)


def save(record: FullRecord | PackedRecord) -> None:
    session_id, data, summary = record if isinstance(record, PackedRecord) else pack(record)
    quick_queries.insert(Record(session_id=session_id, data=data, **summary._asdict()))


def summary_of(session_id: str) -> Summary | None:
    """Return the summary of a session's record, or None if it has no record."""
    row = Record.objects.filter(pk=session_id).values_list(*Summary._fields).first()
    if row is None:
        return None
    return upgrade(session_id) if row[0] is None else Summary(*row)


def load_encoded(session_id: str) -> EncodedRecord | None:
    """The record as it is stored. Take its players from `players_of`."""
    text = _text_of(session_id)
    return None if text is None else msgspec.json.decode(text, type=EncodedRecord)


def load(session_id: str) -> FullRecord | None:
    """The record, decoded. That takes many times its size, so never do it for a request."""
    if (text := _text_of(session_id)) is None:
        return None
    record = msgspec.json.decode(text, type=FullRecord)
    return msgspec.structs.replace(record, seats=players_of(session_id))


def players_of(session_id: str) -> list[Player]:
    return [Player.of(seat) for seat in Seat.objects.filter(session=session_id)]


def _text_of(session_id: str) -> bytes | None:
    data = Record.objects.filter(pk=session_id).values_list("data", flat=True).first()
    return None if data is None else zlib.decompress(data)


def upgrade(session_id: str) -> Summary | None:
    """Take the names out of a record from 0.1.0, and fill in its summary. A repeat is harmless."""
    with _upgrading:
        # Another request may have been upgrading this one.
        upgraded = Record.objects.filter(pk=session_id, size__isnull=False)
        if row := upgraded.values_list(*Summary._fields).first():
            return Summary(*row)
        if (record := load_encoded(session_id)) is None:
            return None
        _, data, summary = pack(record)
    Record.objects.filter(pk=session_id, size=None).update(data=data, **summary._asdict())
    return summary
