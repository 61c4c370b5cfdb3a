from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe

from accounts.access import open_to_strangers
from gameservers.registry import signing_keys


@open_to_strangers
@require_safe
def jwks(request: HttpRequest) -> JsonResponse:
    return JsonResponse(signing_keys.jwks())


urlpatterns = [path(".well-known/jwks.json", jwks, name="jwks")]
