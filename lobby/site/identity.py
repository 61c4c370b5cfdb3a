"""The site's name and look, and which games it offers."""

from collections.abc import Mapping
from typing import TypeVar

from lobby.site.models import Identity

Game = TypeVar("Game")


def current() -> Identity:
    return Identity.current()


def in_order(games: Mapping[str, Game], identity: Identity) -> dict[str, Game]:
    """Sort games, given by slug, as the admin has. Those that were added since come last."""
    return {slug: games[slug] for slug in [*identity.game_order, *games] if slug in games}


def offered(games: Mapping[str, Game], identity: Identity | None = None) -> dict[str, Game]:
    """Return those of these games that can be started here, in the admin's order."""
    identity = identity or current()
    ordered = in_order(games, identity).items()
    return {slug: game for slug, game in ordered if slug not in identity.games_not_offered}
