"""Reads and writes WebSocket frames directly, for both daphne and uvicorn.

ASGI's `send` costs a task for each message, and cannot say how far behind a client is.
"""

import socket
import struct
from contextlib import suppress
from typing import Any

MAX_SOCKET_MESSAGE_BYTES = 16 * 1024
# This leaves room for the hundred frames that a client may be sent at once when it catches up.
MAX_UNSENT_BYTES = 1024 * 1024
MAX_UNREAD_MESSAGES = 32
KERNEL_BUFFER_BYTES = 64 * 1024
KERNEL_SEND_TIMEOUT_MS = 60_000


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
    """Limit the kernel's send buffer.

    By default it holds megabytes, without end, for a client that does not read.
    """
    with suppress(OSError):
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            connection.setsockopt(
                socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, KERNEL_SEND_TIMEOUT_MS
            )


class FastFrameReader:
    """Reads the usual message, one short text frame, without the server's general parser.

    That parser costs as much as the rules do. It still gets every other frame, whole and in order.
    """

    __slots__ = ("_fragmented", "_owed", "_start")

    def __init__(self) -> None:
        self._start = b""
        """The first bytes of a frame whose length is not known yet."""
        self._owed = 0
        """How much of the current frame the general parser has yet to get."""
        self._fragmented = False

    def text_of(self, data: bytes) -> str | None:
        """The message, if `data` is just that. With None, hand `data` to the general parser."""
        size = len(data) - 6
        at_rest = not (self._owed or self._start or self._fragmented)
        if at_rest and 0 < size < 126 and data[0] == 0x81 and data[1] == 0x80 | size:
            mask = (data[2:6] * 32)[:size]
            try:
                return (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size).decode()
            except UnicodeDecodeError:
                return None
        self._follow(data)
        return None

    def _follow(self, data: bytes) -> None:
        """Keep track of where frames begin."""
        data, at = self._start + data, self._owed
        while at + 2 <= len(data):
            size, mask = data[at + 1] & 0x7F, 4 if data[at + 1] & 0x80 else 0
            end_of_size = at + 2 + {126: 2, 127: 8}.get(size, 0)
            if end_of_size > len(data):
                break
            if size >= 126:
                size = int.from_bytes(data[at + 2 : end_of_size])
            if not data[at] & 0x08:
                self._fragmented = not data[at] & 0x80
            at = end_of_size + mask + size
        self._start, self._owed = data[at:], max(0, at - len(data))
