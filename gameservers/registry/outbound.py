"""Sends one HTTP request to an address that a user chose: a game server's or a push service's.

It uses a bare socket, so that the request goes to exactly the IP addresses that were checked, past
no proxy and on to no redirect, with one deadline and one byte limit for the whole reply. Deadlines
are on the monotonic clock.
"""

import io
import socket
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import Any, cast

from gameservers.registry.addresses import Address

MAX_REPLY_BYTES = 16 * 1024

# The system's resolver has no time-out, so it runs in another thread that can be abandoned.
_resolvers = ThreadPoolExecutor(16, "resolver")
_tls = cache(ssl.create_default_context)


class ReplyTooLong(HTTPException):
    pass


def resolve(address: Address, deadline: float) -> list[str]:
    """Return the IP addresses of a host, for the caller to check. Raises `OSError`."""
    lookup = _resolvers.submit(
        socket.getaddrinfo, address.host, address.port, type=socket.SOCK_STREAM
    )
    try:
        return list(dict.fromkeys(str(found[4][0]) for found in lookup.result(_left(deadline))))
    finally:
        lookup.cancel()


def exchange(
    address: Address, resolved: list[str], request: bytes, deadline: float
) -> tuple[int, bytes]:
    """Send a request, and return the status and the body of the reply.

    Raises `OSError`, or `HTTPException` or `ValueError` for a reply that is not HTTP.
    """
    with _connect(address, resolved, deadline) as connection:
        connection.sendall(request)
        with HTTPResponse(cast(socket.socket, _Reply(connection, deadline))) as response:
            response.begin()
            return response.status, response.read(MAX_REPLY_BYTES)


def _connect(address: Address, resolved: list[str], deadline: float) -> socket.socket:
    """Try each address in turn: a name may have one for IPv6 on which nothing listens."""
    failure = OSError()
    for tried, ip in enumerate(resolved):
        share = _left(deadline) / (len(resolved) - tried)
        try:
            connection = socket.create_connection((ip, address.port), share)
        except OSError as error:
            failure = error
            continue
        if address.scheme == "http":
            return connection
        # Wrapping takes the socket over, so this closes it only on a failure.
        with connection:
            connection.settimeout(_left(deadline))
            return _tls().wrap_socket(connection, server_hostname=address.host)
    raise failure


def _left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


class _Reply(io.RawIOBase):
    """Wraps the socket for HTTPResponse, and limits the reply's total time and size."""

    def __init__(self, connection: socket.socket, deadline: float) -> None:
        self._connection, self._deadline, self._bytes = connection, deadline, 0

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._connection.settimeout(_left(self._deadline))
        count = self._connection.recv_into(buffer)
        self._bytes += count
        if self._bytes > MAX_REPLY_BYTES:
            raise ReplyTooLong
        return count
