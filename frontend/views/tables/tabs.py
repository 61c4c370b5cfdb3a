"""What the tab strip reads and stores."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import User
from frontend import tabs
from frontend.views.tables.session import find
from lobby.matchmaking import rematch


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    listed = tabs.turn_alerts_of(request) if "running" in request.GET else tabs.tabs_of(request)
    return JsonResponse({"tabs": listed})


@require_http_methods(["PUT", "DELETE"])
def open_or_close(request: HttpRequest, session_id: str) -> HttpResponse:
    response = HttpResponse(status=204)
    session, is_open = find(session_id), request.method == "PUT"
    if session.is_slow:
        return response
    tabs.store(request, response, session, is_open=is_open)
    if session.has_ended and not is_open and isinstance(request.user, User):
        # Without the tab, the player would no longer see that their offer stands.
        rematch.withdraw(session, request.user)
    return response
