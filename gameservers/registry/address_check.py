"""Asks an address to prove that it holds a server's key.

No message repeats anything that the other end said.
"""

import hmac
import secrets
import ssl
import time
from http import HTTPStatus
from http.client import HTTPException

import msgspec
from django.utils.translation import gettext as _

from gameservers.registry import addresses, outbound
from gameservers.registry.addresses import Address, refusal

PROOF_PATH = "/.well-known/parlour-server"
PROOF_TIMEOUT_SECONDS = 3


class _Answer(msgspec.Struct):
    proof: str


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
    try:
        return outbound.resolve(address, deadline)
    except OSError:
        message = _("The lobby could not look up the name %(host)s.") % {"host": address.host}
        raise refusal("unreachable", message) from None


def _fetch(address: Address, resolved: list[str], nonce: str, deadline: float) -> tuple[int, bytes]:
    request = (
        f"GET {address.path}{PROOF_PATH}?nonce={nonce} HTTP/1.1\r\nHost: {address.authority}\r\n"
        "Accept: application/json\r\nUser-Agent: Parlour\r\nConnection: close\r\n\r\n"
    )
    try:
        return outbound.exchange(address, resolved, request.encode(), deadline)
    except TimeoutError:
        message = _("%(url)s did not answer within 3 seconds. Is a firewall in the way?")
    except ssl.SSLCertVerificationError:
        message = _("The certificate of %(url)s is not valid for it, or is not trusted.")
    except ssl.SSLError:
        message = _("The lobby could not set up HTTPS with %(url)s.")
    except outbound.ReplyTooLong:
        message = _("The reply from %(url)s is too large to be a proof.")
    except (HTTPException, ValueError):
        message = _("%(url)s did not answer in HTTP.")
    except OSError:
        message = _("The lobby could not connect to %(url)s. Is the server listening there?")
    raise refusal("unreachable", message % {"url": address.url})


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
