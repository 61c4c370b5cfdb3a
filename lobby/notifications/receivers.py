"""Turns what happens in sessions into notifications.

These run inside everyone's group commit, so they only write rows.
"""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from gameservers.models import GameSession
from gameservers.sessions.news import News
from gameservers.sessions.state import Terms
from gameservers.signals import session_ended, session_started, slow_session_changed
from lobby.notifications import inbox
from lobby.notifications.models import Kind


@receiver(session_started)
def tell_of_start(terms: Terms, **kwargs: Any) -> None:
    user_ids = [player.user for player in terms.players]
    about: dict[str, Any] = {"session_id": terms.id, "tournament_id": terms.tournament_id}
    inbox.notify(user_ids, Kind.GAME_STARTED, slow=terms.is_slow, **about)


@receiver(session_ended)
def tell_of_end(session: GameSession, **kwargs: Any) -> None:
    seats = session.seat_list
    user_ids = [seat.user_id for seat in seats]
    inbox.mark_session_read(user_ids, session.id)
    # Someone who has closed their own waiting room needs no telling.
    if any(seat.is_free for seat in seats) and session.end_reason in ("cancelled", "other_game"):
        user_ids = [user_id for user_id in user_ids if user_id != session.creator_id]
    inbox.notify(user_ids, Kind.GAME_ENDED, session_id=session.id, slow=session.is_slow)


@receiver(slow_session_changed)
def tell_of_change(news: News, **kwargs: Any) -> None:
    def users_in(seats: Iterable[int]) -> list[int | None]:
        return [news.players[seat].user for seat in seats]

    table: dict[str, Any] = {"session_id": news.session_id}
    # What has been overtaken comes first, since the same seat may also be told something new.
    reminders = (Kind.GAME_STARTED, Kind.YOUR_TURN, Kind.TIME_LOW)
    moved = set() if news.mover is None else {news.mover}
    inbox.mark_session_read(users_in(news.turns_ended | moved), news.session_id, reminders)
    for subject, seat in news.answered:
        inbox.mark_read(users_in([seat]), kind=Kind.PROPOSAL, subject=subject, **table)

    inbox.notify(users_in(news.turns_begun), Kind.YOUR_TURN, slow=True, **table)
    inbox.notify(users_in(news.warned), Kind.TIME_LOW, slow=True, **table)
    for subject, proposal in news.proposed.items():
        asked, sender = users_in(proposal.awaited), news.players[proposal.by].user
        inbox.notify(asked, Kind.PROPOSAL, slow=True, sender=sender, subject=subject, **table)
    if news.paused_by is not None:
        inbox.notify(
            users_in([news.paused_by]), Kind.PROPOSAL, slow=True, subject="paused", **table
        )
    inbox.notify(users_in(news.turned_down), Kind.PROPOSAL, slow=True, subject="declined", **table)
