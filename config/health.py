"""`GET /healthz`: whether this server can take players."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse

from gameservers.live.runtime import runtime


async def healthz(request: HttpRequest) -> HttpResponseBase:
    return JsonResponse(
        {"status": "ok" if runtime.ready else "unavailable"},
        status=200 if runtime.ready else 503,
        headers={"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"},
    )
