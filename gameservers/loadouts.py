"""Checks the loadout that a seat brings. The lobby and hosts both use this."""

import secrets

from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine.game import AnyGame
from games.engine.loadouts import translated


def playable_loadout(game: AnyGame, brought: str | None) -> str:
    """Return the loadout to store.

    A seat that brings none gets a random starter, if the game has any.
    """
    if not brought:
        return secrets.choice(game.starters).text if game.starters else ""
    if errors := game.loadout_errors(brought):
        raise Refusal.invalid("loadout", *(translated(error, _) for error in errors))
    return game.canonical_loadout(brought)
