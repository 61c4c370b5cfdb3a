"""Keeps a copy of the text that people type as moves, so that it can be reported like chat."""

from collections.abc import Iterable, Sequence

import msgspec
from django.db import transaction
from msgspec import Raw, Struct

from games.engine.legality import FORBIDDEN
from gameservers.models import GameSession, Seat, TypedText
from gameservers.sessions.state import SessionState
from gameservers.signals import typed_text_reported

# An external server's record may hold any amount. These keep the latest moves, and their start.
MAX_REPORTED_MOVES = 1000
MAX_REPORTED_LENGTH = 1000


class _Step(Struct, gc=False):
    seat: int | None
    typed_text: str = ""


def keep(states: Iterable[SessionState]) -> None:
    """Copy the text of each session's latest step. Call this as those steps are stored."""
    TypedText.objects.bulk_create(
        TypedText(session_id=state.terms.id, seq=step.seq, user_id=user_id, text=step.typed_text)
        for state in states
        if (step := state.step)
        and step.seat is not None
        and (user_id := state.terms.players[step.seat].user) is not None
    )


def keep_reported(session: GameSession, seats: Sequence[Seat], steps: Raw) -> None:
    """Copy the text from the steps of an external server's record. A repeat changes nothing."""
    users: dict[int | None, int] = {seat.index: seat.user_id for seat in seats if seat.user_id}
    typed = [
        (seq, users[step.seat], step.typed_text)
        for seq, step in enumerate(msgspec.json.decode(steps, type=list[_Step]), 1)
        if step.typed_text and step.seat in users
    ]
    rows = [
        TypedText(session=session, seq=seq, user_id=user_id, text=_printable(text))
        for seq, user_id, text in typed[-MAX_REPORTED_MOVES:]
    ]
    if rows:
        with transaction.atomic():
            TypedText.objects.bulk_create(rows, ignore_conflicts=True)
            typed_text_reported.send(GameSession, session=session)


def _printable(text: str) -> str:
    return FORBIDDEN.sub(" ", text[:MAX_REPORTED_LENGTH])
