"""The lists of tournaments that pages show."""

from datetime import timedelta

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from gameservers.models import MAX_LIVE_TURN_SECONDS, GameSession
from gameservers.sessions.clocks import READY_TIMEOUT_SECONDS
from lobby.tournaments import calendar
from lobby.tournaments.models import UNDER_WAY, Entrant, Entry, Format, Status, Tournament

# A table calls its players for as long as they can still get ready at it.
CALLING_TIME = timedelta(seconds=READY_TIMEOUT_SECONDS)


def under_way(user_id: int | None) -> QuerySet[Tournament]:
    """Return live events in play, then those to come by their time, and then the rest.

    Each says whether it `is_own`, which means that the user has entered.
    """
    own = entrants_in_play().filter(tournament=OuterRef("pk"), user_id=user_id or 0)
    is_live = Q(turn_seconds__lte=MAX_LIVE_TURN_SECONDS) & ~Q(format=Format.LADDER)
    when = Case(
        When(Q(status=Status.PLAYING) & is_live, then="started_at"),
        When(status=Status.OPEN, then="starts_at"),
    )
    tournaments = _counted().filter(status__in=UNDER_WAY).annotate(is_own=Exists(own))
    return tournaments.order_by(when.asc(nulls_last=True), "-is_own", "-pk")


def finished() -> QuerySet[Tournament]:
    return _counted().filter(status=Status.FINISHED).order_by("-ended_at")


def places_of(user_id: int) -> QuerySet[Entry]:
    """Return a user's placed entries, latest first, each with the size of its `field`."""
    placed = Entry.objects.filter(entrants__user_id=user_id, place__isnull=False)
    field = Count("tournament__entries", filter=Q(tournament__entries__place__isnull=False))
    return (
        placed.select_related("tournament").annotate(field=field).order_by("-tournament__ended_at")
    )


def entrants_in_play() -> QuerySet[Entrant]:
    return Entrant.objects.filter(tournament__status__in=UNDER_WAY, entry__withdrawn="")


def never_played() -> QuerySet[Tournament]:
    """Return those that were called off before their start, and have left the calendar."""
    before = timezone.now() - calendar.KEPT_FOR
    called_off = Tournament.objects.filter(status=Status.CANCELLED, started_at=None)
    return called_off.filter(Q(starts_at=None) | Q(starts_at__lt=before), ended_at__lt=before)


def table_calling(user_id: int) -> GameSession | None:
    """Return the live game that the user has just been paired in, unless they are in another."""
    playing = GameSession.objects.under_way_for(user_id).live().filter(status="playing")
    match list(playing.only("tournament_id", "created_at")[:2]):
        case [only] if only.tournament_id and only.created_at > timezone.now() - CALLING_TIME:
            return only
        case _:
            return None


def _counted() -> QuerySet[Tournament]:
    is_in = Q(entries__invited=None, entries__withdrawn="")
    return Tournament.objects.annotate(entered=Count("entries", filter=is_in))
