"""The server browser, and the page on which a member hosts a server."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.refusal import Refusal
from frontend import csp_origins, wording
from frontend.forms.server_key import KeyForm
from frontend.forms.submit_once import once
from frontend.look import look_of
from gameservers.models import GameServer, GameServerQuerySet
from gameservers.offers import offers
from gameservers.registry import server_keys
from lobby.site import identity


@require_safe
@never_cache
def browser(request: HttpRequest) -> HttpResponse:
    servers = GameServer.objects.up().ranked().select_related("owner")
    in_policy = csp_origins.listed()
    rows = [
        {
            "server": server,
            "address": server.url.rstrip("/")
            if csp_origins.origin_of(server.url) in in_policy
            else "",
            "games": [
                (offer, wording.fixed_options(offer))
                for offer in identity.offered(offers(server), look_of(request).identity).values()
            ],
        }
        for server in servers
    ]
    template = "rows" if "HX-Request" in request.headers else "browser"
    return render(request, f"servers/{template}.html", {"rows": rows})


@never_cache
@once(then="host_server")
def host(request: HttpRequest) -> HttpResponse:
    form = KeyForm(request)
    context: dict[str, Any] = {"form": form, "is_open": settings.PARLOUR_SERVER_REGISTRATION}
    if isinstance(request.user, User) and form.is_valid():
        try:
            context["made"], key = server_keys.create(request.user, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            context["command"] = form.command(key)
    return render(request, "servers/host.html", context | {"servers": _states(request)})


@require_safe
@never_cache
def state(request: HttpRequest, server_id: str) -> HttpResponse:
    server = get_object_or_404(_own(request).with_placed(), pk=server_id)
    return render(request, "servers/state.html", {"server": server, "state": _state(server)})


@require_POST
def revoke(request: HttpRequest, server_id: str) -> HttpResponse:
    server = get_object_or_404(_own(request), pk=server_id)
    server_keys.revoke(server)
    messages.success(request, _("The key of %(name)s is revoked.") % {"name": server.name})
    return redirect("host_server")


def _own(request: HttpRequest) -> GameServerQuerySet:
    servers = GameServer.objects.all()
    return servers.filter(owner=request.user) if isinstance(request.user, User) else servers.none()


def _states(request: HttpRequest) -> list[tuple[GameServer, str]]:
    servers = _own(request).with_placed().order_by("revoked", "-created_at")
    return [(server, _state(server)) for server in servers]


def _state(server: GameServer) -> str:
    if server.revoked:
        return "revoked"
    if server.disabled:
        return "disabled"
    if not server.url:
        return "new"
    if server.heard_at is None:
        return "stopped"
    if not server.approved:
        return "unapproved"
    return "listed" if GameServer.objects.up().filter(pk=server.pk).exists() else "silent"


urlpatterns = [
    path("servers/", browser, name="server_browser"),
    path("servers/host/", host, name="host_server"),
    path("servers/host/<slug:server_id>/", state, name="server_state"),
    path("servers/host/<slug:server_id>/revoke/", revoke, name="revoke_server"),
]
