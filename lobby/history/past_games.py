"""A player's past games, and their records."""

from typing import Any, NamedTuple

import msgspec
from django.db.models import Exists, OuterRef, prefetch_related_objects
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.addresses.client import client_network
from accounts.models import User
from accounts.refusal import Refusal
from games.engine import Outcome
from gameservers.models import GameSession, Seat, Status
from gameservers.sessions import records, replays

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
    # A test for equal status would tempt the database to start from every finished session.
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


def result_of(outcome: dict[str, Any] | None, seat: int) -> str:
    """A seat's result by a session's stored outcome: `won`, `drawn`, `lost`, or `none`."""
    return "none" if outcome is None else msgspec.convert(outcome, Outcome).result_of(seat)


def record_of(session: GameSession) -> records.Summary:
    record = records.summary_of(session.id)
    if record is None and session.has_ended:
        raise Refusal("no_record", _("The server that ran this game sent no record of it."))
    if record is None:
        raise Refusal("not_ended", _("The record is sealed until the game ends."))
    return record


def replayable_record_of(session: GameSession) -> records.Summary:
    record = record_of(session)
    if not record.frame_count:
        raise Refusal("no_replay", _("This game ended before it began, so it has no replay."))
    return record


def published_record_of(request: HttpRequest, session: GameSession) -> bytes:
    """The record as JSON, for the API and for a download. Raises `Refusal` or `Throttled`."""
    summary = record_of(session)
    throttle_reading(request, summary)
    return replays.published_record(session.id, summary)


def throttle_reading(request: HttpRequest, summary: records.Summary) -> None:
    """By address, since anyone who has the link may read a record."""
    replays.throttle("records", client_network(request), summary.size)
