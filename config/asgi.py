"""The ASGI application. Serve it with `parlour serve`, which also runs the clocks and the bots."""

import os
from pkgutil import resolve_name

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

application = ProtocolTypeRouter(
    {
        # These are imported by name, because they import models, which needs `django.setup()`
        # first.
        "http": resolve_name("config.web.handler:RequestHandler")(),
        "websocket": resolve_name("config.routing:router"),
    }
)
