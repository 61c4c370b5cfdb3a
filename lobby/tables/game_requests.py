"""Makes sure that a player who asked for a game in several ways gets only one.

A game request is anything through which someone else can start a game for a player: a search, a
challenge that they sent, a rematch offer, a place in the classic queue, or a public table at which
they wait alone. Each feature stores its own kind, and cancels it on the signal `game_starting`.

All of this is about live games. People play many slow games at once, so a slow game cancels no
request, and no request for one is cancelled.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import quick_queries
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import MAX_LIVE_TURN_SECONDS, GameSession
from gameservers.sessions import store, transitions
from lobby.tables.locks import users_at

# How long a player may take to notice that a game was found for them.
TIME_TO_NOTICE = timedelta(seconds=5)

# Sent with `user_ids` inside the transaction that starts their game, while they are locked.
game_starting = Signal()

# Sent with `user` and `since`. A receiver returns True if one of the user's own requests has
# started a game since then.
recent_match_asked = Signal()


def cancel_others(sessions: Sequence[GameSession], host_id: int | None = None) -> None:
    """Cancel the other requests of people whose games are starting. The caller has locked them.

    The host, who opened this table, keeps their other tables, because opening several is asking for
    several games. A bot account keeps everything, since a program can play many games at once.
    """
    seats = [seat for session in sessions for seat in session.seat_list]
    people = {seat.user_id for seat in seats if seat.user_id and not seat.bot_account}
    game_starting.send(GameSession, user_ids=people)
    # Someone who plays only bots is passing the time until a person comes to their table.
    in_company = {user for users in map(users_at, sessions) if len(users) > 1 for user in users}
    if leaving := (people & in_company) - {host_id}:
        _close_lone_tables(leaving)


def refuse_if_just_matched(user: User, offered_at: datetime) -> None:
    """Refuse an offer that a user accepts just after their own search or challenge succeeded.

    They pressed the button before they knew of that game, so they did not mean to play two.
    """
    if user.is_bot:
        return
    since = max(offered_at, timezone.now() - TIME_TO_NOTICE)
    if any(matched for _receiver, matched in recent_match_asked.send(User, user=user, since=since)):
        raise Refusal("busy", _("Another game has just begun for you."))


def _close_lone_tables(user_ids: set[int]) -> None:
    """Close their public tables that nobody has joined. Others were arranged with someone."""
    where = "status = 'open' AND turn_seconds <= %s AND public AND creator_id IN %s"
    for table in quick_queries.select(GameSession, where, MAX_LIVE_TURN_SECONDS, user_ids):
        if users_at(table) <= {table.creator_id}:
            store.apply(table.id, partial(transitions.end, reason="other_game"))
