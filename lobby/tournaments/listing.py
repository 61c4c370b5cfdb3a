"""The lists of tournaments that pages show."""

from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from gameservers.models import GameSession
from lobby.tournaments import calendar
from lobby.tournaments.models import UNDER_WAY, Entrant, Entry, Status, Tournament

# A table calls its players for as long as they can still get ready at it.
CALLING_TIME = timedelta(minutes=2)


def under_way(user_id: int | None) -> QuerySet[Tournament]:
    """Return those to come, soonest first, and then those being played. `is_own` is annotated."""
    own = Entrant.objects.filter(tournament=OuterRef("pk"), user_id=user_id or 0)
    tournaments = _counted().filter(status__in=UNDER_WAY)
    return tournaments.annotate(is_own=Exists(own.filter(entry__withdrawn=""))).order_by(
        "-is_own", "status", F("starts_at").asc(nulls_last=True), "-pk"
    )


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
