"""Asks an address to prove that it holds a server's key.

This is the one request that a user can make the lobby send. It uses a bare socket, so that it goes
to exactly the IP address that was checked, past no proxy and on to no redirect, with one deadline
and one byte limit for the whole reply. No message repeats anything that the other end said.
"""

import hmac
import io
import secrets
import socket
import ssl
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import Any, cast

import msgspec
from django.utils.translation import gettext as _

from gameservers.registry import addresses
from gameservers.registry.addresses import Address, refusal

PROOF_PATH = "/.well-known/parlour-server"
PROOF_TIMEOUT_SECONDS = 3
MAX_REPLY_BYTES = 16 * 1024

# The system's resolver has no time-out, so it runs in another thread that can be abandoned.
_resolvers = ThreadPoolExecutor(16, "resolver")
_tls = cache(ssl.create_default_context)


class _Answer(msgspec.Struct):
    proof: str


class _TooLong(Exception):
    pass


def verify(address: Address, key: str, caller: str) -> None:
    """Raise a Refusal that says what went wrong, unless the holder of `key` answers there."""
    deadline = time.monotonic() + PROOF_TIMEOUT_SECONDS
    resolved = _resolve(address, deadline)
    for ip in resolved:
        addresses.require_allowed(ip, caller)
    nonce = secrets.token_hex(16)
    proof = _proof_in(*_fetch(address, resolved, nonce, deadline))
    expected = hmac.digest(key.encode(), nonce.encode(), "sha256").hex()
    if not hmac.compare_digest(proof.lower().encode(), expected.encode()):
        message = _("The proof is wrong: the server at this address does not hold this key.")
        raise refusal("wrong_proof", message)


def _resolve(address: Address, deadline: float) -> list[str]:
    lookup = _resolvers.submit(
        socket.getaddrinfo, address.host, address.port, type=socket.SOCK_STREAM
    )
    try:
        return list(dict.fromkeys(str(found[4][0]) for found in lookup.result(_left(deadline))))
    except OSError:
        lookup.cancel()
        message = _("The lobby could not look up the name %(host)s.") % {"host": address.host}
        raise refusal("unreachable", message) from None


def _fetch(address: Address, resolved: list[str], nonce: str, deadline: float) -> tuple[int, bytes]:
    request = (
        f"GET {address.path}{PROOF_PATH}?nonce={nonce} HTTP/1.1\r\nHost: {address.authority}\r\n"
        "Accept: application/json\r\nUser-Agent: Parlour\r\nConnection: close\r\n\r\n"
    )
    try:
        with _connect(address, resolved, deadline) as connection:
            connection.sendall(request.encode())
            with HTTPResponse(cast(socket.socket, _Reply(connection, deadline))) as response:
                response.begin()
                return response.status, response.read(MAX_REPLY_BYTES)
    except TimeoutError:
        message = _("%(url)s did not answer within 3 seconds. Is a firewall in the way?")
    except ssl.SSLCertVerificationError:
        message = _("The certificate of %(url)s is not valid for it, or is not trusted.")
    except ssl.SSLError:
        message = _("The lobby could not set up HTTPS with %(url)s.")
    except _TooLong:
        message = _("The reply from %(url)s is too large to be a proof.")
    except (HTTPException, ValueError):
        message = _("%(url)s did not answer in HTTP.")
    except OSError:
        message = _("The lobby could not connect to %(url)s. Is the server listening there?")
    raise refusal("unreachable", message % {"url": address.url})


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


def _proof_in(status: int, body: bytes) -> str:
    if HTTPStatus.MULTIPLE_CHOICES <= status < HTTPStatus.BAD_REQUEST:
        message = _("The address answered with a redirect, which the lobby does not follow.")
        raise refusal("no_proof", message)
    message = _("The address answered, but %(path)s did not give a proof.") % {"path": PROOF_PATH}
    if status != HTTPStatus.OK:
        raise refusal("no_proof", message)
    try:
        return msgspec.json.decode(body, type=_Answer).proof
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise refusal("no_proof", message) from None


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
            raise _TooLong
        return count
