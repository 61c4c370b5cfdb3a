"""Routes sockets, and keeps other sites and strangers away from those that go by a cookie."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import URLPattern, re_path

from accounts import access
from accounts.addresses.origins import is_same_origin
from config.server.connections.request_limits import Application
from frontend.live import routing as page_sockets
from gameservers.live import routing as play_sockets
from gameservers.threads import in_thread
from lobby.classic import routing as classic_sockets
from lobby.notifications import socket as notification_socket

refuse: Application = WebsocketDenier.as_asgi()


def same_origin_only(inner: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        allowed = is_same_origin(headers.get(b"origin"), headers.get(b"host", ""))
        await (inner if allowed else refuse)(scope, receive, send)

    return application


def admitted_only(inner: Application) -> Application:
    """On a private site, refuse everyone but members."""

    async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
        allowed = await in_thread(access.admits, scope["user"])
        await (inner if allowed else refuse)(scope, receive, send)

    return application


def with_cookies(route: URLPattern) -> URLPattern:
    guarded: Any = same_origin_only(AuthMiddlewareStack(admitted_only(route.callback)))
    return URLPattern(route.pattern, guarded, route.default_args, route.name)


router = URLRouter(
    [
        # A ticket is the only credential here, and it may come from another Parlour's page.
        *play_sockets.urlpatterns,
        # This one takes a token, and never a cookie.
        *notification_socket.urlpatterns,
        *map(with_cookies, page_sockets.urlpatterns),
        *map(with_cookies, classic_sockets.urlpatterns),
        re_path("", refuse),  # type: ignore[arg-type]
    ]
)
