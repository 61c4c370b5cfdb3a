"""Tells a tournament's players what has happened. A pairing is told by its session's start."""

from collections.abc import Iterable

from django.db.models import QuerySet

from lobby.notifications import inbox
from lobby.notifications.models import Kind, TournamentNews
from lobby.tournaments.models import Entrant, Entry, Tournament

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
    """Tell those who have not withdrawn."""
    tell_entries(tournament, news, tournament.entries.filter(withdrawn=""))
