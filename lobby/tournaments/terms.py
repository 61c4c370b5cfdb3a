"""Checks what an organiser asks for, and which formats suit a game."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine.sides import seats_by_side
from gameservers.offers import Offer
from gameservers.signals import slug_use_checked
from lobby.chat.messages import one_line
from lobby.site.times import is_known_zone
from lobby.tables import eligibility
from lobby.tables import terms as table_terms
from lobby.tournaments.models import MAX_NAME_LENGTH, Format, OpenTo, Tournament

MAX_ENTRIES = 500
MAX_ROUND_ROBIN_ENTRIES = 40
MAX_FILL = 32
MAX_ROUNDS = 20
USUAL_BREAK_SECONDS = 30
MAX_BREAK_SECONDS = 14 * 86400
MAX_NOTICE = timedelta(days=366)
# A time that was typed as "now" has passed when the form arrives.
MAX_TIME_PAST = timedelta(minutes=2)


@receiver(slug_use_checked)
def has_tournaments(slug: str, **kwargs: Any) -> bool:
    return Tournament.objects.filter(game=slug).exists()


def max_entries(tournament_format: str) -> int:
    return MAX_ROUND_ROBIN_ENTRIES if tournament_format == Format.ROUND_ROBIN else MAX_ENTRIES


def why_unsuitable(
    offer: Offer, tournament_format: str, table_size: int, options: Mapping[str, Any] | None = None
) -> str | None:
    """Say why a game cannot be played in this format at tables of this size, or return None."""
    teams = offer.teams(table_size, options)
    sides = seats_by_side(teams, table_size)
    if len(sides) < 2:
        return _("A tournament needs opponents, and this game has none at such a table.")
    if teams and any(len(side) != 2 for side in sides):
        return _("Teams enter a tournament as pairs, and this game’s teams have another size.")
    if len(sides) > 2 and tournament_format in (Format.ROUND_ROBIN, Format.LADDER):
        return _("This format is for two players or two pairs. Choose Swiss or knockout.")
    return None


def table_sizes(offer: Offer, tournament_format: str) -> list[int]:
    """Return the sizes at which the format suits the game's default options."""
    sizes = range(offer.min_seats, offer.max_seats + 1)
    return [size for size in sizes if not why_unsuitable(offer, tournament_format, size)]


def checked_tournament(
    *,
    name: str,
    game: str,
    format: str,
    options: Mapping[str, Any] | None = None,
    turn_seconds: int | None = None,
    bank_seconds: int | None = None,
    rated: bool = False,
    table_size: int | None = None,
    rounds: int | None = None,
    double: bool = False,
    all_at_once: bool | None = None,
    break_seconds: int | None = None,
    open_to: str = OpenTo.BOTH,
    fill_to: int | None = None,
    bot_level: str = "medium",
    starts_at: datetime | None = None,
    repeats_weekly: bool = False,
    time_zone: str | None = None,
) -> Tournament:
    """Return a tournament that is not yet saved. What only another format uses is left out."""
    offer = table_terms.checked_game(game)
    tournament = Tournament(
        name=checked_name(name),
        game=offer.slug,
        format=_checked_choice("format", format, Format.values),
        options=table_terms.checked_options(offer, options),
        **table_terms.checked_time_control(offer, turn_seconds, bank_seconds).as_fields(),
        rated=rated,
        open_to=_checked_choice("open_to", open_to, OpenTo.values),
    )
    _set_table(tournament, offer, offer.usual_seats if table_size is None else table_size)
    _set_rounds(tournament, rounds, double, all_at_once, break_seconds)
    if fill_to:
        _set_bots(tournament, offer, fill_to, bot_level)
    set_schedule(tournament, starts_at, repeats_weekly, time_zone)
    return tournament


def checked_name(name: str) -> str:
    return checked_line("name", name, MAX_NAME_LENGTH, _("Give the tournament a name."))


def checked_line(field: str, text: str, max_length: int, if_empty: str) -> str:
    if len(text) > max_length:
        raise Refusal.invalid(field, _("Use %(most)d characters at most.") % {"most": max_length})
    if line := one_line(text):
        return line
    raise Refusal.invalid(field, if_empty)


def set_schedule(
    tournament: Tournament, starts_at: datetime | None, repeats_weekly: bool, time_zone: str | None
) -> None:
    now = timezone.now()
    if starts_at and starts_at < now - MAX_TIME_PAST:
        raise Refusal.invalid("starts_at", _("That time has passed."))
    if starts_at and starts_at > now + MAX_NOTICE:
        raise Refusal.invalid("starts_at", _("Choose a time within a year from now."))
    if repeats_weekly and tournament.format == Format.LADDER:
        raise Refusal.invalid("repeats_weekly", _("A ladder has no end, so it cannot repeat."))
    if repeats_weekly and not starts_at:
        raise Refusal.invalid("starts_at", _("A weekly event needs a starting time."))
    if time_zone and not is_known_zone(time_zone):
        raise Refusal.invalid("time_zone", _("Name a time zone, such as Europe/Berlin."))
    tournament.starts_at = tournament.due_at = starts_at
    tournament.repeats_weekly = repeats_weekly
    tournament.time_zone = time_zone or timezone.get_current_timezone_name()
    zone = ZoneInfo(tournament.time_zone)
    tournament.local_time = starts_at.astimezone(zone).time() if starts_at else None


def _set_table(tournament: Tournament, offer: Offer, size: int) -> None:
    try:
        table_terms.checked_seats(offer, size)
    except Refusal as refusal:
        raise Refusal.invalid("table_size", refusal.message) from None
    options = tournament.options
    if why := why_unsuitable(offer, tournament.format, size, options):
        raise Refusal.invalid("format", why)
    teams, smallest = offer.teams(size, options), size
    # A field that does not divide evenly has some smaller tables, where the game allows them.
    while smallest > max(2, offer.min_seats) and not (teams or offer.teams(smallest - 1, options)):
        smallest -= 1
    tournament.table_size, tournament.min_table_size = size, smallest
    tournament.teams = list(teams) if teams else None


def _set_rounds(
    tournament: Tournament,
    rounds: int | None,
    double: bool,
    all_at_once: bool | None,
    break_seconds: int | None,
) -> None:
    if break_seconds is None:
        break_seconds = 0 if tournament.is_slow else USUAL_BREAK_SECONDS
    _check_range("break_seconds", break_seconds, 0, MAX_BREAK_SECONDS)
    tournament.break_seconds = break_seconds
    if tournament.format == Format.SWISS and rounds is not None:
        _check_range("rounds", rounds, 1, MAX_ROUNDS)
        tournament.chosen_rounds = tournament.planned_rounds = rounds
    if tournament.format == Format.ROUND_ROBIN:
        if all_at_once and not tournament.is_slow:
            raise Refusal.invalid("all_at_once", _("Only slow games can all begin at once."))
        tournament.double = double
        tournament.all_at_once = tournament.is_slow if all_at_once is None else all_at_once


def _set_bots(tournament: Tournament, offer: Offer, fill_to: int, level: str) -> None:
    _check_range("fill_to", fill_to, 0, MAX_FILL)
    eligibility.check_has_bots(offer, "fill_to")
    if tournament.rated:
        raise eligibility.no_bots("fill_to")
    tournament.fill_to = fill_to
    tournament.bot_level = table_terms.checked_level(level, "bot_level")


def _checked_choice(field: str, value: str, choices: list[str]) -> str:
    if value not in choices:
        raise Refusal.invalid(
            field, _("Choose from: %(choices)s.") % {"choices": ", ".join(choices)}
        )
    return value


def _check_range(field: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        message = _("Choose a number from %(min)d to %(max)d.") % {"min": least, "max": most}
        raise Refusal.invalid(field, message)
