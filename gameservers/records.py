"""The record of a session that has ended. Reading one runs no rules."""

import zlib
from typing import Any

import msgspec
from django.db import transaction
from msgspec import Raw, Struct

from games.engine import Draw, Outcome
from gameservers.models import Record, Seat
from gameservers.steps import Shown, StoredStep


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

    @classmethod
    def of(cls, step: StoredStep) -> "RecordedStep":
        first, *rest = step.moves or [None]
        return cls(step.seat, first, step.cause, round(step.at, 3), rest, step.stand_in)


class ReplayStep(Struct, frozen=True, omit_defaults=True):
    public: Shown
    private: dict[int, Shown] = {}


class ReplayFrame(Struct, frozen=True, omit_defaults=True):
    seq: int
    seat: int | None
    """Whose step it was."""
    view: Raw
    events: list[Raw]
    outcome: Outcome | None
    stand_in: bool = False


class FullRecord(Struct, frozen=True, kw_only=True):
    format: int = 1
    id: str
    game: str
    version: int
    options: dict[str, Any]
    turn_seconds: int
    seats: list[Player]
    loadouts: list[str | None]
    server_seed: str
    commitment: str
    seeds: list[str]
    steps: list[RecordedStep]
    """From step 1: the start is nobody's doing."""
    draws: list[Draw]
    status: str
    outcome: Outcome | None
    replay: list[ReplayStep]
    """From step 0."""

    def stored_steps(self) -> list[StoredStep]:
        """The steps as they were shown, for sending again as frames."""
        done: list[Any] = [RecordedStep(None, None, "start"), *self.steps]
        return [
            StoredStep(
                seq,
                step.at,
                step.cause,
                step.seat,
                (),
                shown.public,
                shown.private,
                (),
                step.stand_in,
            )
            for seq, (step, shown) in enumerate(zip(done, self.replay, strict=False))
        ]

    @property
    def has_secrets(self) -> bool:
        """Whether any seat was shown more than a spectator."""
        return any(step.private for step in self.replay)

    def frames(self, viewer: int | None) -> list[ReplayFrame]:
        """The whole game as one seat saw it, or with None as a spectator did."""
        frames = []
        for step in self.stored_steps():
            shown = step.shown_to(viewer)
            outcome = self.outcome if step.seq == len(self.replay) - 1 else None
            frames.append(
                ReplayFrame(step.seq, step.seat, shown.view, shown.events, outcome, step.stand_in)
            )
        return frames

    def for_checking(self) -> dict[str, Any]:
        """The record as it is published: JSON values, without the replay."""
        bare = msgspec.structs.replace(self, replay=[])
        published: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(bare))
        del published["replay"]
        return published


def save(record: FullRecord) -> None:
    Record.objects.create(session_id=record.id, data=zlib.compress(msgspec.json.encode(record)))


def load(session_id: str) -> FullRecord | None:
    data = Record.objects.filter(pk=session_id).values_list("data", flat=True).first()
    return None if data is None else msgspec.json.decode(zlib.decompress(data), type=FullRecord)


@transaction.atomic
def rename(session_id: str, seat: int, name: str) -> None:
    """Change one seat's name in a record, if there is one. No draw depends on a name."""
    stored = Record.objects.select_for_update().filter(pk=session_id)
    if stored.exists() and (record := load(session_id)) and record.seats[seat].name != name:
        record.seats[seat] = msgspec.structs.replace(record.seats[seat], name=name)
        stored.update(data=zlib.compress(msgspec.json.encode(record)))
