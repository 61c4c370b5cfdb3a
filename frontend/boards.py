"""Which board shows a game: its own, one drawn from its layout, or the generic one."""

from typing import Any

from django.templatetags.static import static

from frontend.assets import preloads
from games.engine import all_games
from games.engine.about import about_of
from games.engine.game import AnyGame
from games.engine.layout import layout_of
from gameservers.layouts import catalogue_of, translated_layout
from gameservers.models import GameSession
from gameservers.offers import Offer

ShownGame = GameSession | Offer | str
"""A slug means the installed game. A session or an offer may be of an external server's own."""

GENERIC = "engine"
# A layout's icon shows the first of these parts that it has.
ICONS = {"text_field": "words", "grid": "grid", "hand": "cards", "cards": "cards", "dice": "dice"}


def folder_url(game: ShownGame) -> str:
    """Where `board.js` and `board.css` are."""
    return static(_folder(game))


def files_to_preload(game: ShownGame) -> list[str]:
    """The names of the static files that the game's board needs."""
    if layout := _layout(game):
        return preloads.of_layout(part["type"] for part in layout["parts"])
    return preloads.of_board(_folder(game))


def icon_url(game: ShownGame) -> str:
    """The game's picture, or else its board's icon, or else one that suits its layout."""
    rules = _rules(game)
    if rules and (picture := about_of(rules).picture):
        return static(f"games/{rules.slug}/{picture}")
    layout = _layout(game)
    parts = {part["type"] for part in layout["parts"]} if layout else set()
    name = next((f"layout/icons/{icon}" for part, icon in ICONS.items() if part in parts), "icon")
    return f"{folder_url(game)}{name}.svg"


def layout_to_draw(game: ShownGame) -> dict[str, Any] | None:
    """The game's layout in the viewer's language, unless it has a board of its own."""
    layout = _layout(game)
    if layout is None:
        return None
    return translated_layout(layout, catalogue_of(_rules(game)))


def has_help(game: ShownGame) -> bool:
    """Whether an installed game's board may explain how to play. The generic board cannot."""
    rules = _rules(game)
    return bool(rules and (rules.board_folder() or (layout_of(rules) or {}).get("help")))


def help_setting(offer: Offer) -> dict[str, Any] | None:
    """What a page needs to mount a game's board for its help, as at a table with the defaults."""
    if not has_help(offer):
        return None
    fields = offer.options_schema.get("properties", {})
    return {
        "folder": folder_url(offer),
        "layout": layout_to_draw(offer),
        "seats": offer.min_seats,
        "teams": offer.teams(offer.min_seats),
        "options": {name: field.get("default") for name, field in fields.items()},
    }


def _folder(game: ShownGame) -> str:
    rules = _rules(game)
    return f"games/{rules.slug if rules and rules.board_folder() else GENERIC}/board/"


def _layout(game: ShownGame) -> dict[str, Any] | None:
    if isinstance(game, GameSession) and game.listing:
        layout: dict[str, Any] | None = game.listing.get("layout")
        return layout
    if isinstance(game, Offer) and game.listing:
        return game.listing.layout
    rules = _rules(game)
    return layout_of(rules) if rules and not rules.board_folder() else None


def _rules(game: ShownGame) -> AnyGame | None:
    if isinstance(game, str):
        return all_games().get(game)
    if isinstance(game, Offer):
        return game.rules
    # A server's own game stays its own, even if one of the same name is installed later.
    return None if game.listing else all_games().get(game.game)
