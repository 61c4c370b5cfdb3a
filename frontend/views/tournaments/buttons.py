"""The buttons on a tournament's page. Each leads back to it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import GuestForm
from accounts.models import User
from accounts.refusal import Refusal
from frontend.guest_names import no_guest_if_refused
from frontend.views.tournaments.page import find, render_page
from games.engine import all_games
from lobby.decks import loadouts
from lobby.tournaments import challenges, entering, organising

Action = Callable[..., object]


@never_cache
def join(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = find(tournament_id)
    if request.method != "POST":
        return redirect(tournament)
    form = GuestForm(request, request.POST)
    try:
        with no_guest_if_refused(request):
            user = request.user if isinstance(request.user, User) else form.sign_up()
            if user is None:
                return render_page(request, tournament, form)
            game = all_games().get(tournament.game)
            loadout = loadouts.chosen(game, user.pk, request.POST.get("deck"))
            entering.join(tournament_id, user, loadout or "", request.POST.get("partner"))
    except Refusal as refusal:
        if "partner" in refusal.fields:
            return render_page(request, tournament, form, partner_error=refusal.message)
        messages.error(request, refusal.message)
    else:
        if "change" in request.POST:
            messages.success(request, _("You will play with this deck."))
    return redirect(tournament)


def press(
    action: Action, request: HttpRequest, tournament_id: int, then: str = "tournament", **which: int
) -> HttpResponse:
    find(tournament_id)
    if request.method == "POST" and isinstance(request.user, User):
        try:
            action(tournament_id, request.user, **which)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    elif request.method == "POST":
        messages.error(request, _("You have been logged out. Log in and try again."))
    return redirect(then, tournament_id)


BUTTONS: dict[str, Action] = {
    "withdraw": entering.withdraw,
    "start": organising.start,
    "finish": organising.finish,
    "cancel": organising.cancel,
}
CHALLENGE_BUTTONS: dict[str, Action] = {
    "accept": challenges.accept,
    "decline": challenges.decline,
    "cancel": challenges.cancel,
}

urlpatterns = [
    path("tournaments/<int:tournament_id>/join/", join, name="tournament_join"),
    *(
        path(
            f"tournaments/<int:tournament_id>/{name}/",
            partial(press, action),
            name=f"tournament_{name}",
        )
        for name, action in BUTTONS.items()
    ),
    *(
        path(
            f"tournaments/<int:tournament_id>/entries/<int:entry_id>/{name}/",
            partial(press, action, then="edit_tournament"),
            name=f"tournament_{name}",
        )
        for name, action in {"remove": organising.remove, "readmit": organising.readmit}.items()
    ),
    path(
        "tournaments/<int:tournament_id>/entries/<int:entry_id>/challenge/",
        partial(press, challenges.challenge),
        name="ladder_challenge",
    ),
    *(
        path(
            f"tournaments/<int:tournament_id>/challenges/<int:challenge_id>/{name}/",
            partial(press, action),
            name=f"ladder_{name}",
        )
        for name, action in CHALLENGE_BUTTONS.items()
    ),
]
