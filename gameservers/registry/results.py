"""Takes a result from an external server, believing only what the lobby cannot know itself."""

from functools import partial
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from games.engine import Draw, Outcome
from gameservers.live import store, transitions
from gameservers.models import GameServer, GameSession, Status
from gameservers.records import FullRecord, Player, RecordedStep, ReplayStep
from gameservers.refusal import Refusal

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{0,64}\Z")]
HexBytes = Annotated[str, Meta(pattern=r"\A([0-9a-fA-F]{2}){0,32}\Z")]


class ReportedRecord(Struct):
    version: int = 1
    server_seed: HexBytes = ""
    commitment: Hex = ""
    seeds: list[Hex] = []
    loadouts: list[str | None] | None = None
    steps: list[RecordedStep] = []
    draws: list[Draw] = []
    replay: list[ReplayStep] = []


def take(
    server: GameServer,
    session_id: str,
    status: str,
    outcome: Outcome | None,
    reason: str = "",
    record: Any = None,
) -> None:
    """Store how a session ended. A repeat, or a word after the lobby's own, changes nothing."""
    session = server.sessions.filter(pk=session_id).first()
    if session is None or session.status == Status.OPEN:
        raise Refusal("not_found", _("The lobby has placed no such session on this server."), 404)
    players = [Player(seat.user_id, seat.name, seat.bot or None) for seat in session.seats.all()]
    _check_outcome(status, outcome, len(players))
    full = None if record is None else _full_record(session, players, status, outcome, record)
    store.apply(
        session.id,
        partial(
            transitions.take_result, status=status, outcome=outcome, reason=reason, record=full
        ),
    )


def _check_outcome(status: str, outcome: Outcome | None, seats: int) -> None:
    if (status == Status.FINISHED) != (outcome is not None):
        raise Refusal.invalid("outcome", _("A finished session has an outcome, and no other does."))
    if outcome and (
        len(outcome.ranks) != seats or min(outcome.ranks) != 1 or max(outcome.ranks) > seats
    ):
        raise Refusal.invalid("outcome", _("Give each seat a rank, and the best the rank 1."))


def _full_record(
    session: GameSession, players: list[Player], status: str, outcome: Outcome | None, sent: Any
) -> FullRecord:
    try:
        told = msgspec.json.decode(msgspec.json.encode(sent), type=ReportedRecord)
    except (msgspec.MsgspecError, UnicodeError, RecursionError, OverflowError) as error:
        raise Refusal.invalid("record", str(error)[:200]) from None
    if told.replay and len(told.replay) != len(told.steps) + 1:
        raise Refusal.invalid("record", _("A replay has the start, and then each of the steps."))
    return FullRecord(
        id=session.id,
        game=session.game,
        version=told.version,
        options=session.options,
        turn_seconds=session.turn_seconds,
        seats=players,
        loadouts=told.loadouts or [None] * len(players),
        server_seed=told.server_seed,
        commitment=told.commitment,
        seeds=told.seeds,
        steps=told.steps,
        draws=told.draws,
        status=status,
        outcome=outcome,
        replay=told.replay,
    )
