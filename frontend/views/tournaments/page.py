"""A tournament's own page, the part of it that is kept live, and its view for a projector."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.addresses.shared_link import SharedLink
from accounts.forms import GuestForm
from frontend import wording
from frontend.views.tournaments import ladder
from frontend.views.tournaments.results import Results
from gameservers.offers import built_in_offer
from lobby.tables.eligibility import can_play_rated
from lobby.tournaments import entering, organising, seating
from lobby.tournaments.models import Format, OpenTo, Tournament

# The projector's stylesheet has a size of type for each of these numbers of rows.
PROJECTED_ROWS = (8, 14, 20, 28, 40)


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return render_page(request, find(tournament_id), GuestForm(request))


@require_safe
@never_cache
def live(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return render(request, "tournaments/live.html", _for_viewer(request, find(tournament_id)))


@require_safe
@never_cache
def projector(request: HttpRequest, tournament_id: int) -> HttpResponse:
    """It looks the same whoever is logged in."""
    tournament = find(tournament_id)
    results = Results(tournament)
    is_bracket = results.bracket and not results.podium
    needed = 3 * len(results.bracket[0][1]) if is_bracket else len(results.lines)
    rows = next((each for each in PROJECTED_ROWS if each >= needed), PROJECTED_ROWS[-1])
    context = {**_for_anyone(tournament), "results": results, "rows": rows}
    if "HX-Request" in request.headers:
        return render(request, "tournaments/projected.html", context)
    context["link"] = SharedLink.to(tournament.get_absolute_url(), request)
    return render(request, "tournaments/projector.html", context)


def find(tournament_id: int) -> Tournament:
    return get_object_or_404(Tournament, pk=tournament_id)


def render_page(
    request: HttpRequest, tournament: Tournament, guest_form: GuestForm, partner_error: str = ""
) -> HttpResponse:
    offer = built_in_offer(tournament.game)
    context = {
        **_for_viewer(request, tournament),
        "guest_form": guest_form,
        "partner": request.POST.get("partner", ""),
        "partner_error": partner_error,
        "has_decks": bool(offer and offer.rules and offer.rules.starters),
        "terms": wording.in_brief(offer, tournament.options, tournament.time_control),
        "break": tournament.break_seconds and wording.duration(tournament.break_seconds),
        "link": SharedLink.to(tournament.get_absolute_url(), request),
    }
    return render(request, "tournaments/page.html", context)


def _for_anyone(tournament: Tournament) -> dict[str, Any]:
    due = tournament.next_round_at if tournament.started_at else tournament.starts_at
    return {
        "tournament": tournament,
        "due": due,
        "seconds_left": max(0, round((due - timezone.now()).total_seconds())) if due else None,
        "is_waiting_for_site": not (tournament.has_ended or seating.can_start_games(tournament)),
        "next_week": tournament.repeats_weekly and getattr(tournament, "next", None),
    }


def _for_viewer(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    user, asked = request.user, request.GET
    entry = entering.entry_of(tournament, user.pk)
    results = Results(
        tournament, entry.pk if entry else None, asked.get("page"), asked.get("round")
    )
    context = {
        **_for_anyone(tournament),
        "results": results,
        "chosen_round": asked.get("round", ""),
        "entry": entry,
        "may_manage": organising.may_manage(tournament, user),
        "needs_account": tournament.rated and not can_play_rated(user),
        "is_for_viewer": entering.is_open_to(tournament, getattr(user, "is_bot", False)),
        "is_for_bots": tournament.open_to == OpenTo.BOTS,
    }
    if tournament.in_pairs and user.pk and tournament.takes_entries and not entry:
        context["asking"] = tournament.entries.asking_for(user.pk)
    if tournament.format == Format.LADDER:
        context |= ladder.challenges_for(tournament, entry, results)
    return context


urlpatterns = [
    path("tournaments/<int:tournament_id>/", page, name="tournament"),
    path("tournaments/<int:tournament_id>/live/", live, name="tournament_live"),
    path("tournaments/<int:tournament_id>/projector/", projector, name="tournament_projector"),
]
