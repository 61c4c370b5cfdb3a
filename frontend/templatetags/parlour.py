"""The small drawings and phrases that pages share."""

from datetime import datetime
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from frontend import boards, csp_origins, shelf, wording
from frontend.look import Look, look_of
from frontend.tabs import Description, TurnAlert, tabs_of, turn_alerts_of
from gameservers.models import GameSession, Seat
from gameservers.offers import Offer, built_in_offer
from gameservers.sessions.clocks import TimeControl
from lobby.matchmaking.models import Challenge
from lobby.site import notice
from lobby.site.models import Identity, SiteNotice
from lobby.site.times import day_and_time

register = template.Library()

register.filter(day_and_time)

SEAT_COLOURS = 8


@register.simple_tag
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"></use></svg>',
        static("frontend/img/icons.svg"),
        name,
    )


@register.simple_tag
def avatar(name: str, seat: int | None = None, bot: str | bool | None = None) -> str:
    """Draw a round token with an initial.

    Its colour comes from the seat or, without one, from the name.
    """
    colour = sum(map(ord, name)) if seat is None else seat
    return format_html(
        '<span class="avatar seat-{}" aria-hidden="true">{}</span>',
        colour % SEAT_COLOURS,
        icon("bot") if bot else name[:1].upper(),
    )


@register.simple_tag(takes_context=True)
def open_tabs(context: template.RequestContext) -> list[Description]:
    """A page that is fetched only for its pane needs no strip."""
    request = context.request
    # Two blocks of a page ask, and a template's variables do not pass between blocks.
    if "parlour.tabs" not in request.META:
        request.META["parlour.tabs"] = [] if "X-Pane" in request.headers else tabs_of(request)
    tabs: list[Description] = request.META["parlour.tabs"]
    return tabs


@register.simple_tag(takes_context=True)
def running_tabs(context: template.RequestContext) -> list[TurnAlert]:
    return turn_alerts_of(context.request)


@register.simple_tag(takes_context=True)
def reachable_servers(context: template.RequestContext, tabs: list[Description]) -> str:
    """Puts the page's game servers in its policy, and spells them for its scripts."""
    if "X-Pane" in context.request.headers:
        return ""
    showing = [context["tab"]] if context.get("tab") else []
    return " ".join(csp_origins.allow(context.request, (tab["id"] for tab in [*tabs, *showing])))


@register.simple_tag(takes_context=True)
def site_look(context: template.Context) -> Look:
    """A page about a fault has no request, since it must do without the database."""
    request = context.get("request")
    return look_of(request) if request else Look(Identity())


@register.simple_tag(takes_context=True)
def absolute_url(context: template.RequestContext, path: str) -> str:
    return context.request.build_absolute_uri(path)


@register.simple_tag(takes_context=True)
def site_notice(context: template.Context) -> SiteNotice | None:
    """A page that is fetched only for its pane has no banner."""
    request = context.get("request")
    return None if request is None or "X-Pane" in request.headers else notice.current()


@register.simple_tag
def board_folder(session: GameSession) -> str:
    return boards.folder_url(session)


@register.filter
def layout_to_draw(session: GameSession) -> dict[str, Any] | None:
    return boards.layout_to_draw(session)


@register.filter
def bot_level(level: str) -> str:
    return str(wording.BOT_LEVELS.get(level, level))


@register.simple_tag
def terms_in_brief(session: GameSession) -> str:
    return wording.terms_in_brief(session)


@register.simple_tag
def challenge_in_brief(challenge: Challenge) -> str:
    if (offer := built_in_offer(challenge.game)) is None:
        return ""
    return wording.in_brief(offer, challenge.options, challenge.time_control(offer))


@register.filter
def time_left(deadline: datetime) -> str:
    return wording.time_left((deadline - timezone.now()).total_seconds())


@register.filter
def points(score: float) -> str:
    """Write halves as players do, and anything finer with up to two decimals."""
    whole, rest = divmod(score, 1)
    if rest == 0.5:
        return f"{int(whole) or ''}½"
    return formats.number_format(round(score, 2) if rest else int(whole))


@register.filter
def initials(words: str) -> str:
    """Shorten a tie-break's name, such as Sonneborn-Berger to SB."""
    return "".join(word[0] for word in words.split("-"))


@register.simple_tag
def usual_clock(slug: str) -> str:
    """Describe a game's default clock, which quick matches use."""
    offer = built_in_offer(slug)
    return wording.clock(TimeControl(offer.turn_seconds)) if offer else ""


@register.simple_tag(takes_context=True)
def game_page_url(context: template.RequestContext, slug: str) -> str:
    """It is "" for a game that has no page."""
    return reverse("game", args=[slug]) if shelf.has_page(context.request, slug) else ""


@register.inclusion_tag("parts/rules_link.html", takes_context=True)
def rules_link(context: template.RequestContext, game: GameSession | Offer) -> dict[str, str]:
    """Link to the page of a game that has rules to read there."""
    slug = game.slug if isinstance(game, Offer) else game.game
    return {"url": game_page_url(context, slug) if boards.has_help(game) else ""}


@register.simple_tag
def seat_label(seat: Seat) -> str:
    """Number a seat from 1, with its team if the table has several."""
    label = _("Seat %(number)s") % {"number": seat.index + 1}
    if seat.team is None or len(set(seat.session.teams or ())) < 2:
        return label
    return " · ".join([_("Team %(number)s") % {"number": seat.team + 1}, label])


@register.inclusion_tag("history/other_players.html")
def other_players(seat: Seat) -> dict[str, list[Seat]]:
    """Name those with whom, and against whom, a seat has played."""
    others = [each for each in seat.session.seat_list if each != seat and not each.is_free]
    partners = [each for each in others if each.is_partner_of(seat)]
    return {"partners": partners, "opponents": [each for each in others if each not in partners]}


@register.simple_tag
def game_title(slug: str) -> str:
    offer = built_in_offer(slug)
    return offer.title if offer else slug


@register.simple_tag
def game_icon(game: boards.ShownGame) -> str:
    return format_html('<img class="game-icon" src="{}" alt="">', boards.icon_url(game))


@register.simple_tag
def result_for(session: GameSession, user_id: int) -> str:
    """How a finished session went for one of its players."""
    own = session.seat_of(user_id)
    words = {"won": _("You won"), "lost": _("You lost"), "drawn": _("Drawn")}
    return words.get(session.result_of(own.index) or "", "") if own else ""
