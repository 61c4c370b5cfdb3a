import hmac

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe

from accounts.refusal import Refusal
from config.web.health import healthz
from config.web.metrics import metrics

MAX_NONCE_LENGTH = 512


@require_safe
async def proof(request: HttpRequest) -> JsonResponse:
    """Shows the lobby that whoever answers at this address holds the key."""
    nonce = request.GET.get("nonce", "")
    if not 0 < len(nonce) <= MAX_NONCE_LENGTH:
        message = f"Give a nonce of 1 to {MAX_NONCE_LENGTH} characters."
        return Refusal("invalid", message, 400).as_response()
    key: str = settings.PARLOUR_SERVER_KEY  # type: ignore[misc]  # mypy knows a lobby's settings.
    digest = hmac.digest(key.encode(), nonce.encode(), "sha256")
    return JsonResponse({"proof": digest.hex()}, headers={"Cache-Control": "no-store"})


def handler404(request: HttpRequest, exception: Exception) -> JsonResponse:
    message = "This is a Parlour game server. It has no pages: play on it through its lobby."
    return Refusal("not_found", message, 404).as_response()


urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path(".well-known/parlour-server", proof),
]
