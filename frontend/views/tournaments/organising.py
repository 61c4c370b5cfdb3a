"""The organiser's pages: setting up a tournament, changing it, and correcting a result."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.refusal import Refusal
from frontend.forms import submit_once
from frontend.forms.clock import ClockForm
from frontend.forms.tournament import NameAndTimeForm, NameForm, TournamentForm
from frontend.views.tournaments.page import find
from gameservers.offers import Offer, offers
from lobby.site import identity
from lobby.tournaments import corrections, organising, terms
from lobby.tournaments.forms import CorrectionForm
from lobby.tournaments.models import Format, Pairing, Status, Tournament

View = Callable[..., HttpResponse]


def games_for_tournaments() -> dict[str, Offer]:
    offered = identity.offered(offers())
    return {slug: game for slug, game in offered.items() if terms.table_sizes(game, Format.SWISS)}


@never_cache
@login_required
@submit_once.once(then="tournaments")
def create(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    try:
        organising.check_may_organise(request.user)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("tournaments")
    games = games_for_tournaments()
    if slug is None:
        return render(request, "tournaments/choose_game.html", {"games": games.values()})
    if (game := games.get(slug)) is None:
        raise Http404
    data = request.POST if request.method == "POST" else None
    form, clock_form = TournamentForm(game, data), ClockForm(data, [game])
    if form.is_valid() and clock_form.is_valid():
        asked = form.settings() | clock_form.settings(game)
        try:
            return redirect(organising.create(cast(User, request.user), game=slug, **asked))
        except Refusal as refusal:
            form.add_refusal(refusal)
    context = {"game": game, "form": form, "clock_form": clock_form}
    return render(request, "tournaments/new.html", context)


def for_its_organiser(view: View) -> View:
    """Give the view the tournament and the user, if that is its organiser or a moderator."""

    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, tournament_id: int, **kwargs: int) -> HttpResponse:
        tournament = find(tournament_id)
        if organising.may_manage(tournament, request.user):
            return view(request, tournament, request.user, **kwargs)
        messages.error(request, _("Only the tournament’s organiser can do that."))
        return redirect(tournament)

    return guarded


@for_its_organiser
def edit(request: HttpRequest, tournament: Tournament, user: User) -> HttpResponse:
    shape = NameAndTimeForm if tournament.status == Status.OPEN else NameForm
    initial = {name: getattr(tournament, name) for name in shape.base_fields}
    if initial.get("starts_at"):
        # The field has no seconds, and would otherwise look changed.
        initial["starts_at"] = initial["starts_at"].replace(second=0)
    form = shape(request.POST if request.method == "POST" else None, initial=initial)
    if tournament.format == Format.LADDER:
        form.fields.pop("repeats_weekly", None)
    if form.is_valid():
        try:
            _change(tournament, user, form.cleaned_data, form.changed_data)
            return redirect(tournament)
        except Refusal as refusal:
            form.add_refusal(refusal)
    entries = tournament.entries.select_related("invited").prefetch_related("entrants")
    context = {"tournament": tournament, "form": form, "entries": entries}
    return render(request, "tournaments/edit.html", context)


@transaction.atomic
def _change(tournament: Tournament, user: User, asked: dict[str, Any], changed: list[str]) -> None:
    organising.rename(tournament.pk, user, asked["name"])
    if set(changed) - {"name"}:
        weekly, zone = asked.get("repeats_weekly", False), timezone.get_current_timezone_name()
        organising.reschedule(tournament.pk, user, asked["starts_at"], weekly, zone)


@for_its_organiser
def correct(
    request: HttpRequest, tournament: Tournament, user: User, round: int, table: int
) -> HttpResponse:
    pairing = get_object_or_404(Pairing, tournament=tournament, round=round, number=table)
    if why := corrections.why_final(tournament, pairing):
        messages.error(request, why)
        return redirect(tournament)
    form = CorrectionForm(request.POST if request.method == "POST" else None, pairing)
    if form.save(user):
        return redirect(tournament)
    context = {"tournament": tournament, "pairing": pairing, "form": form}
    return render(request, "tournaments/correct.html", context)


urlpatterns = [
    path("tournaments/new/", create, name="new_tournament"),
    path("tournaments/new/<slug:slug>/", create, name="new_tournament"),
    path("tournaments/<int:tournament_id>/edit/", edit, name="edit_tournament"),
    path(
        "tournaments/<int:tournament_id>/correct/<int:round>/<int:table>/",
        correct,
        name="correct_result",
    ),
]
