"""Checks the games that a server says it offers."""

import re
from typing import Annotated, Any, cast

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from accounts.refusal import Refusal
from games.engine import Teams, all_games, catalog
from games.engine.game import AnyGame
from games.engine.layout import whole as layouts
from games.engine.sides import sides_objection
from gameservers.offers import Listing, SeatRange
from gameservers.registry import labels, option_schemas

MAX_GAMES = 32
MAX_BYTES = 256 * 1024
# Every session of the game keeps a copy, for its replay.
MAX_LAYOUT_BYTES = 64 * 1024
MAX_SEATS = 16
MAX_SIDES = 16

_SLUG = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,49}")


class _Claim(Struct):
    slug: str
    options: dict[str, Any] | None = None
    title: str | None = None
    seats: int | tuple[int, int] | SeatRange | None = None
    options_schema: dict[str, Any] | None = None
    layout: Any = None
    # An older server may use these two names for something of its own, which is then ignored.
    sides: Any = None
    bots: Any = None


def checked(games: Any, built_in_games: Any = ()) -> list[dict[str, Any]]:
    """The games as they are stored: a list of `Listing`, as JSON values.

    A built-in game is left out if this lobby lacks it, or has given its slug to another game.
    """
    claims, built_in = _claims(games, "games"), _claims(built_in_games, "built_in_games")
    claims += [_Claim(c.slug, c.options) for c in built_in if catalog.is_built_in(c.slug)]
    if built_in and not claims:
        raise Refusal.invalid("games", _("This site plays none of those built-in games."))
    if not 1 <= len(claims) <= MAX_GAMES or len(msgspec.json.encode(claims)) > MAX_BYTES:
        message = _("Offer from 1 to %(games)d games, described in %(size)d KiB at most.")
        raise Refusal.invalid("games", message % {"games": MAX_GAMES, "size": MAX_BYTES // 1024})
    if not all(_SLUG.fullmatch(claim.slug) for claim in claims):
        raise Refusal.invalid("games", _("A slug is 1 to 50 ASCII letters, digits, “_” and “-”."))
    if len({claim.slug for claim in claims}) < len(claims):
        raise Refusal.invalid("games", _("Offer each game once."))
    return [msgspec.to_builtins(_listing(claim)) for claim in claims]


def _claims(games: Any, field: str) -> list[_Claim]:
    try:
        return msgspec.convert(games, list[_Claim])
    except msgspec.ValidationError as error:
        raise Refusal.invalid(field, str(error)) from None


def _is_namesake(claim: _Claim) -> bool:
    """Whether the server describes a game of its own, under a newer built-in game's slug."""
    is_described = claim.title is not None and claim.seats is not None
    return is_described and catalog.is_newer_built_in(claim.slug)


def _listing(claim: _Claim) -> Listing:
    rules = None if _is_namesake(claim) else all_games().get(claim.slug)
    try:
        return _foreign(claim) if rules is None else _known(claim, rules)
    except (ValueError, msgspec.ValidationError, Refusal) as error:
        raise Refusal.invalid("games", f"{claim.slug}: {error}") from None


def _known(claim: _Claim, rules: AnyGame) -> Listing:
    """List a game that the lobby has too. Its title, seats, schema and layout are the lobby's."""
    complete = msgspec.to_builtins(msgspec.convert(claim.options or {}, rules.options_type))
    return Listing(claim.slug, _fixed(claim, complete))


def _foreign(claim: _Claim) -> Listing:
    if claim.title is None or claim.seats is None:
        raise ValueError(_("The lobby does not have this game, so give its title and seats."))
    schema = option_schemas.checked(claim.options_schema or {"type": "object", "properties": {}})
    fixed = _fixed(claim, option_schemas.complete(schema, claim.options)) if claim.options else {}
    title = labels.checked(claim.title, "games")
    layout = None if claim.layout is None else _layout(claim.layout)
    seats = _seat_range(claim.seats)
    sides, bots = _sides(claim.sides, seats, schema), claim.bots is not False
    return Listing(claim.slug, fixed, title, seats, schema, layout, sides, bots)


def _sides(told: Any, seats: SeatRange, schema: dict[str, Any]) -> tuple[Teams, ...]:
    choices = told if isinstance(told, list) else [told]
    if not any(isinstance(choice, dict) and "teams" in choice for choice in choices):
        return ()
    try:
        sides = msgspec.convert(choices, Annotated[tuple[Teams, ...], Meta(max_length=MAX_SIDES)])
        for each in sides:
            option_schemas.complete(schema, each.when)
    except (msgspec.ValidationError, ValueError) as error:
        raise ValueError(f"sides: {error}") from None
    if objection := sides_objection(sides, range(seats.min, seats.max + 1), schema["properties"]):
        raise ValueError(objection)
    return cast(tuple[Teams, ...], sides)


def _layout(sent: Any) -> dict[str, Any]:
    layout = layouts.as_json(layouts.read(sent))
    if len(msgspec.json.encode(layout)) > MAX_LAYOUT_BYTES:
        message = _("A `layout` may take %(size)d KiB at most.")
        raise ValueError(message % {"size": MAX_LAYOUT_BYTES // 1024})
    return layout


def _fixed(claim: _Claim, complete: dict[str, Any]) -> dict[str, Any]:
    names = claim.options or {}
    if not names.keys() <= complete.keys():
        raise ValueError(_("One of the fixed options is not an option of this game."))
    return {name: complete[name] for name in names}


def _seat_range(seats: int | tuple[int, int] | SeatRange) -> SeatRange:
    if isinstance(seats, int):
        seats = (seats, seats)
    if isinstance(seats, tuple):
        seats = SeatRange(*seats)
    if not 1 <= seats.min <= seats.max <= MAX_SEATS:
        raise ValueError(_("A game has from 1 to %(max)d seats.") % {"max": MAX_SEATS})
    return seats
