"""The games that this installation can play."""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name

from games.engine.game import AnyGame
from games.engine.plugins import Plugins, load_plugins

# Named rather than imported, because every game imports the engine.
BUILT_IN = (
    "games.dice.rules:Dice",
    "games.connect_four.rules:ConnectFour",
    "games.skirmish.rules:Skirmish",
)


class UnknownGame(LookupError):
    """No installed game has this slug."""


@cache
def all_games() -> Mapping[str, AnyGame]:
    """Every game by slug, in the order that the lobby shows them."""
    return {**_built_in(), **plugins().games}


@cache
def plugins() -> Plugins:
    return load_plugins(taken=_built_in())


@cache
def _built_in() -> Mapping[str, AnyGame]:
    games: list[AnyGame] = [resolve_name(name)() for name in BUILT_IN]
    return {game.slug: game for game in games}


def get_game(slug: str) -> AnyGame:
    try:
        return all_games()[slug]
    except KeyError:
        choices = ", ".join(all_games())
        raise UnknownGame(f"No game has the slug {slug!r}. Choose from {choices}.") from None


def rules_of(game: str | AnyGame) -> AnyGame:
    """A game that is given by its slug, or as itself and so need not be installed."""
    return get_game(game) if isinstance(game, str) else game
