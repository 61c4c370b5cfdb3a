"""What a seat plays with, in a lobby and on a host alike."""

import secrets

from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine.game import AnyGame
from games.engine.loadouts import translated


def playable_loadout(game: AnyGame, brought: str | None) -> str:
    """The loadout to store. Without one, a starter at random, if the game has any."""
    if not brought:
        return secrets.choice(game.starters).text if game.starters else ""
    if errors := game.loadout_errors(brought):
        raise Refusal.invalid("loadout", *(translated(error, _) for error in errors))
    return game.canonical_loadout(brought)
