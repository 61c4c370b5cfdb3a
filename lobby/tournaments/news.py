"""Tells a tournament's players what has happened. A pairing is told by its session's start."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from gameservers.jobs import queue
from lobby.notifications import inbox
from lobby.notifications.models import Kind, Notification, TournamentNews
from lobby.tournaments.models import Entrant, Entry, Tournament

TELL_THE_FIELD = "tell_tournament_field"
# On SQLite, every move on the site waits for the transaction that stores these.
USERS_PER_COMMIT = 64
# Mail comes too late for most news of a live event, but these look ahead.
ALWAYS_MAILED = (TournamentNews.PARTNER_WANTED, TournamentNews.SOON, TournamentNews.RESCHEDULED)


def tell(
    tournament: Tournament,
    news: TournamentNews,
    user_ids: Iterable[int | None],
    sender: int | None = None,
) -> None:
    is_called_off_ahead = news == TournamentNews.CANCELLED and not tournament.started_at
    by_mail = tournament.is_slow or news in ALWAYS_MAILED or is_called_off_ahead
    about = {"tournament": tournament, "subject": news}
    inbox.notify(user_ids, Kind.TOURNAMENT, slow=by_mail, sender=sender, **about)


def tell_entries(
    tournament: Tournament, news: TournamentNews, entries: QuerySet[Entry] | Iterable[int]
) -> None:
    entrants = Entrant.objects.filter(entry__in=entries)
    tell(tournament, news, entrants.values_list("user_id", flat=True))


def tell_everyone(tournament: Tournament, news: TournamentNews) -> None:
    """Tell those who have not withdrawn. In a large field, a job tells all but the first few."""
    if rest := tell_some(tournament.pk, news, timezone.now().isoformat()):
        queue.enqueue(TELL_THE_FIELD, **rest)


@queue.handles(TELL_THE_FIELD)
def tell_some(tournament_id: int, news: str, since: str, after: int = 0) -> dict[str, Any] | None:
    """Tell the next few users. Nobody who has had the news `since` then gets it again."""
    told = Notification.objects.filter(
        tournament=tournament_id, subject=news, created_at__gte=since
    )
    field = Entrant.objects.filter(tournament=tournament_id, entry__withdrawn="", user_id__gt=after)
    untold = field.exclude(user_id__in=told.values("user")).order_by("user_id")
    user_ids = list(untold.values_list("user_id", flat=True)[:USERS_PER_COMMIT])
    if user_ids:
        with transaction.atomic():
            tell(Tournament.objects.get(pk=tournament_id), TournamentNews(news), user_ids)
    if len(user_ids) < USERS_PER_COMMIT:
        return None
    return {"tournament_id": tournament_id, "news": news, "since": since, "after": user_ids[-1]}
