"""A host's ASGI application. Sockets come from any origin: a ticket is the only credential."""

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.core.handlers.asgi import ASGIHandler
from django.urls import re_path

from gameservers.live import routing

application = ProtocolTypeRouter(
    {
        "http": ASGIHandler(),
        "websocket": URLRouter([*routing.urlpatterns, re_path("", WebsocketDenier.as_asgi())]),
    }
)
