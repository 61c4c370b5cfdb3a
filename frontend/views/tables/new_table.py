"""Creating a session: by the form, or in one press."""

import re
from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.forms import GuestForm
from accounts.models import User
from accounts.refusal import Refusal
from frontend.forms.clock import ClockForm
from frontend.forms.new_table import TableForm, options_for_viewer
from frontend.guest_names import no_guest_if_refused, sign_up_unnamed
from gameservers.models import SESSION_ID_PATTERN, GameServer
from gameservers.offers import Offer, built_in_offer, offer_on, offers
from lobby.decks import loadouts
from lobby.site import identity
from lobby.tables import eligibility, placing, seating

MAX_SERVERS = 6


@never_cache
def create(request: HttpRequest, slug: str) -> HttpResponse:
    servers = GameServer.objects.with_placed()
    chosen = request.GET.get("server", "")
    # A server that has gone silent since is still shown, so that creating can say what is wrong.
    server = servers.filter(pk=chosen).first() if re.fullmatch(SESSION_ID_PATTERN, chosen) else None
    if server and server.revoked:
        messages.error(request, placing.why_unavailable(server))
        return redirect("server_browser")
    game = identity.offered(offers(server)).get(slug)
    if chosen and (server is None or game is None):
        messages.error(request, _("That server no longer offers this game."))
        return redirect("server_browser")
    if game is None:
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = TableForm(game, data, _why_not_rated(request, game, server))
    form.initial["rated"] = "rated" in request.GET and not form.why_not_rated
    guest_form = GuestForm(request, data)
    clock_form = ClockForm(data, [game], server)
    if form.is_valid() and clock_form.is_valid():
        settings = form.settings() | clock_form.settings(game)
        try:
            with no_guest_if_refused(request):
                if user := request.user if isinstance(request.user, User) else guest_form.sign_up():
                    loadout = loadouts.chosen(game.rules, user.pk, request.POST.get("deck"))
                    session = seating.create_session(
                        user, game=slug, loadout=loadout, server=chosen or None, **settings
                    )
                    return redirect("session", session.id)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    context = {
        "game": game,
        "form": form,
        "clock_form": clock_form,
        "guest_form": guest_form,
        "server": server,
        "servers": _servers_for(game, server),
    }
    return render(request, "lobby/new_table.html", context)


@require_POST
def play_bot(request: HttpRequest, slug: str) -> HttpResponse:
    game = _game(slug)
    # A game that can be played alone still gets its bot, if it has a seat for one.
    seats = game.usual_seats if game.has_bots else game.min_seats
    bots = [request.POST.get("level", "medium")] * (seats - 1)
    return _sit_down(request, game, seats, bots)


@require_POST
def invite_friends(request: HttpRequest, slug: str) -> HttpResponse:
    """Open the largest private table, since its creator can start with those who have come."""
    game = _game(slug)
    return _sit_down(request, game, game.max_seats)


def _sit_down(
    request: HttpRequest, game: Offer, seats: int, bots: Sequence[str] = ()
) -> HttpResponse:
    try:
        with no_guest_if_refused(request):
            user = request.user if isinstance(request.user, User) else sign_up_unnamed(request)
            loadout = loadouts.chosen(game.rules, user.pk, request.POST.get("deck"))
            options = options_for_viewer(game)
            session = seating.create_session(
                user, game=game.slug, seats=seats, options=options, bots=bots, loadout=loadout
            )
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("home")
    return redirect("session", session.id)


def _why_not_rated(request: HttpRequest, game: Offer, server: GameServer | None) -> str:
    if not (game.can_be_rated or game.shares_slug):
        return eligibility.why_no_opponents(game.max_seats)
    try:
        eligibility.check_own_ratings(game)
        eligibility.check_server(server)
        eligibility.check_member(request.user)
    except Refusal as refusal:
        return refusal.message
    return ""


def _servers_for(game: Offer, chosen: GameServer | None) -> list[GameServer]:
    """Return the best-ranked servers that offer the game, and the chosen one.

    The server browser lists the rest.
    """
    listed = GameServer.objects.up().ranked()
    offering = [server for server in listed if _offers_the_same(server, game)]
    shown = offering[:MAX_SERVERS]
    return [*shown, chosen] if chosen and chosen not in shown else shown


def _offers_the_same(server: GameServer, game: Offer) -> bool:
    theirs = offer_on(server, game.slug)
    return theirs is not None and theirs.shares_slug == game.shares_slug


def _game(slug: str) -> Offer:
    if (game := built_in_offer(slug)) is None:
        raise Http404
    return game
