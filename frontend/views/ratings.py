"""Leaderboards and profiles."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.refusal import Refusal
from frontend.look import look_of
from frontend.rating_graph import graph_of
from games.engine import all_games
from lobby.ratings import leaderboards, profiles
from lobby.ratings.models import ESTABLISHED_AFTER, MIN_OPPONENTS
from lobby.site import identity
from lobby.tables.eligibility import can_play_rated
from lobby.tournaments.listing import places_of

MAX_PLACES = 20


@require_safe
@never_cache
def leaderboard(request: HttpRequest, slug: str = "") -> HttpResponse:
    rated = leaderboards.rated_games()
    games = identity.offered(rated, look_of(request).identity)
    slug = slug or next(iter(games or rated), "")
    if slug not in rated:
        raise Http404
    places = leaderboards.top(slug)
    own = leaderboards.place_of(request.user.pk, slug) if request.user.pk else None
    if own and own[0] > len(places):
        places.append(own)
    context = {
        "games": games.items(),
        "slug": slug,
        "title": rated[slug],
        "is_built_in": slug in games and slug in all_games(),
        "places": places,
        "is_member": can_play_rated(request.user),
        "established_after": ESTABLISHED_AFTER,
        "min_opponents": MIN_OPPONENTS,
    }
    return render(request, "ratings/leaderboard.html", context)


@require_safe
@never_cache
def profile(request: HttpRequest, user_id: int) -> HttpResponse:
    try:
        player = profiles.get_player(user_id)
    except Refusal:
        raise Http404 from None
    recent = [
        (seat, session.result_of(seat.index) or "none")
        for session in profiles.recent_public_games(player)
        if (seat := session.seat_of(player.pk))
    ]
    context = {
        "player": player,
        "standings": [(game, graph_of(game.changes)) for game in profiles.standings_of(player)],
        "your_record": profiles.record_against(request.user, player),
        "recent": recent,
        "places": places_of(player.pk)[:MAX_PLACES],
    }
    return render(request, "ratings/profile.html", context)
