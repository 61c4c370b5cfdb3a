"""Starting a quick match or a challenge, and the tray in which every page shows them."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import GuestForm
from accounts.models import User
from accounts.refusal import Refusal
from frontend.forms.clock import ClockForm
from frontend.guest_names import no_guest_if_refused, sign_up_unnamed
from games.engine.catalog import all_games
from gameservers.offers import built_in_offer, offers
from lobby.decks import loadouts
from lobby.matchmaking import challenges, quick_match
from lobby.matchmaking.models import Challenge
from lobby.notifications import inbox
from lobby.site import identity
from lobby.tables import eligibility, terms
from lobby.tournaments.listing import table_calling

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
    offered = identity.offered(all_games())
    games = {slug: game for slug, game in offered.items() if game.min_seats <= 2 <= game.max_seats}
    slug = asked.get("game") or next(iter(games), "")
    guest_form, error = GuestForm(request, data), None
    on_offer = offers().values()
    clock_form = ClockForm(data, on_offer)
    # The page hides the choice of a rated game while one of these is chosen.
    casual_only = [offer.slug for offer in on_offer if not offer.has_opponents(2)]
    if data is not None and clock_form.is_valid():
        # The form has a field named "deck" for each game that takes one, in this order.
        with_decks = [game.slug for game in games.values() if game.starters]
        deck = dict(zip(with_decks, data.getlist("deck"), strict=False)).get(slug)
        try:
            with no_guest_if_refused(request):
                if user := request.user if isinstance(request.user, User) else guest_form.sign_up():
                    loadout = loadouts.chosen(games.get(slug), user.pk, deck)
                    clock = clock_form.settings(terms.checked_game(slug))
                    opponent = data.get("opponent", "")
                    rated = "rated" in data and slug not in casual_only
                    sent = challenges.send(user, opponent, slug, rated, loadout, **clock)
                    if sent.is_slow:
                        messages.success(request, _("Your challenge is sent, and waits two weeks."))
                    return redirect("home")
        except Refusal as refusal:
            error = refusal.message
    context = {
        "games": games.values(),
        "casual_only": casual_only,
        "chosen": slug,
        "opponent": asked.get("opponent", ""),
        "rated": "rated" in asked,
        "can_play_rated": eligibility.can_play_rated(request.user),
        "guest_form": guest_form,
        "clock_form": clock_form,
        "error": error,
    }
    return render(request, "matchmaking/challenge.html", context)


@never_cache
@login_required
def challenge_page(request: HttpRequest, challenge_id: int) -> HttpResponse:
    """Show one challenge, for its opponent to answer or its sender to withdraw."""
    user = cast(User, request.user)
    try:
        shown = challenges.find(challenge_id, user)
        if request.method == "POST":
            shown = _answer(request, user, shown)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("home")
    if shown.session_id:
        return redirect("session", shown.session_id)
    if request.method == "POST":
        return redirect("home")
    inbox.mark_read([user.pk], challenge=shown)
    return render(request, "matchmaking/answer.html", {"challenge": shown})


@transaction.atomic
def _answer(request: HttpRequest, user: User, shown: Challenge) -> Challenge:
    if shown.challenger == user:
        return challenges.withdraw(shown.pk, user)
    if "accept" not in request.POST:
        return challenges.decline(shown.pk, user)
    loadout = loadouts.chosen(all_games().get(shown.game), user.pk, request.POST.get("deck"))
    accepted = challenges.accept(shown.pk, user, loadout)
    # The table is about to open, so its start need not be pushed to this player.
    inbox.mark_read([user.pk], session=accepted.session_id)
    return accepted


@require_safe
@never_cache
def tray(request: HttpRequest) -> HttpResponse:
    """Slow challenges wait for days, so they are on the front page instead."""
    user = request.user
    if not isinstance(user, User):
        return HttpResponse()
    own = quick_match.current(user)
    sought = built_in_offer(own.game) if own else None
    has_opponents = sought is not None and sought.has_opponents(2)
    context = {
        "seek": own,
        "may_be_rated": has_opponents and eligibility.can_play_rated(user),
        "sought": sought,
        "has_opponents": has_opponents,
        "bot_offered": own and quick_match.offers_bot(own),
        "received": challenges.received_by(user).live()[:MAX_RECEIVED],
        "sent": challenges.sent_by(user).live(),
        "calling": table_calling(user.pk),
    }
    return render(request, "matchmaking/tray.html", context)


urlpatterns = [
    path("play/<slug:slug>/quick/", seek, name="quick_match"),
    path("challenge/", challenge, name="challenge"),
    path("challenge/<int:challenge_id>/", challenge_page, name="challenge_page"),
    path("matchmaking/", tray, name="matchmaking_tray"),
]
