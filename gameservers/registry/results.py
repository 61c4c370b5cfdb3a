"""Takes a result from an external server, believing only what the lobby cannot know itself."""

from functools import partial
from typing import Annotated

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct

from games.engine import Draw, Outcome
from gameservers import records
from gameservers.live import store, transitions
from gameservers.models import GameServer, GameSession, Record, Seat, Status
from gameservers.records import FullRecord, Player, RecordedStep, ReplayStep
from gameservers.refusal import Refusal

Hex = Annotated[str, Meta(pattern=r"\A[0-9a-fA-F]{0,64}\Z")]
HexBytes = Annotated[str, Meta(pattern=r"\A([0-9a-fA-F]{2}){0,32}\Z")]


class ReportedRecord(Struct):
    """Each list may be null, which is how some languages write an empty one."""

    version: int = 1
    server_seed: HexBytes = ""
    commitment: Hex = ""
    seeds: list[Hex] | None = None
    loadouts: list[str | None] | None = None
    steps: list[RecordedStep] | None = None
    draws: list[Draw] | None = None
    replay: Raw = Raw(b"null")


_decode_record = msgspec.json.Decoder(ReportedRecord | None).decode
_decode_replay = msgspec.json.Decoder(list[ReplayStep] | None).decode


def take(
    server: GameServer,
    session_id: str,
    status: str,
    outcome: Outcome | None,
    reason: str = "",
    record: Raw | None = None,
) -> str:
    """Store how a session ended. Only the first word on its result counts, the lobby's included.

    A record that cannot be read does not cost the players their result: it is left out, and a
    warning is returned in place of "".
    """
    session = server.sessions.filter(pk=session_id).first()
    seats = list(session.seats.all()) if session else []
    if session is None or any(seat.is_free for seat in seats):
        raise Refusal("not_found", _("The lobby has placed no such session on this server."), 404)
    players = [Player.of(seat) for seat in seats]
    _check_outcome(status, outcome, len(players))
    if session.status == Status.FINISHED:
        return ""
    told, replay, warning = _read(record)
    full = _full_record(session, players, status, outcome, told, replay) if told else None
    ended = store.apply(
        session.id,
        partial(
            transitions.take_result, status=status, outcome=outcome, reason=reason, record=full
        ),
    )
    if full and ended.outcome is None:
        _keep_if_missing(full)
    return warning


@transaction.atomic
def _keep_if_missing(record: FullRecord) -> None:
    """Where the lobby ended a session first, only this late record can reveal the seed.

    It keeps the server's own status and outcome, which are what its steps can be checked against.
    """
    locked = GameSession.objects.select_for_update().filter(pk=record.id)
    if locked.exists() and not Record.objects.filter(pk=record.id).exists():
        # Locked too, so that a player who is deleting their account is not named again.
        seats = Seat.objects.select_for_update().filter(session=record.id)
        records.save(msgspec.structs.replace(record, seats=[Player.of(seat) for seat in seats]))


def _check_outcome(status: str, outcome: Outcome | None, seats: int) -> None:
    if (status == Status.FINISHED) != (outcome is not None):
        raise Refusal.invalid("outcome", _("A finished session has an outcome, and no other does."))
    if outcome and (
        len(outcome.ranks) != seats or min(outcome.ranks) != 1 or max(outcome.ranks) > seats
    ):
        raise Refusal.invalid("outcome", _("Give each seat a rank, and the best the rank 1."))


def _read(sent: Raw | None) -> tuple[ReportedRecord | None, list[ReplayStep], str]:
    """As much of a record and its replay as makes sense, and what is wrong with the rest."""
    told: ReportedRecord | None = None
    try:
        # Raw parts are passed on unread, so their encoding is checked here.
        told = _decode_record(bytes(sent).decode() if sent else "null")
        replay = _decode_replay(told.replay) if told else None
    except (msgspec.MsgspecError, UnicodeError, RecursionError, OverflowError) as error:
        if told is None:
            warning = _("The result was stored without its record: %(problem)s")
        else:
            warning = _("The result was stored without its replay: %(problem)s")
        return told, [], warning % {"problem": str(error)[:200]}
    if told and replay and len(replay) != len(told.steps or ()) + 1:
        return told, [], _("The replay was left out: it needs the start, and then each step.")
    return told, replay or [], ""


def _full_record(
    session: GameSession,
    players: list[Player],
    status: str,
    outcome: Outcome | None,
    told: ReportedRecord,
    replay: list[ReplayStep],
) -> FullRecord:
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
        seeds=told.seeds or [],
        steps=told.steps or [],
        draws=told.draws or [],
        status=status,
        outcome=outcome,
        replay=replay,
    )
