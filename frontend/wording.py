"""Describes a session's settings, and why it ended, in words for players."""

from contextlib import suppress
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import get_language_info, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from gameservers.models import GameSession
from gameservers.offers import Offer, offer_of
from gameservers.sessions.clocks import TimeControl

BOT_LEVELS = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}


HOUR, DAY = 3600, 86400


def duration(seconds: int) -> str:
    """Name a length of time exactly, in the largest unit that divides it."""
    if seconds % DAY == 0:
        return _days(seconds // DAY)
    if seconds % HOUR == 0:
        hours = seconds // HOUR
        return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}
    minutes, rest = divmod(seconds, 60)
    if rest:
        return ngettext("%(count)d second", "%(count)d seconds", seconds) % {"count": seconds}
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


def time_left(seconds: float) -> str:
    """Read a slow clock, as `countdown.js` does at the table: "2 days 4 h", or "4 h 10 min"."""
    days, rest = divmod(max(0, int(seconds)), DAY)
    parts = {"hours": rest // HOUR, "minutes": rest % HOUR // 60}
    if days:
        hours = _("%(hours)d h") % parts
        return f"{_days(days)} {hours}" if parts["hours"] else _days(days)
    minutes = _("%(minutes)d min") % parts
    return " ".join([_("%(hours)d h") % parts, minutes]) if parts["hours"] else minutes


def _days(count: int) -> str:
    return ngettext("%(count)d day", "%(count)d days", count) % {"count": count}


def option_label(name: str, schema: dict[str, Any]) -> str:
    return _(schema["title"]) if schema.get("title") else name.replace("_", " ").capitalize()


def is_language(schema: dict[str, Any]) -> bool:
    """Whether an option's values are the codes of languages."""
    return schema.get("format") == "language"


def option_value(value: object, schema: dict[str, Any]) -> str:
    if is_language(schema) and isinstance(value, str):
        with suppress(KeyError):
            return str(capfirst(get_language_info(value)["name_local"]))
    if isinstance(value, bool):
        return _("On") if value else _("Off")
    return _(value) if value and isinstance(value, str) else str(value)


def fixed_options(offer: Offer) -> list[tuple[str, str]]:
    """What a server does not let players choose, as labels and values."""
    schemas = offer.options_schema.get("properties", {})
    return [
        (option_label(name, schemas.get(name, {})), option_value(value, schemas.get(name, {})))
        for name, value in offer.fixed.items()
    ]


def terms(session: GameSession) -> list[tuple[str, str]]:
    """What someone who sits down agrees to, as labels and values."""
    options = _options(offer_of(session), session.options)
    bank = [(_("Time bank"), duration(session.bank_seconds))] if session.bank_seconds else []
    return [*options.values(), (_("Turn clock"), duration(session.turn_seconds)), *bank]


def clock(time_control: TimeControl) -> str:
    times = {"time": duration(time_control.turn_seconds)}
    if not time_control.bank_seconds:
        return _("%(time)s a turn") % times
    times["bank"] = duration(time_control.bank_seconds)
    return _("%(time)s a turn, with %(bank)s in the bank") % times


def terms_in_brief(session: GameSession) -> str:
    return in_brief(offer_of(session), session.options, TimeControl.of(session))


def in_brief(offer: Offer | None, options: dict[str, Any], time_control: TimeControl) -> str:
    """The clock, and then the options that are not the usual ones."""
    usual = _options(offer, {})
    unusual = [
        _("%(label)s: %(value)s") % {"label": label, "value": value}
        for name, (label, value) in _options(offer, options).items()
        if (label, value) != usual[name]
    ]
    return " · ".join([clock(time_control), *unusual])


def _options(offer: Offer | None, chosen: dict[str, Any]) -> dict[str, tuple[str, str]]:
    """Return each option's label and value, by its name."""
    schemas = offer.options_schema.get("properties", {}) if offer else {}
    described = {}
    for name, schema in schemas.items():
        value = chosen.get(name, schema.get("default"))
        # Text that a player typed must not be translated.
        is_typed = isinstance(value, str) and "enum" not in schema
        shown = value if is_typed else option_value(value, schema)
        described[name] = (option_label(name, schema), shown)
    return described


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
        "organiser": _("The tournament’s organiser has set this game’s result."),
        "rules_failed": _("The game hit a fault, and counts as a tie."),
        "deleted": _("A moderator deleted the game."),
        "abandoned": _("Everyone stopped playing, so the game was ended."),
    }.get(session.end_reason, _("The game was ended before it had a winner."))
