"""What a server is given to run."""

import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Site:
    application: Any
    listener: socket.socket
    start: Callable[[], Awaitable[None]]
    """Awaited on the server's loop before the first connection is accepted."""
    announce: Callable[[], None]
    """Called once the site has started."""
    stop: Callable[[], Awaitable[None]]
    """Awaited on the same loop after SIGINT or SIGTERM, when the connections are closed."""
    notice_seconds: float = 0
    """How long to keep serving after the signal, while /healthz turns a load balancer away."""
