"""Moves ratings, once for each result."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from openskill.models import BradleyTerryFull

from accounts.models import User
from gameservers.models import GameSession, Seat, Status, UnratedReason
from gameservers.sessions import replays
from gameservers.signals import session_ended
from lobby.ratings.models import (
    ESTABLISHED_AFTER,
    MIN_OPPONENTS,
    STARTING_RATING,
    Rating,
    RatingChange,
)
from lobby.tables.eligibility import counts_results_of

logger = logging.getLogger(__name__)

# With this beta a lead of 400 points means odds of 10 to 1, as in Elo's system. Tau is the doubt
# that each game adds, so that an old hand's rating can still follow their play.
# Not openskill's default model, Plackett-Luce, where a shared first place can earn less than third.
MODEL = BradleyTerryFull(beta=123, tau=10)


@receiver(session_ended)
def rate_ended(session: GameSession, **kwargs: Any) -> None:
    """For the transaction that ends a session, which a fault in rating must not undo."""
    if not session.rated or session.status != Status.FINISHED:
        return
    if not counts_results_of(session.server):
        # So that no page calls it rated, and trust that is given back later does not reach it.
        casual = {"rated": False, "unrated_reason": UnratedReason.UNTRUSTED_SERVER}
        GameSession.objects.filter(pk=session.pk).update(**casual)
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
    finished = GameSession.objects.filter(rated=True, status=Status.FINISHED, unrated_reason="")
    return finished.filter(rating_changes=None).order_by("ended_at")


@transaction.atomic
def rate(session: GameSession) -> bool:
    """Whether ratings moved, which they do only the first time."""
    seats = list(session.seats.all())
    present = lock_players(seats)
    outcome = session.parsed_outcome
    if not present or not outcome or not missed().filter(pk=session.pk).exists():
        return False
    if _someone_never_moved(session, len(seats)):
        GameSession.objects.filter(pk=session.pk).update(unrated_reason=UnratedReason.NEVER_MOVED)
        return False
    stored = Rating.objects.filter(user__in=present, game=session.game)
    by_user: dict[int | None, Rating] = {rating.user_id: rating for rating in stored}
    # A deleted player's rating went with them, so they count as a newcomer.
    ratings = [
        by_user.get(seat.user_id) or Rating(user_id=seat.user_id or 0, game=session.game)
        for seat in seats
    ]
    changes = []
    for index, (mu, sigma) in enumerate(estimates_after(ratings, outcome.places)):
        rating = ratings[index]
        if rating.user_id not in present:
            continue
        before = rating.value
        rating.mu, rating.sigma, rating.games = mu, sigma, rating.games + 1
        rating.provisional = not is_established(rating, also=seats)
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


def lock_players(seats: Iterable[Seat]) -> set[int]:
    """Take the locks that guard these players' ratings. Returns the ids of those who exist."""
    # Users are locked rather than ratings: a first rating has no row yet, and a user who was
    # deleted meanwhile would fail the whole commit. In one order, against deadlock.
    users = User.objects.filter(pk__in=[seat.user_id for seat in seats]).order_by("pk")
    return set(users.select_for_update(no_key=True).values_list("pk", flat=True))


def is_established(rating: Rating, also: Iterable[Seat] = ()) -> bool:
    """`also` has the seats of a result whose changes are not stored yet."""
    if rating.games < ESTABLISHED_AFTER:
        return False
    counted = RatingChange.objects.filter(user=rating.user_id, game=rating.game)
    met = Seat.objects.filter(session__in=counted.values("session")).exclude(user_id=rating.user_id)
    earlier = met.order_by().values_list("user_id", flat=True).distinct()[:MIN_OPPONENTS]
    opponents = {*earlier, *(seat.user_id for seat in also)} - {rating.user_id, None}
    return len(opponents) >= MIN_OPPONENTS


def _someone_never_moved(session: GameSession, seats: int) -> bool:
    """An external server need not send its steps, and is then taken at its word."""
    moved = replays.seats_that_moved(session.pk)
    return moved is not None and not moved.issuperset(range(seats))


def estimates_after(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[tuple[float, float]]:
    """Each seat's new mu and sigma.

    openskill is never shown a tie, which it means to treat otherwise than Bradley-Terry does. A
    drawn duel is half a win and half a loss, so ties are broken both ways and the two are averaged.
    """
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    ahead, behind = (
        MODEL.rate(teams, ranks=[rank * len(ranks) + way * seat for seat, rank in enumerate(ranks)])
        for way in (1, -1)
    )
    # The model scores a duel with each opponent. Their average makes any table count as one game.
    share = 1 / (len(ratings) - 1)
    return [
        (
            old.mu + share * ((one.mu + other.mu) / 2 - old.mu),
            old.sigma + share * ((one.sigma + other.sigma) / 2 - old.sigma),
        )
        for old, (one,), (other,) in zip(ratings, ahead, behind, strict=True)
    ]


def strength(user_id: int, game: str) -> float:
    """A player's rating on the scale that players see; the starting value if they have none."""
    rating = Rating.objects.filter(user=user_id, game=game).first()
    return rating.mu if rating else float(STARTING_RATING)
