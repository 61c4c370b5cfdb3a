"""Serves stored records and replays, without running any rules.

An external server may have written a record, so its moves, views and events are never decoded:
they are cut out of the stored JSON and passed on as they are.
"""

import math
import threading
from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

from accounts import throttles
from games.engine import Outcome, catalog
from gameservers.models import GameSession, Record
from gameservers.sessions import records
from gameservers.sessions.records import EncodedRecord, Player, Summary
from gameservers.sessions.steps import Shown, StoredStep

# Larger records are worked on one at a time, and the latest few are kept with their replies, so a
# crowd that asks for one shares a single copy.
LARGE_BYTES = 1024 * 1024
MAX_CACHED_RECORDS = 2
MAX_CACHED_REPLIES = 2
MAX_SPLIT_EVENTS_BYTES = 1024
MAX_SEEDS_BYTES = 64 * 1024
# The rate limit counts a record's size in these units, rounded up.
RATE_UNIT_BYTES = 256 * 1024
MAX_RATE_UNITS_PER_MINUTE = 600

large_record_lock = threading.Lock()


class EncodedShown(Struct, frozen=True, gc=False):
    view: Raw
    events: Raw


class EncodedReplayStep(Struct, frozen=True, gc=False):
    public: EncodedShown
    private: Raw = Raw(b"{}")

    def private_for(self, seats: range) -> dict[int, EncodedShown]:
        """Return what each of these seats was shown, leaving out those that were shown `public`."""
        sides = msgspec.structs.astuple(_sides_decoder(seats).decode(self.private))
        return {seat: side for seat, side in zip(seats, sides, strict=True) if side is not UNSET}


class _Action(Struct, frozen=True, gc=False):
    """A `RecordedStep` without its moves."""

    seat: int | None
    cause: str
    at: float = 0
    stand_in: bool = False


class _Frame(Struct, frozen=True, omit_defaults=True, gc=False):
    seq: int
    seat: int | None
    view: Raw
    events: Raw
    outcome: Outcome | None
    stand_in: bool = False


_START = Raw(b'{"seat": null, "cause": "start"}')
_decode_action = msgspec.json.Decoder(_Action).decode
_decode_step = msgspec.json.Decoder(EncodedReplayStep).decode


class OpenRecord:
    def __init__(self, record: EncodedRecord) -> None:
        self.record = record

    @property
    def seeds(self) -> list[str]:
        seeds = self.record.seeds
        return msgspec.json.decode(seeds, type=list[str]) if len(seeds) <= MAX_SEEDS_BYTES else []

    @cached_property
    def _actions(self) -> list[Raw]:
        return [_START, *msgspec.json.decode(self.record.steps, type=list[Raw])]

    @cached_property
    def _replay(self) -> list[Raw]:
        return msgspec.json.decode(self.record.replay, type=list[Raw])

    @cached_property
    def _outcome(self) -> Outcome | None:
        """A record from 0.1.0 has no results, but every frame's outcome must."""
        outcome = self.record.outcome
        if outcome is None or outcome.results:
            return outcome
        return outcome.settled(forfeited=forfeits_in(self.record.steps))

    @property
    def _seqs(self) -> range:
        return range(min(len(self._replay), len(self._actions)) if self._replay else 0)

    def stored_steps(self, first: int, last: int, seats: int) -> list[StoredStep]:
        """Some steps as they were shown to spectators and that many seats, for sending again."""
        stored = []
        for seq in self._seqs[first : last + 1]:
            action: Any = _decode_action(self._actions[seq])
            step = _decode_step(self._replay[seq])
            private = {seat: _shown(side) for seat, side in step.private_for(range(seats)).items()}
            what = (seq, action.at, action.cause, action.seat, ())
            stored.append(StoredStep(*what, _shown(step.public), private, (), action.stand_in))
        return stored

    def frames(self, viewer: int | None) -> Raw:
        """The whole game as one seat saw it, or with None as a spectator did."""
        return encode_list(self._frame(seq, viewer) for seq in self._seqs)

    def _frame(self, seq: int, viewer: int | None) -> _Frame:
        action, step = _decode_action(self._actions[seq]), _decode_step(self._replay[seq])
        side = step.public
        if viewer is not None:
            side = step.private_for(range(viewer, viewer + 1)).get(viewer, side)
        outcome = self._outcome if seq == len(self._replay) - 1 else None
        return _Frame(seq, action.seat, side.view, side.events, outcome, action.stand_in)


def throttle(bucket: str, key: str, size: int) -> None:
    """Count a record of this size against a rate limit. Raises `Throttled`."""
    throttles.check(
        bucket, key, MAX_RATE_UNITS_PER_MINUTE, 60, cost=math.ceil(size / RATE_UNIT_BYTES)
    )


def open_record(session_id: str, summary: Summary) -> OpenRecord:
    """Raises `Record.DoesNotExist` if the record has been deleted since its summary was read."""
    if summary.size < LARGE_BYTES:
        return _open(session_id)
    with large_record_lock:
        return _open_cached(session_id)


def stored_steps(session_id: str, first: int, last: int) -> list[StoredStep]:
    """Empty if the session has no replay."""
    if (summary := records.summary_of(session_id)) is None:
        return []
    seats = len(records.players_of(session_id)) if summary.has_secrets else 0
    return open_record(session_id, summary).stored_steps(first, last, seats)


def seats_that_moved(session_id: str) -> set[int | None] | None:
    """Return the seats whose own player made a move, or None if the steps are not known."""
    record = records.load_encoded(session_id)
    actions = msgspec.json.decode(record.steps, type=list[_Action]) if record else []
    own = (action for action in actions if action.cause == "move" and not action.stand_in)
    return {action.seat for action in own} if actions else None


def seats_that_forfeited(session_id: str) -> list[int | None]:
    record = records.load_encoded(session_id)
    return forfeits_in(record.steps) if record else []


def forfeits_in(steps: Raw) -> list[int | None]:
    """Return the seats that forfeit in a record's steps."""
    actions = msgspec.json.decode(steps, type=list[_Action])
    return [action.seat for action in actions if action.cause == "forfeit"]


def published_record(session_id: str, summary: Summary) -> bytes:
    """The record as it is served for checking: with today's names, and without the replay."""
    return _reply(_published_record, session_id, summary, tuple(records.players_of(session_id)))


def published_replay(
    session_id: str, summary: Summary, viewer: int | None, fields: dict[str, Any]
) -> bytes:
    """One viewer's frames, in an object with these other fields."""
    return _reply(_published_replay, session_id, summary, viewer, msgspec.json.encode(fields))


def encode_list(items: Iterable[Any]) -> Raw:
    """Encode one item at a time, so that they are never all held as objects."""
    text = bytearray(b"[")
    for index, item in enumerate(items):
        text += b"," if index else b""
        text += msgspec.json.encode(item)
    text += b"]"
    return Raw(text)


def _published_record(opened: OpenRecord, players: tuple[Player, ...]) -> bytes:
    fields = msgspec.structs.asdict(opened.record) | {"seats": players}
    del fields["replay"]
    # A game without banks has the very record that format 1 has always had.
    if not fields["bank_seconds"]:
        del fields["bank_seconds"]
    if (slug := opened.record.game) in catalog.newer_slugs():
        servers_own = GameSession.objects.filter(pk=opened.record.id, listing__isnull=False)
        fields["built_in"] = catalog.is_built_in(slug) and not servers_own.exists()
    return msgspec.json.encode(fields)


def _published_replay(opened: OpenRecord, viewer: int | None, fields: bytes) -> bytes:
    record = opened.record
    return msgspec.json.encode(
        {
            "id": record.id,
            "game": record.game,
            "options": record.options,
            "status": record.status,
            **msgspec.json.decode(fields),
            "frames": opened.frames(viewer),
        }
    )


def _reply(
    build: Callable[..., bytes], session_id: str, summary: Summary, *args: Hashable
) -> bytes:
    if summary.size < LARGE_BYTES:
        return build(_open(session_id), *args)
    with large_record_lock:
        return _cached_reply(build, session_id, *args)


@lru_cache(MAX_CACHED_REPLIES)
def _cached_reply(build: Callable[..., bytes], session_id: str, *args: Hashable) -> bytes:
    """This is safe to cache.

    A record never changes, and the names, which can, are in the arguments.
    """
    return build(_open_cached(session_id), *args)


def _open(session_id: str) -> OpenRecord:
    if (record := records.load_encoded(session_id)) is None:
        raise Record.DoesNotExist
    return OpenRecord(record)


_open_cached = lru_cache(MAX_CACHED_RECORDS)(_open)


def _shown(side: EncodedShown) -> Shown:
    """Copy a step's bytes, so that keeping the step does not keep its whole record in memory."""
    text = bytes(side.events)
    if len(text) <= MAX_SPLIT_EVENTS_BYTES:
        return Shown(side.view.copy(), msgspec.json.decode(text, type=list[Raw]))
    # There may be millions of events, so they are not split. As one piece they encode to the same
    # JSON.
    return Shown(side.view.copy(), [Raw(text[1:-1])])


@cache
def _sides_decoder(seats: range) -> msgspec.json.Decoder[Any]:
    """Reads these seats from a step's `private`, and skips any other key."""
    names = {f"seat_{seat}": str(seat) for seat in seats}
    fields: Any = [(name, EncodedShown | UnsetType, UNSET) for name in names]
    return msgspec.json.Decoder(msgspec.defstruct("Sides", fields, rename=names))
