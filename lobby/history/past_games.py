"""A player's past games, and their records."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, prefetch_related_objects

from accounts.models import User
from gameservers.models import Seat, Status

PAGE_SIZE = 20
NEVER_BEGAN = ("cancelled", "not_ready", "other_game")


class Page(NamedTuple):
    seats: list[Seat]
    """The player's own, newest first, each with its session and that session's seats."""
    older: int | None
    """The `before` of the next page, if there is one."""
    newer: int | None
    """The `after` of the previous page, if there is one."""


def page_of(
    user: User, *, game: str = "", before: int | None = None, after: int | None = None
) -> Page:
    """Pages by the id of the player's seat, so only their own rows are read and none is counted."""
    # A table that expired before it was full held no game.
    free_seats = Seat.objects.filter(session=OuterRef("session"), user_id=None, bot="")
    # The status is not tested for equality, because the database would then scan every finished
    # session.
    mine = (
        Seat.objects.filter(user_id=user.pk, session__ended_at__isnull=False)
        .exclude(Exists(free_seats), session__status=Status.EXPIRED)
        .exclude(session__end_reason__in=NEVER_BEGAN)
        .select_related("session")
        .defer("loadout", "session__snapshot", "session__server_seed")
    )
    if game:
        mine = mine.filter(session__game=game)
    if after is not None:
        found = list(mine.filter(pk__gt=after).order_by("pk")[: PAGE_SIZE + 1])
        if len(found) <= PAGE_SIZE:
            return page_of(user, game=game)
        seats, has_older, has_newer = found[:PAGE_SIZE][::-1], True, True
    else:
        rest = mine if before is None else mine.filter(pk__lt=before)
        found = list(rest.order_by("-pk")[: PAGE_SIZE + 1])
        seats, has_older, has_newer = found[:PAGE_SIZE], len(found) > PAGE_SIZE, before is not None
    if not seats:
        return Page([], None, None)
    prefetch_related_objects([seat.session for seat in seats], "seats", "rating_changes")
    return Page(seats, seats[-1].pk if has_older else None, seats[0].pk if has_newer else None)
