"""What makes the site an installable app: its manifest, its service worker and the offline page."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.access import open_to_strangers
from accounts.banned import open_to_banned
from frontend.look import look_of
from lobby.site.logo import SIDES

SERVICE_WORKER = "frontend/js/app/service-worker.js"


@open_to_strangers
@open_to_banned
@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    look = look_of(request)
    icons = [
        {
            "src": look.picture(name),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "maskable" if name == "maskable" else "any",
        }
        for name, size in SIDES.items()
    ]
    fields = {
        "id": "/",
        "name": look.name,
        "short_name": look.name,
        "description": look.description,
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": look.masthead_colour,
        "theme_color": look.masthead_colour,
        "icons": icons,
    }
    return JsonResponse(fields, content_type="application/manifest+json")


@open_to_strangers
@open_to_banned
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A service worker looks after only the pages below its own address, so it is at the root."""
    script = Path(str(finders.find(SERVICE_WORKER))).read_bytes()
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@open_to_strangers
@open_to_banned
@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    """The browser keeps this page after a logout, so it is rendered without the request's user."""
    return HttpResponse(render_to_string("offline.html", {"look": look_of(request)}))


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("offline/", offline, name="offline"),
]
