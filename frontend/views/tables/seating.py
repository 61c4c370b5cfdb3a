"""The buttons of the invitation and the waiting room."""

import re
from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import GuestForm
from accounts.models import User
from accounts.refusal import Refusal
from frontend.guest_names import no_guest_if_refused
from frontend.views.tables.session import find, render_page
from games.engine import all_games
from gameservers.models import GameSession
from lobby.decks import loadouts
from lobby.members import table_invitations
from lobby.tables import seating
from lobby.tables.eligibility import can_play_rated
from lobby.tables.serializers import SeedSerializer

INVITATION_FIELDS = ("seat", "name", "deck", "seed")


@never_cache
def join(request: HttpRequest, session_id: str) -> HttpResponse:
    session = find(session_id)
    if request.method != "POST" or session.status != "open":
        return redirect("session", session_id)
    # The invitation explains how to become a member. Going there now avoids creating a guest for
    # nothing.
    if session.rated and not can_play_rated(request.user):
        return redirect("session", session_id)
    game = all_games().get(session.game)
    # The lobby's Join button sends no deck: the invitation asks for one.
    if game and game.starters and "deck" not in request.POST:
        return redirect("session", session_id)
    # Nor does it send a seed, which a slow game needs before it begins.
    if session.begins_when_full and "seed" not in request.POST:
        return redirect("session", session_id)
    # Nor does it send a name.
    if not (request.user.is_authenticated or "name" in request.POST):
        return redirect("session", session_id)
    # Nor does it choose a team. The invitation's own form sends at least one of these.
    if request.POST.keys().isdisjoint(INVITATION_FIELDS) and _has_choice_of_team(session):
        return redirect("session", session_id)
    form = GuestForm(request, request.POST)
    try:
        with no_guest_if_refused(request):
            user = request.user if isinstance(request.user, User) else form.sign_up()
            if user is None:
                return render_page(request, session, form)
            loadout = loadouts.chosen(game, user.pk, request.POST.get("deck"))
            seating.join(session_id, user, loadout, _seed(request), _seat(request))
    except Refusal as refusal:
        _explain(request, refusal)
        # A visitor who was beaten to a seat keeps the name that they typed.
        if refusal.code == "seat_taken" and not request.user.is_authenticated:
            return render_page(request, find(session_id), form)
    return redirect("session", session_id)


@require_POST
def change_deck(request: HttpRequest, session_id: str) -> HttpResponse:
    """Answers with a line for the waiting room to show."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    try:
        game = all_games().get(find(session_id).game)
        loadout = loadouts.chosen(game, request.user.pk, request.POST.get("deck"))
        seating.change_loadout(session_id, request.user, loadout)
    except Refusal as refusal:
        return HttpResponse(escape(refusal.message))
    return HttpResponse(escape(_("You will play with this deck.")))


@require_POST
def invite_member(request: HttpRequest, session_id: str) -> HttpResponse:
    """Answers with a line for the waiting room to show."""
    if not isinstance(request.user, User):
        raise PermissionDenied
    try:
        member = table_invitations.invite(session_id, request.user, request.POST.get("name", ""))
    except Refusal as refusal:
        return HttpResponse(escape(refusal.message))
    return HttpResponse(escape(_("%(name)s has been invited.") % {"name": member.name}))


@require_POST
def leave(request: HttpRequest, session_id: str) -> HttpResponse:
    return _act(request, session_id, seating.leave, then="home")


@require_POST
def add_bot(
    request: HttpRequest, session_id: str, seat: int | None = None, level: str = ""
) -> HttpResponse:
    return _act(request, session_id, seating.add_bot, request.POST.get("level", level), seat)


@require_POST
def change_seat(request: HttpRequest, session_id: str) -> HttpResponse:
    # Someone who has left in another window goes back to the invitation, for a deck and a seed.
    if not find(session_id).seat_of(request.user.pk):
        return redirect("session", session_id)
    return _act(request, session_id, partial(seating.join, seat=_seat(request)))


@require_POST
def swap(request: HttpRequest, session_id: str, seat: int) -> HttpResponse:
    other = _seat(request)
    return _act(request, session_id, seating.swap, [seat, seat if other is None else other])


@require_POST
def shuffle(request: HttpRequest, session_id: str) -> HttpResponse:
    return _act(request, session_id, seating.shuffle)


@require_POST
def remove(request: HttpRequest, session_id: str, seat: int) -> HttpResponse:
    return _act(request, session_id, seating.remove, seat, request.POST.get("occupant"))


@require_POST
def start(request: HttpRequest, session_id: str) -> HttpResponse:
    return _act(request, session_id, seating.start_now)


@require_POST
def cancel(request: HttpRequest, session_id: str) -> HttpResponse:
    return _act(request, session_id, seating.cancel, then="home")


def _act(
    request: HttpRequest,
    session_id: str,
    action: Callable[..., object],
    *arguments: object,
    then: str | None = None,
) -> HttpResponse:
    if not isinstance(request.user, User):
        raise PermissionDenied
    try:
        action(session_id, request.user, *arguments)
    except Refusal as refusal:
        _explain(request, refusal)
        return redirect("session", session_id)
    return redirect(then) if then else redirect("session", session_id)


def _has_choice_of_team(session: GameSession) -> bool:
    return len({seat.team for seat in session.seat_list if seat.is_free}) > 1


def _seat(request: HttpRequest) -> int | None:
    text = request.POST.get("seat", "")
    return int(text) if re.fullmatch("[0-9]{1,3}", text) else None


def _seed(request: HttpRequest) -> str:
    seed = SeedSerializer(data={"seed": request.POST.get("seed", "")})
    return str(seed.validated_data["seed"]) if seed.is_valid() else ""


def _explain(request: HttpRequest, refusal: Refusal) -> None:
    # The session's page explains these two itself.
    if refusal.code not in ("full", "removed"):
        messages.error(request, refusal.message)
