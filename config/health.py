"""`GET /healthz`: whether this server can take players."""

from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.decorators import async_only_middleware

from gameservers.live.runtime import runtime

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


async def healthz(request: HttpRequest) -> HttpResponseBase:
    return JsonResponse(
        {"status": "ok" if runtime.ready else "unavailable"},
        status=200 if runtime.ready else 503,
        headers={"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"},
    )


@async_only_middleware
def answer_health_checks(get_response: Handler) -> Handler:
    """Answer ahead of the Host check, since a load balancer asks by whatever address it has."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        return await (healthz if request.path_info == "/healthz" else get_response)(request)

    return middleware
