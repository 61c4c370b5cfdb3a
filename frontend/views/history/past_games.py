"""My past games, a page at a time."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from games.engine.catalog import all_games
from lobby.history import past_games
from lobby.history.record_access import available_records


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    slug = request.GET.get("game", "")
    if slug and slug not in all_games():
        raise Http404
    before, after = _cursor(request, "before"), _cursor(request, "after")
    found = past_games.Page([], None, None)
    if isinstance(request.user, User):
        found = past_games.page_of(request.user, game=slug, before=before, after=after)
    context = {
        "games": all_games(),
        "chosen": all_games().get(slug),
        "page": found,
        "rows": [
            (seat, seat.session.result_of(seat.index) or "none", available_records(seat.session))
            for seat in found.seats
        ],
        "is_past_the_end": before is not None and not found.seats,
    }
    return render(request, "history/list.html", context)


def _cursor(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name)
    if text is None:
        return None
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Http404
    return int(text)
