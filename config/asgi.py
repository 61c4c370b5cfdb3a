"""The ASGI application. Serve it with `parlour serve`, which also runs the clocks and the bots."""

import os
from pkgutil import resolve_name

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = ProtocolTypeRouter(
    {
        "http": get_asgi_application(),
        # By name, because consumers import models, which the line above makes possible.
        "websocket": resolve_name("config.sockets:router"),
    }
)
