"""`GET /healthz`: whether this server can take players."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from gameservers.database_health import database_health
from gameservers.live.runtime import runtime


async def healthz(request: HttpRequest) -> HttpResponseBase:
    is_ready = runtime.ready and database_health.is_working
    return JsonResponse(
        {"status": "ok" if is_ready else "unavailable"},
        status=200 if is_ready else 503,
        headers={"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"},
    )
