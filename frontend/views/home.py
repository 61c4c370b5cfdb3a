"""The front page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from frontend.public_list import PublicList
from games.engine.catalog import all_games
from lobby.tables.listing import finished_sessions_of, running_sessions_of

MAX_RUNNING = 40
MAX_FINISHED = 3


@require_safe
@never_cache
def front_page(request: HttpRequest) -> HttpResponse:
    public_list = PublicList(get_language() or settings.LANGUAGE_CODE)
    context = {
        "games": all_games().values(),
        "public_list": public_list.html_without(public_list.hidden_from(request.user.pk)),
        **_my_games(request),
    }
    return render(request, "lobby/home.html", context)


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/my_games.html", _my_games(request))


def _my_games(request: HttpRequest) -> dict[str, Any]:
    if not isinstance(request.user, User):
        return {}
    running = running_sessions_of(request.user)[:MAX_RUNNING]
    finished = finished_sessions_of(request.user)[:MAX_FINISHED]
    return {"my_sessions": [*running, *finished]}
