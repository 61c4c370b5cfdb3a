"""Moves ratings, once for each result."""

import logging
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver
from openskill.models import BradleyTerryFull

from accounts.models import User
from games.engine.sides import TeamsBySeat, seats_by_side
from gameservers.models import GameSession, Seat, Status, UnratedReason
from gameservers.models.sessions import teams_in
from gameservers.sessions import replays
from gameservers.signals import session_ended, slug_use_checked
from lobby.ratings.models import (
    ESTABLISHED_AFTER,
    MIN_OPPONENTS,
    STARTING_RATING,
    Rating,
    RatingChange,
)
from lobby.tables.eligibility import counts_results_of

logger = logging.getLogger(__name__)

# With this beta, a lead of 400 points means odds of 10 to 1, as in Elo's system. Tau is the
# uncertainty that each game adds, so that a veteran's rating can still move. openskill's default
# model, Plackett-Luce, is not used, because there a shared first place can earn less than third.
MODEL = BradleyTerryFull(beta=123, tau=10)


@receiver(slug_use_checked)
def has_ratings(slug: str, **kwargs: Any) -> bool:
    """Ratings outlast a session that a moderator deletes."""
    return Rating.objects.filter(game=slug).exists()


@receiver(session_ended)
def rate_ended(session: GameSession, **kwargs: Any) -> None:
    """Rate a session in the transaction that ends it.

    An error here must not undo the game's last move.
    """
    if not session.rated or session.status != Status.FINISHED:
        return
    if not counts_results_of(session.server):
        # Mark it as casual, so that no page calls it rated, even if the server is trusted again
        # later.
        casual = {"rated": False, "unrated_reason": UnratedReason.UNTRUSTED_SERVER}
        GameSession.objects.filter(pk=session.pk).update(**casual)
        return
    try:
        rate(session)
    except Exception:
        if connection.needs_rollback:
            # The transaction has failed, and the last move with it. Hiding the error would
            # acknowledge that move.
            raise
        logger.exception("Could not rate session %s with its result; trying again", session.pk)
        transaction.on_commit(lambda: rate(session), robust=True)


def missed() -> QuerySet[GameSession]:
    """The rated results that have moved no rating, oldest first."""
    finished = GameSession.objects.filter(rated=True, status=Status.FINISHED, unrated_reason="")
    return finished.filter(rating_changes=None).order_by("ended_at")


@transaction.atomic
def rate(session: GameSession) -> bool:
    """Apply a result to its players' ratings.

    Return False if it was already applied, or does not count.
    """
    seats = session.seat_list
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
    changes, let_down = [], _left_by_a_partner(session, seats)
    for index, (mu, sigma) in enumerate(estimates_after(ratings, outcome.places, teams_in(seats))):
        rating = ratings[index]
        if rating.user_id not in present:
            continue
        before = rating.value
        if index in let_down and mu < rating.mu:
            mu, sigma = rating.mu, rating.sigma
        rating.mu, rating.sigma, rating.games = mu, sigma, rating.games + 1
        rating.provisional = not is_established(
            rating, also=[seat for seat in seats if not seat.is_partner_of(seats[index])]
        )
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
    # Lock the users and not their ratings. A first rating has no row yet, and a user who was
    # deleted meanwhile would fail the whole commit. The fixed order avoids deadlocks.
    users = User.objects.filter(pk__in=[seat.user_id for seat in seats]).order_by("pk")
    return set(users.select_for_update(no_key=True).values_list("pk", flat=True))


def is_established(rating: Rating, also: Iterable[Seat] = ()) -> bool:
    """`also` has the opponents in a result whose changes are not stored yet."""
    if rating.games < ESTABLISHED_AFTER:
        return False
    counted = RatingChange.objects.filter(user=rating.user_id, game=rating.game)
    met = Seat.objects.filter(session__in=counted.values("session")).exclude(user_id=rating.user_id)
    own_seat = Seat.objects.filter(session=OuterRef("session"), user_id=rating.user_id)
    met = met.exclude(Exists(own_seat.filter(team=OuterRef("team"))))
    earlier = met.order_by().values_list("user_id", flat=True).distinct()[:MIN_OPPONENTS]
    opponents = {*earlier, *(seat.user_id for seat in also)} - {rating.user_id, None}
    return len(opponents) >= MIN_OPPONENTS


def _left_by_a_partner(session: GameSession, seats: Sequence[Seat]) -> set[int]:
    """Return the seats that stayed while a partner forfeited. They lose no rating."""
    forfeited = replays.seats_that_forfeited(session.pk) if teams_in(seats) else []
    short = {seat.team for seat in seats if seat.index in forfeited}
    return {seat.index for seat in seats if seat.team in short and seat.index not in forfeited}


def _someone_never_moved(session: GameSession, seats: int) -> bool:
    """Check the record's steps.

    If an external server sent none, everyone is assumed to have moved.
    """
    moved = replays.seats_that_moved(session.pk)
    return moved is not None and not moved.issuperset(range(seats))


def estimates_after(
    ratings: Sequence[Rating], ranks: Sequence[int], teams: TeamsBySeat = None
) -> list[tuple[float, float]]:
    """Each seat's new mu and sigma. A team has the best rank of any of its seats.

    Ties are never passed to openskill, whose handling of them is due to change. Instead each tie is
    broken both ways and the two results are averaged, so a draw is half a win and half a loss.
    """
    sides = seats_by_side(teams, len(ratings))
    # The model adds up a team's ratings. They are measured from the table's average, so that a
    # larger team is not the favourite merely for its size.
    average = fmean(rating.mu for rating in ratings)
    rated = [
        [MODEL.rating(ratings[seat].mu - average, ratings[seat].sigma) for seat in side]
        for side in sides
    ]
    places = [min(ranks[seat] for seat in side) for side in sides]
    ahead, behind = (
        MODEL.rate(rated, ranks=[place * len(sides) + way * n for n, place in enumerate(places)])
        for way in (1, -1)
    )
    # The model scores a duel with each other side. Their average makes any table count as one game.
    share = 1 / (len(sides) - 1)
    estimates = {}
    for seat, one, other in zip(chain(*sides), chain(*ahead), chain(*behind), strict=True):
        old = ratings[seat]
        estimates[seat] = (
            old.mu + share * ((one.mu + other.mu) / 2 + average - old.mu),
            old.sigma + share * ((one.sigma + other.sigma) / 2 - old.sigma),
        )
    return [estimates[seat] for seat in range(len(ratings))]


def strength(user_id: int, game: str) -> float:
    """A player's rating on the scale that players see; the starting value if they have none."""
    rating = Rating.objects.filter(user=user_id, game=game).first()
    return rating.mu if rating else float(STARTING_RATING)
