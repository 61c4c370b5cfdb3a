from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe

from gameservers.registry import signing_keys


@require_safe
def jwks(request: HttpRequest) -> JsonResponse:
    return JsonResponse(signing_keys.jwks())


urlpatterns = [path(".well-known/jwks.json", jwks, name="jwks")]
