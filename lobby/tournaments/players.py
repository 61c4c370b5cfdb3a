"""Keeps a player's entries and corrections in step with their account."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from lobby.tournaments.models import Correction, Entrant, Tournament


def update_entrants(user_id: int, **fields: Any) -> None:
    entrants = Entrant.objects.filter(user_id=user_id)
    if entrants.exclude(**fields).update(**fields):
        _mark_as_changed(entrants)


def show_new_name(user_id: int, name: str) -> None:
    update_entrants(user_id, name=name)
    _mark_as_changed(Correction.objects.filter(author=user_id))


def _mark_as_changed(rows: QuerySet[Entrant] | QuerySet[Correction]) -> None:
    # The caller may hold the locks of sessions, which must come after those of tournaments.
    for tournament_id in set(rows.values_list("tournament", flat=True)):
        tournament = Tournament.objects.filter(pk=tournament_id)
        transaction.on_commit(partial(tournament.update, revision=F("revision") + 1), robust=True)
