"""Lets one request or worker at a time change a tournament.

Locks are taken in the order players, tournament, sessions: see `lobby.tables.locks`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from gameservers.workers import bus
from lobby.tables.locks import lock_players
from lobby.tournaments.models import Tournament

TOPIC = "tournaments"
"""The bus's topic for any change to a tournament. The text is its id."""


def get_tournament(tournament_id: int, among: QuerySet[Tournament] | None = None) -> Tournament:
    among = Tournament.objects.all() if among is None else among
    if tournament := among.filter(pk=tournament_id).first():
        return tournament
    raise Refusal("not_found", _("There is no such tournament."), 404)


@contextmanager
def locked(tournament_id: int, players: Iterable[int] = ()) -> Iterator[Tournament]:
    """Open a transaction that has locked these users and the tournament, and save it at the end."""
    with locked_unchanged(tournament_id, players) as tournament:
        yield tournament
        save(tournament)


@contextmanager
def locked_unchanged(tournament_id: int, players: Iterable[int] = ()) -> Iterator[Tournament]:
    """`locked`, for work that nobody can see yet. The caller may still `save`."""
    with transaction.atomic():
        lock_players(players)
        # Without the key, rows that refer to it can still be written by a group commit.
        rows = Tournament.objects.select_for_update(no_key=True)
        yield get_tournament(tournament_id, rows)


def save(tournament: Tournament) -> None:
    tournament.revision += 1
    tournament.save()
    bus.publish_on_commit(TOPIC, str(tournament.pk))


def check_not_ended(tournament: Tournament) -> None:
    if tournament.has_ended:
        raise Refusal("ended", _("This tournament has ended."))
