"""A game's own page: the ways to play it, its rules, its open tables and its leaders."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend import boards, shelf, wording
from frontend.public_list import PublicList
from lobby.ratings import leaderboards

MAX_LEADERS = 5


@require_safe
@never_cache
def page(request: HttpRequest, slug: str) -> HttpResponse:
    game = shelf.find(request, slug)
    if game is None:
        raise Http404
    tables = PublicList(get_language() or settings.LANGUAGE_CODE, slug)
    context = {
        "game": game,
        "bot_levels": wording.BOT_LEVELS,
        "help_setting": boards.help_setting(game.offer),
        "open_tables": tables.html_without(tables.hidden_from(request.user.pk)),
        "places": leaderboards.top(slug, MAX_LEADERS) if game.offer.can_be_rated else None,
    }
    return render(request, "lobby/game.html", context)
