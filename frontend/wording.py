"""Describes a session's settings, and why it ended, in words for players."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from gameservers.models import GameSession
from gameservers.offers import Offer, offer_of

BOT_LEVELS = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    if rest:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


def option_label(name: str, schema: dict[str, Any]) -> str:
    return _(schema["title"]) if schema.get("title") else name.replace("_", " ").capitalize()


def option_value(value: object) -> str:
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    return _(value) if value and isinstance(value, str) else str(value)


def fixed_options(offer: Offer) -> list[tuple[str, str]]:
    """What a server does not let players choose, as labels and values."""
    schemas = offer.options_schema.get("properties", {})
    return [
        (option_label(name, schemas.get(name, {})), option_value(value))
        for name, value in offer.fixed.items()
    ]


def terms(session: GameSession) -> list[tuple[str, str]]:
    """What someone who sits down agrees to, as labels and values."""
    offer = offer_of(session)
    schemas = offer.options_schema.get("properties", {}) if offer else {}
    options = []
    for name, schema in schemas.items():
        value = session.options.get(name, schema.get("default"))
        # Text that a player typed must not be translated.
        is_typed = isinstance(value, str) and "enum" not in schema
        options.append((option_label(name, schema), value if is_typed else option_value(value)))
    return [*options, (_("Turn clock"), duration(session.turn_seconds))]


def clock(seconds: int) -> str:
    return _("%(time)s a turn") % {"time": duration(seconds)}


def terms_in_brief(session: GameSession) -> str:
    """The clock, and then the options that are not the usual ones."""
    offer = offer_of(session)
    schemas = offer.options_schema.get("properties", {}) if offer else {}
    unusual = [
        _("%(label)s: %(value)s") % {"label": label, "value": value}
        for (name, schema), (label, value) in zip(schemas.items(), terms(session), strict=False)
        if session.options.get(name, schema.get("default")) != schema.get("default")
    ]
    return " · ".join([clock(session.turn_seconds), *unusual])


def why_it_ended(session: GameSession) -> str:
    """Explain why a session ended without a result."""
    if session.end_reason == "game_lost":
        return _("The game’s server has lost this game, so it has no result.")
    if session.end_reason == "server_gone" and session.server and session.server.revoked:
        return _("The key of the game’s server was revoked, so the game has no result.")
    if session.end_reason == "server_gone":
        return _("The game’s server went away, so the game has expired without a result.")
    if session.status == "expired":
        return _("Nothing happened here for a long time, so the table was cleared away.")
    return {
        "cancelled": _("The game was called off before it began."),
        "other_game": _("The table was closed, because its host began another game."),
        "not_ready": _("Not everyone was ready in time."),
        "not_reported": _("The game’s server did not report on this game, so it was called off."),
        "moderator": _("A moderator ended the game."),
        "deleted": _("A moderator deleted the game."),
        "abandoned": _("Everyone stopped playing, so the game was ended."),
    }.get(session.end_reason, _("The game was ended before it had a winner."))
