"""Keeps a ladder's order in its entries. The caller has locked the tournament."""

from datetime import timedelta

from django.db.models import Max
from django.utils import timezone

from lobby.tournaments.formats import ladder
from lobby.tournaments.models import Entry, Format, LadderChallenge, Pairing, Status, Tournament

MAX_IDLE_TIME = timedelta(days=14)
TIME_BETWEEN_SINKINGS = timedelta(days=7)


def order_of(tournament: Tournament) -> ladder.Order:
    return tuple(tournament.entries.active().values_list("pk", flat=True))


def begin(tournament: Tournament) -> None:
    """The first order is that of the ratings."""
    _store(tournament, order_of(tournament))
    tournament.entries.update(active_at=timezone.now())
    tournament.sinks_at = timezone.now() + TIME_BETWEEN_SINKINGS


def put_at_bottom(tournament: Tournament, entry: Entry) -> None:
    """Set the rung of an entry that joins a running ladder, or comes back, without saving it."""
    if tournament.format == Format.LADDER and tournament.status == Status.PLAYING:
        entry.rung = (tournament.entries.aggregate(lowest=Max("rung"))["lowest"] or 0) + 1
        entry.active_at = timezone.now()


def apply_result(tournament: Tournament, pairing: Pairing) -> None:
    """Let a challenger who has won climb. If a correction takes the win away, they climb down."""
    challenge = LadderChallenge.objects.get(pairing=pairing)
    challenger, defender = challenge.challenger_id, challenge.defender_id
    order, has_won = order_of(tournament), ladder.challenger_wins(tuple(pairing.places))
    if has_won and challenge.climbed_from is None:
        climbed = ladder.climb(order, challenger, defender)
        if climbed != order:
            challenge.climbed_from = order.index(challenger) + 1
            _store(tournament, climbed)
    elif not has_won and challenge.climbed_from is not None:
        _store(tournament, ladder.climb_down(order, challenger, challenge.climbed_from))
        challenge.climbed_from = None
    challenge.save()
    results = zip(pairing.entries, pairing.places, strict=True)
    came = [entry_id for entry_id, place in results if place is not None]
    tournament.entries.filter(pk__in=came).update(active_at=timezone.now())


def sink_the_idle(tournament: Tournament) -> None:
    """Someone with a challenge or a game under way is not idle."""
    now = timezone.now()
    busy = {
        entry_id
        for pair in tournament.challenges.under_way().values_list("challenger", "defender")
        for entry_id in pair
    }
    rested = tournament.entries.filter(active_at__lt=now - MAX_IDLE_TIME)
    idle = set(rested.values_list("pk", flat=True)) - busy
    _store(tournament, ladder.sink(order_of(tournament), idle))
    tournament.sinks_at = now + TIME_BETWEEN_SINKINGS


def _store(tournament: Tournament, order: ladder.Order) -> None:
    stored = dict(tournament.entries.values_list("pk", "rung"))
    moved = [Entry(pk=pk, rung=rung) for rung, pk in enumerate(order, 1) if stored[pk] != rung]
    Entry.objects.bulk_update(moved, ["rung"])
