"""The games that a host offers, and the options that its operator has fixed."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from games.engine import all_games, catalog
from games.engine.sides import has_bots, sides_of
from gameservers.layouts import published_layout
from gameservers.offers import Listing, SeatRange

OfferedGames = Mapping[str, Listing]


class BadOffer(Exception):
    """The message is one line for the operator."""


def compose(slugs: Sequence[str], assignments: Sequence[str]) -> OfferedGames:
    """The games for some `--game SLUG` and `--set [GAME.]OPTION=VALUE` arguments."""
    games = all_games()
    for slug in slugs:
        if slug not in games:
            raise BadOffer(f"--game must be one of {', '.join(games)}, not {slug!r}.")
    schemas = {slug: games[slug].options_schema() for slug in slugs or games}
    known = [(slug, name) for slug in schemas for name in schemas[slug].get("properties", ())]
    fixed: dict[str, dict[str, Any]] = {slug: {} for slug in schemas}
    for assignment in assignments:
        wanted, equals, value = assignment.partition("=")
        if not equals:
            raise BadOffer(f"--set must look like OPTION=VALUE, not {assignment!r}.")
        meant = [(slug, name) for slug, name in known if wanted in (name, f"{slug}.{name}")]
        if not meant:
            choices = ", ".join(f"{slug}.{name}" for slug, name in known) or "none"
            raise BadOffer(
                f"--set: no game on offer has the option {wanted!r}. Options: {choices}."
            )
        # A bare name that fitted an older game goes on meaning only that, unless games are named.
        older = [(slug, name) for slug, name in meant if not catalog.is_newer_built_in(slug)]
        if older and not slugs:
            meant = older
        for slug, name in meant:
            fixed[slug][name] = value
    return {slug: _listing(slug, _typed(slug, fixed[slug]), schemas[slug]) for slug in schemas}


def as_announced(offered: OfferedGames) -> dict[str, list[Listing]]:
    """The fields of a registration. An older lobby would mistake a newer built-in game for another.

    So those go in a field of their own, which such a lobby ignores.
    """
    newer = [slug for slug in offered if catalog.is_newer_built_in(slug)]
    return {
        "games": [listing for slug, listing in offered.items() if slug not in newer],
        "built_in_games": [offered[slug] for slug in newer],
    }


def _listing(slug: str, fixed: dict[str, Any], options_schema: dict[str, Any]) -> Listing:
    """A lobby may lack a game and needs it in full, but takes a newer built-in one by its slug."""
    if catalog.is_newer_built_in(slug):
        return Listing(slug, fixed)
    rules = all_games()[slug]
    return Listing(
        slug,
        fixed,
        rules.title,
        SeatRange(rules.min_seats, rules.max_seats),
        options_schema,
        published_layout(rules),
        sides=sides_of(rules),
        bots=has_bots(rules),
    )


def _typed(slug: str, texts: dict[str, Any]) -> dict[str, Any]:
    try:
        options = msgspec.convert(texts, all_games()[slug].options_type, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadOffer(f"--set does not suit {slug}: {error}.".replace("$.", "")) from None
    values = msgspec.to_builtins(options)
    return {name: values[name] for name in texts}
