"""The games that this installation can play.

A built-in game that is newer than plug-ins gives up its slug to one that has it too, unless the
site has settled otherwise with `set_slug_owners`.
"""

from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name

from games.engine.game import AnyGame
from games.engine.plugins import Plugins, left_out_line, load_plugins

# Named rather than imported, because every game imports the engine.
BUILT_IN = (
    "games.dice.rules:Dice",
    "games.connect_four.rules:ConnectFour",
    "games.skirmish.rules:Skirmish",
    "games.reversi.rules:Reversi",
    "games.checkers.rules:Checkers",
    "games.spades.rules:Spades",
    "games.hints.rules:Hints",
)
# No other game could ever have these slugs.
ORIGINAL_SLUGS = ("dice", "connect_four", "skirmish")

_slug_owners: dict[str, bool] = {}


class UnknownGame(LookupError):
    """No installed game has this slug."""


@cache
def all_games() -> Mapping[str, AnyGame]:
    """Every game by slug, in the order that the lobby shows them."""
    built_in = {slug: game for slug, game in built_in_games().items() if is_built_in(slug)}
    return {**built_in, **plugins().games}


@cache
def plugins() -> Plugins:
    found = installed_plugins()
    games = {slug: game for slug, game in found.games.items() if not is_built_in(slug)}
    reason = "the slug {!r} is taken, because this site has used it for the built-in game."
    too_late = [
        (slug, left_out_line(slug, type(game).__module__, reason.format(slug)))
        for slug, game in found.games.items()
        if slug not in games
    ]
    return Plugins(games, [*found.left_out, *too_late])


@cache
def installed_plugins() -> Plugins:
    """The plug-ins that load, whether or not this site lets them have their slugs."""
    return load_plugins(taken=ORIGINAL_SLUGS)


@cache
def built_in_games() -> Mapping[str, AnyGame]:
    """These include any that stand aside."""
    games: list[AnyGame] = [resolve_name(name)() for name in BUILT_IN]
    return {game.slug: game for game in games}


def newer_slugs() -> list[str]:
    """The built-in games' slugs that another game may have had first."""
    return [slug for slug in built_in_games() if slug not in ORIGINAL_SLUGS]


def is_wanted_by_plugin(slug: str) -> bool:
    """A plug-in that fails to load counts too, so that mending it is enough."""
    found = installed_plugins()
    return slug in found.games or slug in dict(found.left_out)


def is_built_in(slug: str) -> bool:
    """Whether the slug means one of Parlour's own games here."""
    if slug not in newer_slugs():
        return slug in ORIGINAL_SLUGS
    return _slug_owners.get(slug, not is_wanted_by_plugin(slug))


def is_newer_built_in(slug: str) -> bool:
    return slug in newer_slugs() and is_built_in(slug)


def standing_aside() -> list[AnyGame]:
    return [game for slug, game in built_in_games().items() if not is_built_in(slug)]


def slug_owners() -> dict[str, bool]:
    """Whether the built-in game has each of the newer slugs."""
    return {slug: is_built_in(slug) for slug in newer_slugs()}


def set_slug_owners(owners: Mapping[str, bool]) -> None:
    _slug_owners.clear()
    _slug_owners.update(owners)
    plugins.cache_clear()
    all_games.cache_clear()


def get_game(slug: str) -> AnyGame:
    try:
        return all_games()[slug]
    except KeyError:
        choices = ", ".join(all_games())
        raise UnknownGame(f"No game has the slug {slug!r}. Choose from {choices}.") from None


def rules_of(game: str | AnyGame) -> AnyGame:
    """A game that is given by its slug, or as itself and so need not be installed."""
    return get_game(game) if isinstance(game, str) else game
