"""Which board shows a game: its own, or the generic one."""

from django.conf import settings

from games.engine import all_games
from gameservers.models import GameSession

GENERIC = "engine"


def folder_url(game: GameSession | str) -> str:
    """Where `board.js`, `board.css` and `icon.svg` are, for a session or a game's slug."""
    if isinstance(game, GameSession):
        # A server's own game stays its own, even if one of the same name is installed later.
        game = GENERIC if game.listing else game.game
    rules = all_games().get(game)
    slug = game if rules and rules.board_folder() else GENERIC
    return f"{settings.STATIC_URL}games/{slug}/board/"
