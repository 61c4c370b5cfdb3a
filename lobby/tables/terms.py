"""Checks what someone asks for when they create a session or sit down."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine import BOT_LEVELS
from gameservers.loadouts import playable_loadout
from gameservers.models import MAX_LIVE_TURN_SECONDS, Feature, GameServer, GameSession
from gameservers.offers import Offer, built_in_offer, offer_of, offers
from gameservers.registry import option_schemas
from gameservers.sessions.clocks import TimeControl
from lobby.site import identity

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = MAX_BANK_SECONDS = 14 * 86400
MAX_LOADOUT_LENGTH = 8000


@dataclass(frozen=True)
class TableTerms:
    """What a new session is to be played under. Every part has been checked."""

    offer: Offer
    options: dict[str, Any]
    time_control: TimeControl
    public: bool = False
    rated: bool = False
    server: GameServer | None = None
    """None for the built-in server."""
    tournament_id: int | None = None


def usual_terms(slug: str, *, public: bool, rated: bool = False) -> TableTerms:
    """Return a game's default options and time control, on the built-in server."""
    offer = checked_game(slug)
    options, time_control = checked_options(offer, None), checked_time_control(offer)
    return TableTerms(offer, options, time_control, public, rated)


def checked_game(slug: str, server: GameServer | None = None) -> Offer:
    """Return a game that can be started here, on this server or else on the built-in one."""
    site = identity.current()
    if slug in site.games_not_offered:
        raise Refusal.invalid("game", _("This site does not offer that game at present."))
    if server is None and (offer := built_in_offer(slug)):
        return offer
    games = identity.offered(offers(server), site)
    if slug not in games:
        message = _("There is no such game. Choose from: %(games)s.")
        if server:
            message = _("That server does not offer this game. Choose from: %(games)s.")
        raise Refusal.invalid("game", message % {"games": ", ".join(games)})
    return games[slug]


def game_of(session: GameSession) -> Offer:
    return offer_of(session) or checked_game(session.game)


def checked_seats(game: Offer, seats: int) -> int:
    if game.min_seats <= seats <= game.max_seats:
        return seats
    bounds = {"game": game.title, "min": game.min_seats, "max": game.max_seats}
    if game.min_seats == game.max_seats:
        raise Refusal.invalid("seats", _("%(game)s is for %(min)d players.") % bounds)
    raise Refusal.invalid("seats", _("%(game)s is for %(min)d to %(max)d players.") % bounds)


def checked_options(game: Offer, options: Mapping[str, Any] | None) -> dict[str, Any]:
    """Return the options with every default filled in, so a later change of one has no effect."""
    asked = dict(options or {})
    for name, fixed in game.fixed.items():
        if asked.pop(name, fixed) != fixed:
            message = _("This server plays only with %(option)s set to %(value)s.")
            raise Refusal.invalid("options", message % {"option": name, "value": json.dumps(fixed)})
    try:
        if game.rules is None:
            return option_schemas.complete(game.options_schema, asked) | game.fixed
        fields = game.options_schema["properties"].items()
        defaults = {name: field["default"] for name, field in fields if "default" in field}
        typed = msgspec.convert(defaults | asked | game.fixed, game.rules.options_type)
        option_schemas.check_texts(asked)
    except (msgspec.ValidationError, ValueError) as error:
        raise Refusal.invalid("options", str(error)) from None
    complete: dict[str, Any] = msgspec.to_builtins(typed)
    return complete


def supports(server: GameServer | None, feature: Feature) -> bool:
    """None means the built-in server, which supports everything."""
    return server is None or feature in server.features


def checked_time_control(
    game: Offer,
    turn_seconds: int | None = None,
    bank_seconds: int | None = None,
    server: GameServer | None = None,
) -> TimeControl:
    # The site's default is always allowed, even if it is shorter than a player may choose.
    if turn_seconds is None or turn_seconds == game.turn_seconds:
        runs_slow_games = supports(server, Feature.SLOW_GAMES)
        turn_seconds = game.turn_seconds if runs_slow_games else live_turn_seconds(game)
    elif not MIN_TURN_SECONDS <= turn_seconds <= MAX_TURN_SECONDS:
        bounds = {"min": MIN_TURN_SECONDS, "max": MAX_TURN_SECONDS}
        message = _("A turn lasts from %(min)d to %(max)d seconds.") % bounds
        raise Refusal.invalid("turn_seconds", message)
    return checked_support(TimeControl(turn_seconds, bank_seconds or 0), server)


def checked_support(time_control: TimeControl, server: GameServer | None) -> TimeControl:
    if time_control.is_slow and not supports(server, Feature.SLOW_GAMES):
        message = _("That server runs no slow games. Choose a turn of an hour or less.")
        raise Refusal.invalid("turn_seconds", message)
    if time_control.bank_seconds and not supports(server, Feature.BANKS):
        raise Refusal.invalid("bank_seconds", _("That server keeps no banks of time."))
    return time_control


def live_turn_seconds(game: Offer) -> int:
    """Return a game's usual time for a turn, cut short if a plug-in has made that a slow one."""
    return min(game.turn_seconds, MAX_LIVE_TURN_SECONDS)


def checked_level(level: str, field: str = "level") -> str:
    if level not in BOT_LEVELS:
        message = _("A bot's level is one of: %(levels)s.") % {"levels": ", ".join(BOT_LEVELS)}
        raise Refusal.invalid(field, message)
    return level


def checked_loadout(offer: Offer, loadout: str | None) -> str:
    """Return the loadout to store.

    A seat that brings none gets a random starter, if the game has any.
    """
    if loadout and len(loadout) > MAX_LOADOUT_LENGTH:
        message = _("A loadout has %(max)d characters at most.") % {"max": MAX_LOADOUT_LENGTH}
        raise Refusal.invalid("loadout", message)
    game = offer.rules
    return playable_loadout(game, loadout) if game else loadout or ""
