"""What the tab strip reads and stores."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend import tabs
from frontend.views.session import find


@require_safe
@never_cache
def listing(request: HttpRequest) -> HttpResponse:
    listed = tabs.summonses_of(request) if "running" in request.GET else tabs.tabs_of(request)
    return JsonResponse({"tabs": listed})


@require_http_methods(["PUT", "DELETE"])
def open_or_close(request: HttpRequest, session_id: str) -> HttpResponse:
    response = HttpResponse(status=204)
    tabs.store(request, response, find(session_id), is_open=request.method == "PUT")
    return response
