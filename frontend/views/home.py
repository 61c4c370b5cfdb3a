"""The front page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from frontend import shelf
from frontend.public_list import PublicList
from lobby.decks import library
from lobby.matchmaking import challenges, rematch
from lobby.tables import turns
from lobby.tables.listing import finished_sessions_of
from lobby.tournaments import listing as tournaments
from lobby.visits import seen

MAX_UNFOLDED_GAMES = 8
MAX_FINISHED = 3
MAX_OFFERS = 20
MAX_TOURNAMENTS = 4


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    if "deck" in request.GET and shelf.has_page(request, library.GAME):
        # A deck's Play button leads here, since its game may have no page.
        return redirect(reverse("game", args=[library.GAME], query={"deck": request.GET["deck"]}))
    games = shelf.shelf_for(request)
    public_list = PublicList(get_language() or settings.LANGUAGE_CODE)
    context = {
        "games": games[:MAX_UNFOLDED_GAMES],
        "more_games": games[MAX_UNFOLDED_GAMES:],
        "public_list": public_list.html_without(public_list.hidden_from(request.user.pk)),
        "tournaments": tournaments.under_way(request.user.pk)[:MAX_TOURNAMENTS],
        **_my_games(request),
    }
    return render(request, "lobby/home.html", context)


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    """Render both of the front page's lists of the user's games."""
    return render(request, "lobby/my_lists.html", _my_games(request))


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """Count the other games in which it is the user's turn, and name the most urgent."""
    games = turns.games_of(request.user) if isinstance(request.user, User) else []
    here = request.GET.get("after")
    ids = [game.session.id for game in turns.most_urgent_first(games) if game.session.id != here]
    return JsonResponse(
        {"count": len(ids), "url": reverse("session", args=ids[:1]) if ids else None}
    )


def _my_games(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    if not isinstance(user, User):
        return {}
    games = turns.games_of(user)
    rematches = list(rematch.slow_offers_to(user)[:MAX_OFFERS])
    results = [each for each in finished_sessions_of(user)[:MAX_FINISHED] if each not in rematches]
    listed = [*(game.session for game in games), *rematches, *results]
    unread = seen.unread_messages(user, [session.id for session in listed if session.is_slow])
    asked = [game for game in games if game.is_asked and not game.due_at]
    others = [game for game in games if not (game.due_at or game.is_asked)]
    sent = challenges.sent_by(user).slow().filter(session=None)[:MAX_OFFERS]

    def rows(some: list[turns.OwnGame]) -> list[tuple[turns.OwnGame, int]]:
        return [(game, unread.get(game.session.id, 0)) for game in some]

    return {
        "my_turns": rows([*turns.most_urgent_first(games), *asked]),
        "my_other_games": rows(sorted(others, key=lambda game: game.session.is_slow)),
        "my_results": [(session, unread.get(session.id, 0)) for session in results],
        "rematches": [(session, unread.get(session.id, 0)) for session in rematches],
        "received": challenges.received_by(user).slow()[:MAX_OFFERS],
        "sent": sent,
        "plays_slow_games": bool(sent) or any(game.session.is_slow for game in games),
    }
