"""Moves a tournament from one status to the next. The caller has locked it."""

from datetime import timedelta
from itertools import count

from django.db.models import Avg, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from lobby.notifications.models import TournamentNews
from lobby.ratings.models import STARTING_RATING, Rating
from lobby.tables.starting import BOT_NAMES
from lobby.tournaments import news, results, rounds, rungs, seating, signals
from lobby.tournaments.formats import FORMATS, Standing
from lobby.tournaments.models import (
    EndReason,
    Entrant,
    Entry,
    Format,
    Pairing,
    Status,
    Tournament,
)

MAX_TIME_ON_HOLD = timedelta(days=7)


def has_enough_entries(tournament: Tournament) -> bool:
    """A ladder may start empty, since it takes entries for as long as it runs."""
    if tournament.format == Format.LADDER:
        return True
    entered = tournament.entries.active().count()
    field = max(entered, tournament.fill_to) if entered else 0
    return field * tournament.entry_size >= tournament.min_table_size


def start(tournament: Tournament) -> None:
    """Settle the field. The director then pairs the first round."""
    tournament.status, tournament.on_hold = Status.PLAYING, False
    tournament.started_at = tournament.due_at = timezone.now()
    if not tournament.takes_entries:
        tournament.entries.exclude(invited=None).delete()
    store_ratings(tournament, tournament.entries.active())
    _add_bots(tournament, tournament.fill_to - tournament.entries.active().count())
    if tournament.format == Format.LADDER:
        rungs.begin(tournament)
    else:
        event = rounds.event_of(tournament)
        tournament.planned_rounds = FORMATS[tournament.format].round_count(event)
        tournament.next_round_at = tournament.started_at
    news.tell_everyone(tournament, TournamentNews.STARTED)
    signals.tournament_started.send(Tournament, tournament=tournament)


def hold(tournament: Tournament) -> None:
    """Wait for the organiser, so that nobody misses a round that they could not expect."""
    tournament.on_hold, tournament.due_at = True, timezone.now() + MAX_TIME_ON_HOLD
    people = tournament.entrants.filter(entry__withdrawn="").values_list("user_id", flat=True)
    news.tell(tournament, TournamentNews.ON_HOLD, [tournament.organiser_id, *people])
    signals.tournament_held.send(Tournament, tournament=tournament)


def finish(tournament: Tournament, reason: str, standings: list[Standing] | None = None) -> None:
    """End with the standings as they are, which the caller may know already.

    Games that are still being played do not count.
    """
    _end(tournament, Status.FINISHED, reason)
    store_places(tournament, standings)
    news.tell_everyone(tournament, TournamentNews.FINISHED)
    signals.tournament_ended.send(Tournament, tournament=tournament)


def cancel(tournament: Tournament, reason: str = EndReason.CANCELLED) -> None:
    """End with no places."""
    _end(tournament, Status.CANCELLED, reason)
    news.tell_everyone(tournament, TournamentNews.CANCELLED)
    signals.tournament_ended.send(Tournament, tournament=tournament)


def store_places(tournament: Tournament, standings: list[Standing] | None = None) -> None:
    """Store the final places for profiles. A tournament in which no game counted has none."""
    if tournament.pairings.exclude(places=None).exists():
        standings = standings or rounds.standings_of(tournament)
        placed = [Entry(pk=s.entry, tournament=tournament, place=s.place) for s in standings]
        # For hundreds of rows, this holds the write lock for far less time than `bulk_update`.
        Entry.objects.bulk_create(
            placed, update_conflicts=True, unique_fields=["pk"], update_fields=["place"]
        )


def store_ratings(tournament: Tournament, entries: QuerySet[Entry]) -> None:
    """Bring these entries' ratings up to date. A pair has the average of its two."""
    rated = Rating.objects.filter(game=tournament.game, user=OuterRef("user_id")).values("mu")
    own = Coalesce(Subquery(rated), float(STARTING_RATING))
    players = Entrant.objects.filter(entry=OuterRef("pk")).order_by().values("entry")
    entries.update(rating=Subquery(players.annotate(average=Avg(own)).values("average")))


def _end(tournament: Tournament, status: Status, reason: str) -> None:
    tournament.status, tournament.end_reason = status, reason
    tournament.ended_at, tournament.on_hold = timezone.now(), False
    tournament.due_at = tournament.next_round_at = tournament.sinks_at = None
    tournament.challenges.unanswered().delete()
    results.score_ended_games(tournament)
    seating.close_ready_checks(tournament)
    pairings = tournament.pairings.all()
    # A round that was only partly seated is dropped, with its byes.
    pairings.filter(Q(round__gt=tournament.seated_round) | Q(state=Pairing.State.UNSEATED)).delete()
    tournament.paired_round = tournament.seated_round
    pairings.exclude(state=Pairing.State.SCORED).update(state=Pairing.State.UNCOUNTED)


def _add_bots(tournament: Tournament, entries: int) -> None:
    """They keep the rating 0, and so are seeded last."""
    names = (f"{name}{lap if lap > 1 else ''}.bot" for lap in count(1) for name in BOT_NAMES)
    for _ in range(entries):
        entry = Entry.objects.create(tournament=tournament)
        for _ in range(tournament.entry_size):
            Entrant.objects.create(tournament=tournament, entry=entry, name=next(names))
