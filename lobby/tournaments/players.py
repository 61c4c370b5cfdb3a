"""Keeps a player's entries in step with their account."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F

from lobby.tournaments.models import Entrant, Tournament


def update_entrants(user_id: int, **fields: Any) -> None:
    if Entrant.objects.filter(user_id=user_id).exclude(**fields).update(**fields):
        # The caller may hold the locks of sessions, which must come after those of tournaments.
        transaction.on_commit(partial(_mark_as_changed, user_id), robust=True)


def _mark_as_changed(user_id: int) -> None:
    for tournament_id in Entrant.objects.filter(user_id=user_id).values_list(
        "tournament", flat=True
    ):
        Tournament.objects.filter(pk=tournament_id).update(revision=F("revision") + 1)
