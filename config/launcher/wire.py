"""What daphne and uvicorn share in sending straight to a socket.

ASGI's `send` costs a task for each message, and cannot say how far behind a client is.
"""

import socket
import struct
from contextlib import suppress
from typing import Any

MAX_SOCKET_MESSAGE = 16 * 1024
# Above the hundred frames that a client may be sent at once when it catches up.
MAX_UNSENT_BYTES = 1024 * 1024
KERNEL_BUFFER_BYTES = 64 * 1024
STALLED_MS = 60_000


def text_frame(text: str) -> bytes:
    """One whole text message as a server sends it (RFC 6455, section 5.2)."""
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 65536:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload


def bound_kernel_buffer(connection: Any) -> None:
    """Left alone, the kernel keeps megabytes for a client that does not read, and for ever."""
    with suppress(OSError):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MS)
