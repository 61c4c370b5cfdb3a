"""Checks what someone asks for when they create a session or sit down."""

import secrets
from collections.abc import Mapping
from typing import Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext as _

from games.engine import BOT_LEVELS, all_games
from games.engine.game import AnyGame
from games.engine.loadouts import translated
from gameservers.refusal import Refusal

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 3600
MAX_LOADOUT_LENGTH = 8000


def default_turn_seconds(game: AnyGame) -> int:
    """The turn clock on this site, unless a session asks for another."""
    return int(_site_defaults(game).get("turn_seconds", game.turn_seconds))


def options_schema(game: AnyGame) -> dict[str, Any]:
    """The game's options schema, with this site's defaults."""
    schema = game.options_schema()
    for name, default in _site_defaults(game).get("options", {}).items():
        schema["properties"][name]["default"] = default
    return schema


def _site_defaults(game: AnyGame) -> Mapping[str, Any]:
    defaults: Mapping[str, Any] = settings.PARLOUR_GAME_DEFAULTS.get(game.slug, {})
    return defaults


def checked_game(slug: str) -> AnyGame:
    games = all_games()
    if slug not in games:
        message = _("There is no such game. Choose from: %(games)s.") % {"games": ", ".join(games)}
        raise Refusal.invalid("game", message)
    return games[slug]


def checked_seats(game: AnyGame, seats: int) -> int:
    if game.min_seats <= seats <= game.max_seats:
        return seats
    bounds = {"game": _(game.title), "min": game.min_seats, "max": game.max_seats}
    if game.min_seats == game.max_seats:
        raise Refusal.invalid("seats", _("%(game)s is for %(min)d players.") % bounds)
    raise Refusal.invalid("seats", _("%(game)s is for %(min)d to %(max)d players.") % bounds)


def checked_options(game: AnyGame, options: Mapping[str, Any] | None) -> dict[str, Any]:
    """The options with every default filled in, so that a later change of one alters nothing."""
    wanted = {**_site_defaults(game).get("options", {}), **(options or {})}
    try:
        typed = msgspec.convert(wanted, game.options_type)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal.invalid("options", str(error)) from None
    complete: dict[str, Any] = msgspec.to_builtins(typed)
    return complete


def checked_turn_seconds(game: AnyGame, seconds: int | None) -> int:
    # The operator's own choice may be shorter than a player's can be.
    if seconds is None or seconds == default_turn_seconds(game):
        return default_turn_seconds(game)
    if not MIN_TURN_SECONDS <= seconds <= MAX_TURN_SECONDS:
        bounds = {"min": MIN_TURN_SECONDS, "max": MAX_TURN_SECONDS}
        message = _("A turn lasts from %(min)d to %(max)d seconds.") % bounds
        raise Refusal.invalid("turn_seconds", message)
    return seconds


def checked_level(level: str, field: str = "level") -> str:
    if level not in BOT_LEVELS:
        message = _("A bot's level is one of: %(levels)s.") % {"levels": ", ".join(BOT_LEVELS)}
        raise Refusal.invalid(field, message)
    return level


def checked_loadout(game: AnyGame, loadout: str | None) -> str:
    """The loadout to store. Without one, a starter at random, if the game has any."""
    if not loadout:
        return secrets.choice(game.starters).text if game.starters else ""
    if len(loadout) > MAX_LOADOUT_LENGTH:
        message = _("A loadout has %(max)d characters at most.") % {"max": MAX_LOADOUT_LENGTH}
        raise Refusal.invalid("loadout", message)
    if errors := game.loadout_errors(loadout):
        raise Refusal.invalid("loadout", *(translated(error, _) for error in errors))
    return game.canonical_loadout(loadout)
