"""The sessions on a host: made from their first ticket, and ended when the lobby says so."""

import hashlib
import re
from collections.abc import Collection
from functools import partial
from typing import Annotated, Any

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.credentials import Credential
from accounts.refusal import Refusal
from games.engine import BOT_LEVELS, get_game
from games.engine.game import AnyGame
from games.engine.sides import has_bots, teams_of
from gameservers.live.admission import Identity
from gameservers.loadouts import playable_loadout
from gameservers.models import GameSession, Seat, Status
from gameservers.registry.tickets import ANONYMOUS, BadTicket
from gameservers.remote.models import Entrant
from gameservers.remote.offered_games import OfferedGames
from gameservers.sessions import store, transitions

GAME_LOST = "game_lost"


class TicketSeat(Struct):
    user: int | str | None = None
    name: str | None = None
    bot: str | None = None


class TicketTerms(Struct):
    id: str
    game: str
    seats: list[TicketSeat]
    options: dict[str, Any] | None = None
    turn_seconds: Annotated[int, Meta(ge=1, lt=2**31)] | None = None
    rated: bool = False


class Ticket(Struct):
    """The claims that a host reads.

    This is laxer than `Claims`, because other lobbies use other ids.
    """

    session: TicketTerms
    sub: str = ""
    seat: int | None = None
    loadout: str | None = None
    sid: Annotated[str, Meta(pattern=r"\A[!-~]{1,64}\Z")] | None = None
    reported: bool = False


def user_number(user: int | str) -> int:
    """A lobby's id for a user, as the number that a seat stores."""
    if re.fullmatch(r"0|[1-9][0-9]{0,17}", text := str(user)):
        return int(text)
    return -int.from_bytes(hashlib.sha256(text.encode()).digest()[:6]) - 1


@transaction.atomic
def enter(ticket: Ticket, offered: OfferedGames) -> Identity:
    """Create the session if it is new, and settle a player's loadout if it is their first ticket.

    A host's database is SQLite, whose transactions take turns, so first tickets cannot race.
    """
    user_id = user_number(ticket.sub)
    is_nobody = ticket.seat is None and ticket.sub in ("", ANONYMOUS)
    identity = Identity(ticket.session.id, ticket.seat, None if is_nobody else user_id, ticket.sid)
    if session := GameSession.objects.filter(pk=identity.session_id).first():
        _update_names(session, ticket.session.seats)
    else:
        session = _create(ticket.session, offered)
        if ticket.reported:
            # This server had the session once. Beginning it again would undo the players' moves.
            store.apply(session.id, partial(transitions.end, status="expired", reason=GAME_LOST))
            return identity
    if ticket.seat is None:
        return identity
    seat = session.seat_of(user_id)
    if seat is None or seat.index != ticket.seat:
        raise BadTicket()
    is_first = Entrant.objects.get_or_create(session=session, user_id=user_id)[1]
    if is_first and not session.has_ended:
        seat.loadout = _loadout(get_game(session.game), ticket.loadout)
        if seat.loadout:
            seat.save(update_fields=["loadout"])
            # A new revision, so that play cannot begin from a cached state without this loadout.
            # It cannot begin earlier either: only a player who has shown a ticket can get ready.
            store.apply(session.id, transitions.bump_revision)
    return identity


def is_banned(identity: Identity) -> bool:
    entrants = Entrant.objects.filter(session=identity.session_id, banned=True)
    return identity.user_id is not None and entrants.filter(user_id=identity.user_id).exists()


def unsettled() -> list[str]:
    """Return the sessions for a heartbeat: those that run, and those with an unsent result."""
    waiting = Q(report__isnull=False, report__settled_at=None)
    sessions = GameSession.objects.filter(Q(status=Status.PLAYING) | waiting)
    return list(sessions.values_list("pk", flat=True))


def ban(user_ids: Collection[int]) -> None:
    """Forfeit these users' seats for good. If a ban is lifted, they can play in new sessions."""
    seats = Seat.objects.filter(user_id__in=user_ids)
    for session_id, index, user_id in seats.values_list("session", "index", "user_id"):
        if user_id is not None and not is_banned(Identity(session_id, index, user_id)):
            with transaction.atomic():
                Entrant.objects.update_or_create(
                    session_id=session_id, user_id=user_id, defaults={"banned": True}
                )
                store.apply(session_id, partial(transitions.forfeit, seat=index, reason="banned"))


def store_revoked(credential_ids: Collection[str]) -> None:
    """The lobby lists a credential for as long as it matters, so its list replaces the last."""
    if set(credential_ids) != set(Credential.objects.values_list("pk", flat=True)):
        now = timezone.now()
        with transaction.atomic():
            Credential.objects.all().delete()
            Credential.objects.bulk_create(
                Credential(id=each, user_id=0, revoked_at=now) for each in set(credential_ids)
            )


def end(session_ids: Collection[str]) -> None:
    running = GameSession.objects.filter(pk__in=session_ids, status=Status.PLAYING)
    for session_id in running.values_list("pk", flat=True):
        store.apply(session_id, partial(transitions.end, reason="cancelled"))


def _update_names(session: GameSession, told: list[TicketSeat]) -> None:
    """A player may have been renamed since the session's first ticket."""
    for seat, latest in zip(session.seat_list, told, strict=False):
        if latest.name and latest.name != seat.name:
            session.seats.filter(pk=seat.pk).update(name=latest.name)
            store.apply(session.id, transitions.bump_revision)


def _create(terms: TicketTerms, offered: OfferedGames) -> GameSession:
    if terms.game not in offered:
        raise BadTicket(_("This server does not offer that game."))
    game = get_game(terms.game)
    session = GameSession.objects.create(
        id=terms.id,
        game=game.slug,
        options=_options(game, terms.options or {}, offered[game.slug].options),
        turn_seconds=terms.turn_seconds or game.turn_seconds,
        rated=terms.rated,
    )
    seats = [_seat(session, index, seat) for index, seat in enumerate(terms.seats)]
    users = [seat.user_id for seat in seats if not seat.bot]
    if not (game.min_seats <= len(seats) <= game.max_seats and 0 < len(set(users)) == len(users)):
        raise _bad_seats()
    for seat, team in zip(seats, teams_of(game, len(seats), session.options) or (), strict=False):
        seat.team = team
    Seat.objects.bulk_create(seats)
    store.apply(session.id, transitions.open_ready_check)
    return session


def _options(game: AnyGame, wanted: dict[str, Any], fixed: dict[str, Any]) -> dict[str, Any]:
    refusal = BadTicket(_("This server does not offer those options."))
    try:
        typed = msgspec.convert({**fixed, **wanted}, game.options_type)
    except msgspec.ValidationError:
        raise refusal from None
    options: dict[str, Any] = msgspec.to_builtins(typed)
    if any(options[name] != value for name, value in fixed.items()):
        raise refusal
    return options


def _seat(session: GameSession, index: int, told: TicketSeat) -> Seat:
    seat = Seat(session=session, index=index, name=told.name or "")
    if told.bot in BOT_LEVELS and has_bots(get_game(session.game)):
        seat.bot, seat.loadout = str(told.bot), _loadout(get_game(session.game), None)
    elif told.bot is None and told.user is not None:
        seat.user_id = user_number(told.user)
    else:
        raise _bad_seats()
    return seat


def _bad_seats() -> Refusal:
    return BadTicket(_("This server cannot seat those players."))


def _loadout(game: AnyGame, brought: str | None) -> str:
    try:
        return playable_loadout(game, brought)
    except Refusal as refusal:
        raise BadTicket(refusal.message) from None
