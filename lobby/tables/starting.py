"""Creates sessions and starts them.

`start_session` is for features that already know who plays whom, such as quick match. `seating` is
for a table that fills up over time, and builds on the other functions here.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from django.db import transaction

from accounts import quick_queries
from accounts.models import User
from games.engine.sides import TeamsBySeat
from gameservers.models import GameSession, Seat
from gameservers.offers import Offer
from gameservers.sessions import store, transitions
from gameservers.workers import bus
from lobby.site import notice
from lobby.tables import eligibility, game_requests
from lobby.tables.listing import get_session
from lobby.tables.terms import TableTerms, checked_loadout, checked_seats

# These get the suffix ".bot". No person's name can have a dot, so nobody can pass for a bot.
BOT_NAMES = ("Ada", "Basil", "Cleo", "Dot", "Ezra", "Fern", "Gus", "Hazel")


class Human(NamedTuple):
    user: User
    loadout: str | None = None
    seed: str = ""
    """Only a session that begins without a ready check uses it."""


class Bot(NamedTuple):
    level: str
    name: str = ""
    """By default, the first of `BOT_NAMES` that is free at the table."""


@transaction.atomic
def start_session(
    terms: TableTerms, players: Sequence[Human | Bot], *, creator_id: int | None
) -> GameSession:
    """Start a session with these players, seated in this order.

    No seat is ever free, so nobody else can take one. The caller has locked the users with
    `locks.lock_players`, and has decided that they may play, usually by `eligibility.check_group`.
    """
    notice.check_new_games_allowed()
    checked_seats(terms.offer, len(players))
    return start_if_full(create(terms, players, creator_id))


def create(
    terms: TableTerms, players: Sequence[Human | Bot | None], creator_id: int | None
) -> GameSession:
    """Store an open session and its seats. None stands for a free seat."""
    if terms.rated:
        eligibility.check_own_ratings(terms.offer)
        eligibility.check_opponents(terms.offer, len(players), terms.options)
    session = GameSession(
        game=terms.offer.slug,
        options=terms.options,
        **terms.time_control.as_fields(),
        public=terms.public,
        rated=terms.rated,
        creator_id=creator_id,
        tournament_id=terms.tournament_id,
        server=terms.server,
        listing=msgspec.to_builtins(terms.offer.listing),
    )
    seats = [Seat(session=session, index=index) for index in range(len(players))]
    assign_teams(seats, terms.offer.teams(len(seats), terms.options))
    for seat, player in zip(seats, players, strict=True):
        if player is not None:
            fill_seat(seat, player, terms.offer, seats)
    for row in (session, *seats):
        quick_queries.insert(row)
    session.hold(seats)
    return session


def assign_teams(seats: Sequence[Seat], teams: TeamsBySeat) -> None:
    """Set each seat's team, without saving it."""
    for seat in seats:
        seat.team = teams[seat.index] if teams else None


def fill_seat(seat: Seat, player: Human | Bot, offer: Offer, seats: Sequence[Seat]) -> None:
    """Put a player into one of a table's seats, without saving it."""
    if isinstance(player, Human):
        user = player.user
        seat.user_id, seat.name, seat.bot_account = user.pk, user.name, user.is_bot
        seat.loadout = checked_loadout(offer, player.loadout)
        seat.seed = player.seed
        return
    eligibility.check_has_bots(offer, "bots")
    taken = {other.name for other in seats}
    free_names = (f"{name}.bot" for name in BOT_NAMES if f"{name}.bot" not in taken)
    seat.name = player.name or next(free_names, f"{seat.index + 1}.bot")
    seat.bot, seat.loadout = player.level, checked_loadout(offer, None)


def start_if_full(session: GameSession, host_id: int | None = None) -> GameSession:
    """Call this after any change of seats, with a session whose held seats are current.

    `host_id` is the user who opened the table, if it had a waiting room.
    """
    seats = session.seat_list
    if any(seat.is_free for seat in seats):
        bus.session_changed(session.id, (seat.user_id for seat in seats))
        return session
    # Among bots alone there is nobody to wait for.
    if session.begins_when_full or all(seat.bot for seat in seats):
        seeds = {seat.index: seat.seed for seat in seats if seat.user_id}
        store.apply(session.id, partial(transitions.close_seating, seeds=seeds))
        store.apply(session.id, transitions.begin)
        return get_session(session.id)
    store.open_ready_check(session)
    # A tournament does this for several tables at once.
    if not (session.is_slow or session.tournament_id):
        game_requests.cancel_others([session], host_id)
    return session
