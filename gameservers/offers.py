"""Describes the games that a server offers, in one form for built-in and external servers."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext
from msgspec import Struct

from games.engine import Teams, all_games, catalog
from games.engine.game import AnyGame
from games.engine.sides import TeamsBySeat, count_sides, has_bots, sides_of, teams_at, usual_seats
from gameservers.models import GameServer, GameSession


class SeatRange(Struct, frozen=True):
    min: int
    max: int


class Listing(Struct, frozen=True, omit_defaults=True):
    """One of an external server's games, as it is stored once the registry has checked it."""

    slug: str
    options: dict[str, Any] = {}
    """The options that the server has fixed."""
    # The rest is needed only for a game that the lobby lacks.
    title: str = ""
    seats: SeatRange | None = None
    options_schema: dict[str, Any] = {}
    layout: dict[str, Any] | None = None
    sides: tuple[Teams, ...] = ()
    bots: bool = True


class Offer(Struct, frozen=True):
    slug: str
    title: str
    """In the viewer's language, if the lobby has the game."""
    min_seats: int
    max_seats: int
    turn_seconds: int
    """The default time for a turn."""
    options_schema: dict[str, Any]
    """The options' JSON Schema, with this site's defaults."""
    fixed: dict[str, Any]
    rules: AnyGame | None
    """None for a game that the lobby lacks."""
    listing: Listing | None = None
    """Set only for a game that the lobby lacks."""

    @property
    def sides(self) -> tuple[Teams, ...]:
        return self.listing.sides if self.listing else sides_of(self.rules)

    @property
    def has_bots(self) -> bool:
        return self.listing.bots if self.listing else has_bots(self.rules)

    @property
    def usual_seats(self) -> int:
        return usual_seats(self.min_seats, self.max_seats)

    def teams(self, seats: int, options: Mapping[str, Any] | None = None) -> TeamsBySeat:
        """The teams at a table. An option that is not given has its default."""
        fields = self.options_schema.get("properties", {})
        defaults = {name: field.get("default") for name, field in fields.items()}
        return teams_at(self.sides, seats, {**defaults, **(options or {}), **self.fixed})

    def has_opponents(self, seats: int, options: Mapping[str, Any] | None = None) -> bool:
        return count_sides(self.teams(seats, options), seats) > 1

    @property
    def shares_slug(self) -> bool:
        """Whether this is a server's own game, under a slug that a built-in game has here."""
        return self.listing is not None and catalog.is_built_in(self.slug)

    @property
    def can_be_rated(self) -> bool:
        """Whether any of its tables has opponents, and the slug's ratings are this game's."""
        if self.shares_slug:
            return False
        # With no options, only a declaration that has no conditions fits.
        cases = [{}, *(each.when for each in self.sides)]
        return any(
            count_sides(teams_at(self.sides, seats, {**options, **self.fixed}), seats) > 1
            for seats in range(self.min_seats, self.max_seats + 1)
            for options in cases
        )


def offers(server: GameServer | None = None) -> dict[str, Offer]:
    """An external server's offers by slug or, with None, the built-in server's."""
    listings = map(Listing, all_games()) if server is None else _listings(server)
    return {listing.slug: offer for listing in listings if (offer := _offer(listing))}


def offer_on(server: GameServer, slug: str) -> Offer | None:
    return next((_offer(listing) for listing in _listings(server) if listing.slug == slug), None)


def offer_of(session: GameSession) -> Offer | None:
    """The game that a session plays; None if it is no longer installed."""
    if session.listing:
        return _foreign(msgspec.convert(session.listing, Listing))
    return built_in_offer(session.game)


def built_in_offer(slug: str) -> Offer | None:
    return _offer(Listing(slug))


def _listings(server: GameServer) -> list[Listing]:
    return msgspec.convert(server.games, list[Listing])


def _offer(listing: Listing) -> Offer | None:
    rules = all_games().get(listing.slug)
    if rules is None or (listing.seats and catalog.is_built_in(listing.slug)):
        return _foreign(listing)
    defaults = settings.PARLOUR_GAME_DEFAULTS.get(rules.slug, {})
    schema = rules.options_schema()
    for name, default in defaults.get("options", {}).items():
        schema["properties"][name]["default"] = default
    seconds = defaults.get("turn_seconds", rules.turn_seconds)
    title, seats = gettext(rules.title), (rules.min_seats, rules.max_seats)
    return Offer(rules.slug, title, *seats, seconds, schema, listing.options, rules)


def _foreign(listing: Listing) -> Offer | None:
    if listing.seats is None:
        return None
    return Offer(
        slug=listing.slug,
        title=listing.title,
        min_seats=listing.seats.min,
        max_seats=listing.seats.max,
        turn_seconds=60,
        options_schema=listing.options_schema,
        fixed=listing.options,
        rules=None,
        listing=listing,
    )
