"""Creating a session, and its waiting room.

Each change locks the session's row, so of many who want the last seat, one gets it. One that may
begin the game first locks its players, whose other wishes to play it then ends: see `wishes`.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession, Seat, Status
from gameservers.sessions import store, transitions
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.models import Removal
from lobby.site import notice
from lobby.tables import eligibility, game_requests, placing, terms
from lobby.tables.listing import get_session

# A dot is in no person's name, so nobody can pass for a bot.
BOT_NAMES = ("Ada", "Basil", "Cleo", "Dot", "Ezra", "Fern", "Gus", "Hazel")
SESSIONS_PER_USER = 30


@transaction.atomic
def create_session(
    user: User,
    *,
    game: str,
    seats: int = 2,
    options: Mapping[str, Any] | None = None,
    turn_seconds: int | None = None,
    bots: Sequence[str] = (),
    public: bool = False,
    loadout: str | None = None,
    server: str | None = None,
    rated: bool = False,
) -> GameSession:
    """Create a session with the user in seat 0, and bots of the given levels in the last seats."""
    game_requests.lock_players([user.pk])
    notice.check_new_games_allowed()
    check_room_for(user)
    host = placing.server_with_room(server, people=seats - len(bots))
    offer = terms.checked_game(game, host)
    if rated:
        eligibility.check_member(user)
        eligibility.check_server(host)
        if seats < 2:
            raise Refusal.invalid("seats", _("A rated game needs an opponent."))
        if bots:
            raise eligibility.no_bots("bots")
    if len(bots) >= terms.checked_seats(offer, seats):
        raise Refusal.invalid("bots", _("There are more bots than free seats."))
    session = GameSession.objects.create(
        game=game,
        options=terms.checked_options(offer, options),
        turn_seconds=terms.checked_turn_seconds(offer, turn_seconds),
        public=public,
        rated=rated,
        creator_id=user.pk,
        server=host,
        listing=msgspec.to_builtins(offer.listing),
    )
    places = [Seat(session=session, index=index) for index in range(seats)]
    _seat_user(places[0], user, terms.checked_loadout(offer, loadout))
    for place, level in zip(places[seats - len(bots) :], bots, strict=True):
        _seat_bot(place, terms.checked_level(level, "bots"), places)
    Seat.objects.bulk_create(places)
    return _seats_changed(session, host_id=user.pk)


@transaction.atomic
def seat_pair(
    players: Sequence[tuple[User, str | None]], *, game: str, public: bool, rated: bool = False
) -> GameSession:
    """Begin a game for two users, in this order and with these loadouts. The caller locks both.

    It is created and filled in one transaction, so its seat is never offered to anyone else.
    """
    (first, first_loadout), (second, second_loadout) = players
    session = create_session(first, game=game, public=public, rated=rated, loadout=first_loadout)
    _take_seat(session, second, second_loadout)
    return _seats_changed(session)


@transaction.atomic
def reseat(ended: GameSession) -> GameSession:
    """Create a session on the same terms, with everyone moved up a seat so that another starts.

    The caller locks the players.
    """
    notice.check_new_games_allowed()
    places = list(Seat.objects.filter(session=ended))
    host = placing.server_with_room(ended.server_id, people=sum(not seat.bot for seat in places))
    offer = terms.checked_game(ended.game, host)
    if ended.rated:
        eligibility.check_server(host)
    session = GameSession.objects.create(
        game=ended.game,
        options=terms.checked_options(offer, ended.options),
        turn_seconds=ended.turn_seconds,
        public=ended.public,
        rated=ended.rated,
        creator_id=ended.creator_id,
        server=host,
        listing=msgspec.to_builtins(offer.listing),
    )
    for place in places:
        place.pk, place.session, place.index = None, session, (place.index - 1) % len(places)
        if place.bot:
            _deal_starter(place)
    Seat.objects.bulk_create(places)
    return _seats_changed(session)


def join(session_id: str, user: User, loadout: str | None = None) -> GameSession:
    """Take the first free seat. For someone who has a seat already, nothing changes."""
    with game_requests.locked_table(session_id, user) as session:
        if session.seat_of(user.pk):
            return session
        if Removal.objects.filter(session=session, user=user).exists():
            raise Refusal("removed", _("The table's creator has removed you from it."), 403)
        _take_seat(session, user, loadout)
        game_requests.refuse_if_just_matched(user, session.created_at)
        return _seats_changed(session, host_id=session.creator_id)


@transaction.atomic
def change_loadout(session_id: str, user: User, loadout: str | None = None) -> GameSession:
    """Bring something else, while the session is still waiting for players."""
    session = _waiting_room(session_id)
    place = session.seat_of(user.pk)
    if place is None:
        raise Refusal("not_seated", _("You have no seat at this table."), 403)
    place.loadout = terms.checked_loadout(terms.game_of(session), loadout)
    place.save(update_fields=["loadout"])
    return session


@transaction.atomic
def leave(session_id: str, user: User) -> GameSession:
    """Give up a seat in the waiting room. When its creator leaves, the session is cancelled."""
    session = _waiting_room(session_id)
    if session.creator_id == user.pk:
        return cancel(session_id, user)
    if place := session.seat_of(user.pk):
        _vacate(place)
    return _seats_changed(session)


def add_bot(session_id: str, user: User, level: str) -> GameSession:
    """Put a bot in the last free seat."""
    with game_requests.locked_table(session_id, user) as session:
        _check_waiting(session, creator=user)
        if session.rated:
            raise eligibility.no_bots("level")
        place = _free_seats(session)[-1]
        notice.check_new_games_allowed()
        _seat_bot(place, terms.checked_level(level), list(session.seats.all()))
        place.save()
        return _seats_changed(session, host_id=user.pk)


@transaction.atomic
def remove(session_id: str, user: User, seat: int, name: str | None = None) -> GameSession:
    """Free a seat, if it is still `name`'s. A person who is removed cannot sit down again."""
    session = _waiting_room(session_id, creator=user)
    place = next((place for place in session.seats.all() if place.index == seat), None)
    if place is None or place.user_id == user.pk:
        raise Refusal.invalid("seat", _("Choose another player's seat."))
    if name not in (None, place.name):
        raise Refusal("seat_changed", _("That player has already left."))
    if removed := User.objects.filter(pk=place.user_id or 0).first():
        Removal.objects.create(session=session, user=removed)
    _vacate(place)
    return _seats_changed(session)


def start_now(session_id: str, user: User) -> GameSession:
    """Start with those who are seated, dropping the free seats."""
    with game_requests.locked_table(session_id, user) as session:
        _check_waiting(session, creator=user)
        notice.check_new_games_allowed()
        taken = [place for place in session.seats.all() if not place.is_free]
        if len(taken) < max(terms.game_of(session).min_seats, 2 if session.rated else 1):
            message = _("There are not enough players yet. Invite someone or add a bot.")
            if session.rated:
                message = _("There are not enough players yet. Invite someone.")
            raise Refusal("too_few", message)
        session.seats.exclude(pk__in=[place.pk for place in taken]).delete()
        for index, place in enumerate(taken):
            place.index = index
            place.save()
        return _seats_changed(session, host_id=user.pk)


@transaction.atomic
def cancel(session_id: str, user: User) -> GameSession:
    _waiting_room(session_id, creator=user)
    store.apply(session_id, partial(transitions.end, reason="cancelled"))
    return get_session(session_id)


def _waiting_room(session_id: str, creator: User | None = None) -> GameSession:
    return _check_waiting(get_session(session_id, for_update=True), creator)


def _check_waiting(session: GameSession, creator: User | None) -> GameSession:
    if creator is not None and session.creator_id != creator.pk:
        raise Refusal("not_creator", _("Only the table's creator can do that."), 403)
    if session.status != Status.OPEN:
        raise Refusal("not_open", _("This table is no longer waiting for players."))
    return session


def check_room_for(user: User) -> None:
    seated = Seat.objects.filter(user_id=user.pk, session__ended_at=None)
    if settings.PARLOUR_RATE_LIMITS and seated.count() >= SESSIONS_PER_USER:
        message = _("You are at %(count)d tables already. Finish or leave one first.")
        raise Refusal("too_many_sessions", message % {"count": SESSIONS_PER_USER}, 429)


def _check_no_block(session: GameSession, user: User) -> None:
    pairs = blocking.pairs_among([user.pk, *(place.user_id for place in session.seats.all())])
    if any(blocker == user.pk for blocker, _blocked in pairs):
        raise Refusal("blocked", _("You have blocked a player at this table."), 403)
    if any(blocked == user.pk for _blocker, blocked in pairs):
        raise Refusal("cannot_join", _("You cannot join this table. Try another one."), 403)


def _free_seats(session: GameSession) -> list[Seat]:
    free = [place for place in session.seats.all() if place.is_free]
    if not free:
        raise Refusal("full", _("Every seat is taken, but you can watch."))
    if session.has_ended:
        raise Refusal("ended", _("This table has closed."))
    return free


def _take_seat(session: GameSession, user: User, loadout: str | None) -> None:
    place = _free_seats(session)[0]
    notice.check_new_games_allowed()
    if session.rated:
        eligibility.check_member(user)
    _check_no_block(session, user)
    check_room_for(user)
    placing.server_with_room(session.server_id, people=1)
    _seat_user(place, user, terms.checked_loadout(terms.game_of(session), loadout))
    place.save()


def _seat_user(place: Seat, user: User, loadout: str) -> None:
    place.user_id, place.name, place.loadout = user.pk, user.name, loadout
    place.bot_account = user.is_bot


def _seat_bot(place: Seat, level: str, places: Sequence[Seat]) -> None:
    taken = {other.name for other in places}
    names = (f"{name}.bot" for name in BOT_NAMES)
    place.bot = level
    _deal_starter(place)
    place.name = next((name for name in names if name not in taken), f"{place.index + 1}.bot")


def _deal_starter(place: Seat) -> None:
    place.loadout = terms.checked_loadout(terms.game_of(place.session), None)


def _vacate(place: Seat) -> None:
    bus.session_changed(place.session_id, [place.user_id])
    place.user_id, place.name, place.bot, place.loadout = None, "", "", ""
    place.bot_account = False
    place.save()


def _seats_changed(session: GameSession, host_id: int | None = None) -> GameSession:
    """Begin the game if no seat is free. `host_id` is the user who opened this table."""
    session = get_session(session.id)
    places = session.seats.all()
    if any(place.is_free for place in places):
        bus.session_changed(session.id, (place.user_id for place in places))
        return session
    store.apply(session.id, transitions.open_ready_check)
    game_requests.fulfil(session, host_id)
    return get_session(session.id)
