"""Starting a quick match or a challenge, and the tray in which every page shows them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GuestForm
from accounts.models import User
from accounts.refusal import Refusal
from frontend.guest_names import no_guest_if_refused, sign_up_unnamed
from games.engine.catalog import all_games
from lobby.decks import loadouts
from lobby.matchmaking import challenges, quick_match
from lobby.tables import eligibility, terms

MAX_RECEIVED = 3


@require_POST
def seek(request: HttpRequest, slug: str) -> HttpResponse:
    try:
        game = terms.checked_game(slug).rules
        with no_guest_if_refused(request):
            user = request.user if isinstance(request.user, User) else sign_up_unnamed(request)
            quick_match.start(user, slug, loadouts.chosen(game, user.pk, request.POST.get("deck")))
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("home")


@never_cache
def challenge(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    asked = data or request.GET
    games = {
        slug: game for slug, game in all_games().items() if game.min_seats <= 2 <= game.max_seats
    }
    slug = asked.get("game") or next(iter(games))
    guest_form, error = GuestForm(request, data), None
    if data is not None:
        # The form has a field named "deck" for each game that takes one, in this order.
        with_decks = [game.slug for game in games.values() if game.starters]
        deck = dict(zip(with_decks, data.getlist("deck"), strict=False)).get(slug)
        try:
            with no_guest_if_refused(request):
                if user := request.user if isinstance(request.user, User) else guest_form.sign_up():
                    loadout = loadouts.chosen(games.get(slug), user.pk, deck)
                    challenges.send(user, data.get("opponent", ""), slug, "rated" in data, loadout)
                    return redirect("home")
        except Refusal as refusal:
            error = refusal.message
    context = {
        "games": games.values(),
        "chosen": slug,
        "opponent": asked.get("opponent", ""),
        "rated": "rated" in asked,
        "can_play_rated": eligibility.can_play_rated(request.user),
        "guest_form": guest_form,
        "error": error,
    }
    return render(request, "matchmaking/challenge.html", context)


@require_safe
@never_cache
def tray(request: HttpRequest) -> HttpResponse:
    user, games = request.user, all_games()
    if not isinstance(user, User):
        return HttpResponse()
    own = quick_match.current(user)
    received = challenges.received_by(user)[:MAX_RECEIVED]
    context = {
        "seek": own,
        "may_be_rated": eligibility.can_play_rated(user),
        "sought": own and games.get(own.game),
        "bot_offered": own and quick_match.offers_bot(own),
        "received": [(one, games.get(one.game)) for one in received],
        "sent": [(one, games.get(one.game)) for one in challenges.sent_by(user)],
    }
    return render(request, "matchmaking/tray.html", context)


urlpatterns = [
    path("play/<slug:slug>/quick/", seek, name="quick_match"),
    path("challenge/", challenge, name="challenge"),
    path("matchmaking/", tray, name="matchmaking_tray"),
]
