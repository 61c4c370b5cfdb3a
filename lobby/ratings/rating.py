"""Moves ratings, once for each result."""

import logging
from collections.abc import Sequence

from django.db import connection, transaction
from django.db.models import QuerySet
from openskill.models import BradleyTerryFull

from accounts.models import User
from gameservers.models import GameSession, Status
from lobby.ratings.eligibility import counts_results_of
from lobby.ratings.models import ESTABLISHED_AFTER, Rating, RatingChange

logger = logging.getLogger(__name__)

# With this beta a lead of 400 points means odds of 10 to 1, as in Elo's system. Tau is the doubt
# that each game adds, so that an old hand's rating can still follow their play.
# Not openskill's default model, Plackett-Luce, where a shared first place can earn less than third.
MODEL = BradleyTerryFull(beta=123, tau=10)


def rate_ended(session: GameSession) -> None:
    """For the transaction that ends a session, which a fault in rating must not undo."""
    if not session.rated or session.status != Status.FINISHED:
        return
    if not counts_results_of(session.server):
        # So that no page calls it rated, and trust that is given back later does not reach it.
        GameSession.objects.filter(pk=session.pk).update(rated=False)
        return
    try:
        rate(session)
    except Exception:
        if connection.needs_rollback:
            # The database has gone, and the move with it. Silence would have it acknowledged.
            raise
        logger.exception("Could not rate session %s with its result; trying again", session.pk)
        transaction.on_commit(lambda: rate(session), robust=True)


def missed() -> QuerySet[GameSession]:
    """The rated results that have moved no rating, oldest first."""
    finished = GameSession.objects.filter(rated=True, status=Status.FINISHED)
    return finished.filter(rating_changes=None).order_by("ended_at")


@transaction.atomic
def rate(session: GameSession) -> bool:
    """Whether ratings moved, which they do only the first time."""
    seats = list(session.seats.all())
    # Users are locked rather than ratings: a first rating has no row yet, and a user who was
    # deleted meanwhile would fail the whole commit. In one order, against deadlock.
    users = User.objects.filter(pk__in=[seat.user_id for seat in seats]).order_by("pk")
    present = set(users.select_for_update(no_key=True).values_list("pk", flat=True))
    if not present or not session.outcome or RatingChange.objects.filter(session=session).exists():
        return False
    stored = Rating.objects.filter(user__in=present, game=session.game)
    by_user: dict[int | None, Rating] = {rating.user_id: rating for rating in stored}
    # A deleted player's rating went with them, so they count as a newcomer.
    ratings = [
        by_user.get(seat.user_id) or Rating(user_id=seat.user_id or 0, game=session.game)
        for seat in seats
    ]
    changes = []
    for index, (mu, sigma) in enumerate(estimates_after(ratings, session.outcome["ranks"])):
        rating = ratings[index]
        if rating.user_id not in present:
            continue
        before = rating.value
        rating.mu, rating.sigma, rating.games = mu, sigma, rating.games + 1
        rating.provisional = rating.games < ESTABLISHED_AFTER
        rating.save()
        changes.append(
            RatingChange(
                user_id=rating.user_id,
                game=session.game,
                session=session,
                seat=index,
                before=before,
                after=rating.value,
                provisional=rating.provisional,
            )
        )
    RatingChange.objects.bulk_create(changes)
    return True


def estimates_after(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[tuple[float, float]]:
    """Each seat's new mu and sigma."""
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    # The model scores a duel with each opponent. Their average makes any table count as one game.
    share = 1 / (len(ratings) - 1)
    return [
        (old.mu + share * (new.mu - old.mu), old.sigma + share * (new.sigma - old.sigma))
        for old, (new,) in zip(ratings, MODEL.rate(teams, ranks=list(ranks)), strict=True)
    ]
