"""A player's dice beside what chance predicts. Counted once, when a session ends."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from django.db import connection, transaction
from django.db.models import Sum
from msgspec import Meta, Struct

from accounts.models import User
from games.dice.busts import bust_chance, is_bust
from games.dice.rules import Dice
from gameservers import records
from gameservers.models import GameSession
from lobby.luck_model import Luck

logger = logging.getLogger(__name__)

FACE_FIELDS = ("ones", "twos", "threes", "fours", "fives", "sixes")
BUST_FIELDS = ("rolls", "busts", "expected_busts", "bust_variance")

# Chi-squared values that fair dice pass once in 20 and once in 1,000, by degrees of freedom.
THRESHOLDS = {1: (3.841, 10.828), 5: (11.070, 20.515)}
# Below this expected count, or variance, those thresholds are too rough to quote.
ENOUGH = 5

Gap = Literal["too_few", "ordinary", "unusual", "rare"]

# The transaction that ends a session carries other tables' moves too, so it must not wait.
_counter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="luck")


class _Roll(Struct):
    kind: Literal["roll"]
    seat: int
    faces: Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(min_length=1, max_length=10)]


@dataclass(frozen=True)
class Totals:
    faces: tuple[int, ...]
    rolls: int
    busts: int
    expected_busts: float
    bust_variance: float

    @property
    def dice(self) -> int:
        return sum(self.faces)

    @property
    def expected_face(self) -> float:
        return self.dice / len(self.faces)

    @property
    def face_gap(self) -> Gap:
        if (expected := self.expected_face) < ENOUGH:
            return "too_few"
        return _gap(sum((seen - expected) ** 2 for seen in self.faces) / expected, 5)

    @property
    def bust_gap(self) -> Gap:
        if self.bust_variance < ENOUGH:
            return "too_few"
        return _gap((self.busts - self.expected_busts) ** 2 / self.bust_variance, 1)


def totals(user: User) -> Totals:
    fields = FACE_FIELDS + BUST_FIELDS
    sums = Luck.objects.filter(user=user).aggregate(*(Sum(field) for field in fields))
    values = [sums[f"{field}__sum"] or 0 for field in fields]
    return Totals(tuple(values[: len(FACE_FIELDS)]), *values[len(FACE_FIELDS) :])


def counts_for_luck(session: GameSession) -> bool:
    return session.game == Dice.slug and (session.server is None or session.server.trusted)


def count_later(session: GameSession) -> None:
    if counts_for_luck(session):
        transaction.on_commit(lambda: _counter.submit(_count_aside, session.pk), robust=True)


def count(session_id: str) -> None:
    """Store each player's rolls in an ended session. A repeat changes nothing."""
    if (record := records.load(session_id)) is None:
        return
    by_seat: dict[int, Luck] = defaultdict(lambda: Luck(session_id=session_id))
    for roll in _rolls(record):
        luck, chance = by_seat[roll.seat], bust_chance(len(roll.faces))
        for field in (FACE_FIELDS[face - 1] for face in roll.faces):
            setattr(luck, field, getattr(luck, field) + 1)
        luck.rolls += 1
        luck.busts += is_bust(roll.faces)
        luck.expected_busts += chance
        luck.bust_variance += chance * (1 - chance)
    seats = {player.user: seat for seat, player in enumerate(record.seats) if seat in by_seat}
    rows = []
    for user in User.objects.filter(pk__in=[user for user in seats if user]).only("pk"):
        rows.append(by_seat[seats[user.pk]])
        rows[-1].user = user
    Luck.objects.bulk_create(rows, ignore_conflicts=True)


def _count_aside(session_id: str) -> None:
    try:
        count(session_id)
    except Exception:
        logger.exception("The rolls of session %s were not counted.", session_id)
    finally:
        connection.close()


def _rolls(record: records.FullRecord) -> Iterator[_Roll]:
    for step in record.replay:
        for event in step.public.events:
            with suppress(msgspec.ValidationError):
                yield msgspec.json.decode(event, type=_Roll)


def _gap(chi_squared: float, freedom: int) -> Gap:
    unusual, rare = THRESHOLDS[freedom]
    return "rare" if chi_squared > rare else "unusual" if chi_squared > unusual else "ordinary"
