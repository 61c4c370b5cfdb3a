"""A table's waiting room: creating the table, joining, changing seats, leaving, and adding bots.

Every change locks the session's row, so only one of several requests gets the last seat. A change
that may start the game locks its players first: see `locks`.
"""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import quick_queries
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession, Seat, Status
from gameservers.sessions import store, transitions
from gameservers.workers import bus
from lobby.site import notice
from lobby.tables import arranging, eligibility, game_requests, locks, placing, starting, terms
from lobby.tables.listing import get_session
from lobby.tables.models import Removal
from lobby.tables.signals import table_opened
from lobby.tables.starting import Bot, Human
from lobby.tables.terms import TableTerms


@transaction.atomic
def create_session(
    user: User,
    *,
    game: str,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    turn_seconds: int | None = None,
    bank_seconds: int | None = None,
    bots: Sequence[str] = (),
    public: bool = False,
    loadout: str | None = None,
    server: str | None = None,
    rated: bool = False,
) -> GameSession:
    """Create a session with the user in seat 0, and bots of the given levels in the last seats."""
    locks.lock_players([user.pk])
    notice.check_new_games_allowed()
    offer = terms.checked_game(game, placing.server_with_room(server, people=1))
    seats = offer.usual_seats if seats is None else seats
    game_server = placing.server_with_room(server, people=seats - len(bots))
    if rated:
        eligibility.check_member(user)
        eligibility.check_server(game_server)
        if bots:
            raise eligibility.no_bots("bots")
    if len(bots) >= terms.checked_seats(offer, seats):
        raise Refusal.invalid("bots", _("There are more bots than free seats."))
    options = terms.checked_options(offer, options)
    time_control = terms.checked_time_control(offer, turn_seconds, bank_seconds, game_server)
    eligibility.check_room_for(user, slow=time_control.is_slow)
    table = TableTerms(offer, options, time_control, public, rated, game_server)
    players = [
        Human(user, loadout),
        *[None] * (seats - 1 - len(bots)),
        *(Bot(terms.checked_level(level, "bots")) for level in bots),
    ]
    session = starting.create(table, players, user.pk)
    if None in players:
        table_opened.send(GameSession, session=session)
    return starting.start_if_full(session, host_id=user.pk)


def join(
    session_id: str, user: User, loadout: str | None = None, seed: str = "", seat: int | None = None
) -> GameSession:
    """Take the given seat, or else the first that is free.

    Someone who is seated already moves to the given seat, and nothing else changes for them.
    """
    with locks.locked_table(session_id, user) as session:
        if own := session.seat_of(user.pk):
            if seat is None or seat == own.index:
                return session
            chosen = arranging.free_seat_at(session, seat)
            return _reseat(_check_waiting(session, None), [own, chosen], [chosen, own])
        if Removal.bars(user.pk, session.id):
            raise Refusal("removed", _("The table's creator has removed you from it."), 403)
        _take_seat(session, Human(user, loadout, seed), seat)
        if not session.is_slow:
            game_requests.refuse_if_just_matched(user, session.created_at)
        return starting.start_if_full(session, host_id=session.creator_id)


@transaction.atomic
def change_loadout(session_id: str, user: User, loadout: str | None = None) -> GameSession:
    """Change the player's loadout, such as their deck, before the game starts."""
    session = waiting_room(session_id)
    seat = _own_seat(session, user)
    seat.loadout = terms.checked_loadout(terms.game_of(session), loadout)
    seat.save(update_fields=["loadout"])
    return session


@transaction.atomic
def change_seed(session_id: str, user: User, seed: str) -> GameSession:
    """Set the player's seed in a slow session that has not begun. It replaces any earlier one."""
    session = waiting_room(session_id)
    seat = _own_seat(session, user)
    if not session.begins_when_full:
        raise Refusal("has_ready_check", _("At this table, send your seed when you get ready."))
    seat.seed = seed
    seat.save(update_fields=["seed"])
    return session


@transaction.atomic
def leave(session_id: str, user: User) -> GameSession:
    """Give up a seat in the waiting room. When its creator leaves, the session is cancelled."""
    session = waiting_room(session_id)
    if session.creator_id == user.pk:
        return cancel(session_id, user)
    if seat := session.seat_of(user.pk):
        _vacate(seat)
    return starting.start_if_full(session)


def add_bot(session_id: str, user: User, level: str, seat: int | None = None) -> GameSession:
    """Put a bot in the given seat, or else in the last that is free."""
    with locks.locked_table(session_id, user) as session:
        _check_waiting(session, creator=user)
        if session.rated:
            raise eligibility.no_bots("level")
        game = terms.game_of(session)
        eligibility.check_has_bots(game, "level")
        chosen = _free_seats(session)[-1] if seat is None else arranging.free_seat_at(session, seat)
        notice.check_new_games_allowed()
        bot = Bot(terms.checked_level(level))
        starting.fill_seat(chosen, bot, game, session.seat_list)
        chosen.save()
        return starting.start_if_full(session, host_id=user.pk)


@transaction.atomic
def swap(session_id: str, user: User, seats: Sequence[int]) -> GameSession:
    """Exchange two seats' players, as the table's creator. Either seat may be free."""
    session = waiting_room(session_id, creator=user)
    pair = [arranging.seat_at(session, index, "seats") for index in seats]
    if len(set(seats)) != 2:
        raise Refusal.invalid("seats", _("Choose two different seats."))
    return _reseat(session, pair, pair[::-1])


@transaction.atomic
def shuffle(session_id: str, user: User) -> GameSession:
    """Draw every seat at random, as the table's creator.

    The free seats are drawn too, so those who come later also get a random partner.
    """
    session = waiting_room(session_id, creator=user)
    seats = session.seat_list
    return _reseat(session, seats, secrets.SystemRandom().sample(seats, len(seats)))


@transaction.atomic
def remove(session_id: str, user: User, seat: int, name: str | None = None) -> GameSession:
    """Remove a player, as the table's creator. A removed person cannot sit down again.

    If `name` is given and someone else now has the seat, the request is refused.
    """
    session = waiting_room(session_id, creator=user)
    chosen = next((each for each in session.seat_list if each.index == seat), None)
    if chosen is None or chosen.user_id == user.pk:
        raise Refusal.invalid("seat", _("Choose another player's seat."))
    if name not in (None, chosen.name):
        raise Refusal("seat_changed", _("That player has already left."))
    if removed := User.objects.filter(pk=chosen.user_id or 0).first():
        Removal.objects.create(session=session, user=removed)
    _vacate(chosen)
    return starting.start_if_full(session)


def start_now(session_id: str, user: User) -> GameSession:
    """Start with those who are seated, dropping the free seats. Partners stay partners."""
    with locks.locked_table(session_id, user) as session:
        _check_waiting(session, creator=user)
        notice.check_new_games_allowed()
        game, seats = terms.game_of(session), session.seat_list
        taken = [seat for seat in seats if not seat.is_free]
        if len(taken) < max(game.min_seats, 2 if session.rated else 1):
            message = _("There are not enough players yet. Invite someone or add a bot.")
            if session.rated:
                message = _("There are not enough players yet. Invite someone.")
            raise Refusal("too_few", message)
        if session.rated:
            eligibility.check_opponents(game, len(taken), session.options)
        teams, kept = game.teams(len(taken), session.options), seats[: len(taken)]
        if (order := arranging.order_for_smaller_table(taken, teams)) is None:
            raise Refusal("uneven_teams", _("The teams are uneven. Move someone first."))
        arranging.reseat(kept, order)
        starting.assign_teams(kept, teams)
        Seat.objects.bulk_update(kept, ["team"])
        session.seats.filter(index__gte=len(kept)).delete()
        return starting.start_if_full(get_session(session_id), host_id=user.pk)


@transaction.atomic
def cancel(session_id: str, user: User) -> GameSession:
    waiting_room(session_id, creator=user)
    store.apply(session_id, partial(transitions.end, reason="cancelled"))
    return get_session(session_id)


def waiting_room(session_id: str, creator: User | None = None) -> GameSession:
    """Lock and return an open session. Given `creator`, refuse unless it is that user's."""
    return _check_waiting(get_session(session_id, for_update=True), creator)


def _check_waiting(session: GameSession, creator: User | None) -> GameSession:
    if creator is not None and session.creator_id != creator.pk:
        raise Refusal("not_creator", _("Only the table's creator can do that."), 403)
    if session.status != Status.OPEN:
        raise Refusal("not_open", _("This table is no longer waiting for players."))
    return session


def _own_seat(session: GameSession, user: User) -> Seat:
    if seat := session.seat_of(user.pk):
        return seat
    raise Refusal("not_seated", _("You have no seat at this table."), 403)


def _free_seats(session: GameSession) -> list[Seat]:
    free = [seat for seat in session.seat_list if seat.is_free]
    if not free:
        raise Refusal("full", _("Every seat is taken, but you can watch."))
    if session.has_ended:
        raise Refusal("ended", _("This table has closed."))
    return free


def _reseat(session: GameSession, seats: Sequence[Seat], sources: Sequence[Seat]) -> GameSession:
    arranging.reseat(seats, sources)
    return starting.start_if_full(session)


def _take_seat(session: GameSession, player: Human, index: int | None) -> None:
    seat = None if index is None else arranging.free_seat_at(session, index)
    first_free = _free_seats(session)[0]
    seat = seat or first_free
    notice.check_new_games_allowed()
    seats = session.seat_list
    seated_ids = [other.user_id for other in seats]
    eligibility.check_newcomer(player.user, seated_ids, rated=session.rated, slow=session.is_slow)
    placing.server_with_room(session.server_id, people=1)
    starting.fill_seat(seat, player, terms.game_of(session), seats)
    filled = {
        name: getattr(seat, name) for name in ("user_id", "name", "bot_account", "loadout", "seed")
    }
    quick_queries.update(Seat, "id = %s", seat.pk, **filled)


def _vacate(seat: Seat) -> None:
    bus.session_changed(seat.session_id, [seat.user_id])
    seat.user_id, seat.name, seat.bot, seat.loadout = None, "", "", ""
    seat.bot_account, seat.seed = False, ""
    seat.save()
