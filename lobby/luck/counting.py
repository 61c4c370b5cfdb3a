"""Counts each player's rolls, once, when a session of dice ends."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, Any, Literal

import msgspec
from django.db import connection, transaction
from django.dispatch import receiver
from msgspec import Meta, Struct

from accounts.models import User
from games.dice.busts import bust_chance, is_bust
from games.dice.rules import Dice
from gameservers.models import GameSession
from gameservers.sessions import records
from gameservers.signals import session_ended
from lobby.luck.models import FACE_FIELDS, Luck

logger = logging.getLogger(__name__)

# Counting runs in its own thread, because other tables' moves wait for the commit that ends a
# session.
_counter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="luck")


class _Roll(Struct):
    kind: Literal["roll"]
    seat: int
    faces: Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(min_length=1, max_length=10)]


def counts_for_luck(session: GameSession) -> bool:
    return session.game == Dice.slug and (session.server is None or session.server.trusted)


@receiver(session_ended)
def count_later(session: GameSession, **kwargs: Any) -> None:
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
    """Yield the record's rolls, except those of a seat whose latest step was made by a stand-in.

    A turn's first roll happens in the previous seat's step. Judging it by who played it afterwards
    would keep all the busts, which nobody plays, and make the player look unlucky.
    """
    held: dict[int | None, bool] = {}
    for step, shown in zip([None, *record.steps], record.replay, strict=False):
        if step:
            held[step.seat] = step.stand_in
        for event in shown.public.events:
            try:
                roll = msgspec.json.decode(event, type=_Roll)
            except msgspec.ValidationError:
                continue
            if not held.get(roll.seat):
                yield roll
