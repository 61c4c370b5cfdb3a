"""The translations that a page's scripts use."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag, require_safe
from django.views.i18n import JavaScriptCatalog

from accounts.access import open_to_strangers


@cache
def _script(language: str) -> bytes:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog().get(HttpRequest()).content


@open_to_strangers
@require_safe
@cache_control(no_cache=True)
@etag(lambda request, language: hashlib.sha256(_script(language)).hexdigest()[:16])
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    return HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
