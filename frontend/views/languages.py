"""The scripts' translations, at an address that outlives an upgrade."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe

from accounts.access import open_to_strangers
from frontend.assets import sources


@open_to_strangers
@require_safe
@cache_control(no_cache=True)
@etag(lambda request, language: sources.version())
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if (script := sources.catalogues().get(language)) is None:
        raise Http404
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
