"""The club's logo, its colours and its house rules."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.access import open_to_strangers
from accounts.banned import open_to_banned
from frontend import colours
from frontend.look import look_of
from lobby.site.logo import SIDES
from lobby.site.models import Picture

DAY = 24 * 60 * 60


@open_to_strangers
@open_to_banned
@require_safe
def logo(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    """Any other digest leads to today's logo, so the service worker can use a fixed address."""
    if name not in SIDES:
        raise Http404
    look = look_of(request)
    if digest != look.identity.logo_digest:
        return redirect(look.picture(name))
    response = HttpResponse(Picture.objects.get(pk=name).png, content_type="image/png")
    patch_cache_control(response, max_age=365 * DAY, immutable=True)
    return response


@open_to_strangers
@open_to_banned
@require_safe
@cache_control(max_age=DAY)
def accent(request: HttpRequest, colour: str) -> HttpResponse:
    return HttpResponse(colours.stylesheet(f"#{colour}"), content_type="text/css")


@open_to_banned
@require_safe
@never_cache
def house_rules(request: HttpRequest) -> HttpResponse:
    look = look_of(request)
    if not (look.house_rules and look.admits_viewer):
        raise Http404
    return render(request, "site/house_rules.html")


urlpatterns = [
    path("site/logo/<slug:digest>/<slug:name>.png", logo, name="logo"),
    re_path(r"^site/accent/(?P<colour>[0-9a-f]{6})\.css$", accent, name="accent"),
    path("house-rules/", house_rules, name="house_rules"),
]
