"""Takes a cheat's results out of everyone's ratings, as if those games had not been rated."""

import time
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import User
from gameservers.jobs import queue
from gameservers.models import GameSession, Seat, Status, UnratedReason
from lobby.ratings import rating
from lobby.ratings.models import Rating, RatingChange

REFUND_RATINGS = "refund_ratings"
RESULTS_PER_BATCH = 50
# Each result takes the database's write lock, which moves and requests need in between.
SLEEP_BETWEEN_WRITES_SECONDS = 0.01


def counted_results(user: User) -> QuerySet[GameSession]:
    """The user's rated results, in every game, that can be voided."""
    seated = GameSession.objects.filter(pk__in=_sessions_of(user.pk))
    return seated.filter(rated=True, status=Status.FINISHED, unrated_reason="")


@transaction.atomic
def void_results(user: User) -> int:
    """Mark the results at once, and leave the refunds to a job. Returns how many there were."""
    count = counted_results(user).update(unrated_reason=UnratedReason.VOIDED)
    if count:
        queue.enqueue(REFUND_RATINGS, user_id=user.pk)
    return count


@queue.handles(REFUND_RATINGS)
def refund_ratings(user_id: int) -> dict[str, Any] | None:
    unrefunded = RatingChange.objects.filter(
        session__in=_sessions_of(user_id), session__unrated_reason=UnratedReason.VOIDED
    )
    # Newest first, which leaves the fewest later changes to shift.
    newest = unrefunded.order_by("-pk").values_list("session", flat=True)[:RESULTS_PER_BATCH]
    session_ids = dict.fromkeys(newest)
    for session_id in session_ids:
        _refund(session_id)
        time.sleep(SLEEP_BETWEEN_WRITES_SECONDS)
    return {"user_id": user_id} if session_ids else None


@transaction.atomic
def _refund(session_id: str) -> None:
    rating.lock_players(Seat.objects.filter(session=session_id))
    for change in RatingChange.objects.filter(session=session_id):
        own = {"user": change.user_id, "game": change.game}
        points = change.change
        # Shift the later points too, so that the graph has no jump and ends at the current rating.
        later = RatingChange.objects.filter(**own, pk__gt=change.pk)
        later.update(before=F("before") - points, after=F("after") - points)
        change.delete()
        refunded = Rating.objects.get(**own)
        refunded.mu, refunded.games = refunded.mu - points, refunded.games - 1
        if refunded.games:
            refunded.provisional = not rating.is_established(refunded)
            refunded.save()
        else:
            refunded.delete()


def _sessions_of(user_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(user_id=user_id).values("session")
