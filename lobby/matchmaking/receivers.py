"""Ends searches, challenges and rematch offers when a live game starts for their player.

Most players have none of these, so a quick query comes before each of the exact ones.
"""

from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.utils import timezone

from accounts import quick_queries
from accounts.models import User
from gameservers.models import MAX_LIVE_TURN_SECONDS, Seat
from gameservers.workers import bus
from lobby.matchmaking.models import Challenge, RematchAnswer, Seek
from lobby.notifications import inbox
from lobby.tables.game_requests import game_starting, recent_match_asked


@receiver(game_starting)
def end_requests(user_ids: set[int], **kwargs: Any) -> None:
    if _has_searched(user_ids):
        Seek.objects.filter(user__in=user_ids, session=None).delete()
    if _has_challenged(user_ids, timezone.now()):
        _end_challenges(user_ids)
    if quick_queries.exists(RematchAnswer, "wants AND expires_at > %s", timezone.now()):
        _end_rematch_offers(user_ids)


@receiver(recent_match_asked)
def was_matched_since(user: User, since: datetime, **kwargs: Any) -> bool:
    new_game = {"session__created_at__gt": since, "session__ended_at": None}
    if _has_searched({user.pk}) and Seek.objects.filter(user=user, **new_game).exists():
        return True
    # A challenge that was accepted since then had not expired by then.
    return (
        _has_challenged({user.pk}, since)
        and Challenge.objects.live().filter(challenger=user, **new_game).exists()
    )


def _has_searched(user_ids: set[int]) -> bool:
    return quick_queries.exists(Seek, "user_id IN %s", user_ids)


def _has_challenged(user_ids: set[int], open_at: datetime) -> bool:
    where = "challenger_id IN %s AND expires_at > %s"
    return quick_queries.exists(Challenge, where, user_ids, open_at)


def _end_challenges(user_ids: set[int]) -> None:
    pending = Challenge.objects.live().pending().filter(challenger__in=user_ids)
    if opponents := list(pending.values_list("opponent", flat=True)):
        inbox.mark_read(opponents, challenge__in=pending)
        pending.update(expires_at=timezone.now(), superseded=True)
        bus.players_changed(opponents)


def _end_rematch_offers(user_ids: set[int]) -> None:
    now = timezone.now()
    theirs = Seat.objects.filter(
        session=OuterRef("session"), index=OuterRef("seat"), user_id__in=user_ids
    )
    offers = RematchAnswer.objects.filter(
        Exists(theirs),
        wants=True,
        expires_at__gt=now,
        session__turn_seconds__lte=MAX_LIVE_TURN_SECONDS,
    )
    if session_ids := set(offers.values_list("session", flat=True)):
        offers.update(expires_at=now)
        for session_id in session_ids:
            bus.publish_on_commit(bus.SESSIONS, session_id)
