"""Stores a result from an external server.

Facts that the lobby knows itself are never taken from it.
"""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import Raw

from accounts.refusal import Refusal
from games.engine import Outcome
from gameservers.models import GameServer, GameSession, Record, Status
from gameservers.registry import reported_records
from gameservers.registry.reported_records import ReportedRecord
from gameservers.sessions import records, replays, store, transitions, typed_text
from gameservers.sessions.records import EncodedRecord, PackedRecord


def take(
    server: GameServer,
    session_id: str,
    status: str,
    outcome: Outcome | None,
    reason: str = "",
    record: Raw | None = None,
) -> str:
    """Store how a session ended, unless the server or the lobby has already ended it.

    A record that cannot be read does not cost the players their result: it is left out, and a
    warning is returned in place of "".
    """
    session = server.sessions.filter(pk=session_id).first()
    seats = session.seat_list if session else []
    if session is None or any(seat.is_free for seat in seats):
        raise Refusal("not_found", _("The lobby has placed no such session on this server."), 404)
    _check_outcome(status, outcome, len(seats))
    if session.status == Status.FINISHED or Record.objects.filter(pk=session.id).exists():
        return ""
    told, warning = reported_records.read(record, len(seats)) if record else (None, "")
    if outcome:
        outcome = outcome.settled(session.teams, replays.forfeits_in(told.steps) if told else ())
    packed = _pack(session, status, outcome, told) if told else None
    if told:
        typed_text.keep_reported(session, seats, told.steps)
    ended = store.apply(
        session.id,
        partial(
            transitions.take_result, status=status, outcome=outcome, reason=reason, record=packed
        ),
    )
    if packed and ended.outcome is None:
        _keep_if_missing(packed)
    return warning


@transaction.atomic
def _keep_if_missing(record: PackedRecord) -> None:
    """Store a record that arrives after the lobby ended its session. It reveals the seed.

    It keeps the server's own status and outcome, which are what its steps can be checked against.
    """
    locked = GameSession.objects.select_for_update().filter(pk=record.session_id)
    if locked.exists() and not Record.objects.filter(pk=record.session_id).exists():
        records.save(record)


def _check_outcome(status: str, outcome: Outcome | None, seats: int) -> None:
    if (status == Status.FINISHED) != (outcome is not None):
        raise Refusal.invalid("outcome", _("A finished session has an outcome, and no other does."))
    if outcome and (
        len(outcome.ranks) != seats or min(outcome.ranks) != 1 or max(outcome.ranks) > seats
    ):
        raise Refusal.invalid("outcome", _("Give each seat a rank, and the best the rank 1."))


def _pack(
    session: GameSession, status: str, outcome: Outcome | None, told: ReportedRecord
) -> PackedRecord:
    record = EncodedRecord(
        id=session.id,
        game=session.game,
        version=told.version,
        options=session.options,
        turn_seconds=session.turn_seconds,
        bank_seconds=session.bank_seconds,
        seats=[],
        loadouts=told.loadouts,
        server_seed=told.server_seed,
        commitment=told.commitment,
        seeds=told.seeds,
        steps=told.steps,
        draws=told.draws,
        status=status,
        outcome=outcome,
        replay=told.replay,
    )
    return records.pack(record)
