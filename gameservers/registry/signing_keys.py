"""The lobby's signing keys. They live in the database, so that every worker has the same."""

import secrets
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from django.utils import timezone
from jwt.algorithms import OKPAlgorithm

from accounts import quick_queries
from gameservers.models import SigningKey

# Far longer than a ticket lasts, to allow for servers whose clocks are behind.
OVERLAP = timedelta(hours=1)

# Parsing a key costs as much as signing with it.
_parse = lru_cache(maxsize=8)(Ed25519PrivateKey.from_private_bytes)


def current() -> tuple[str, Ed25519PrivateKey]:
    """The id and key to sign with."""
    key = published()[0]
    return key.id, _private(key)


def public_keys() -> list[Ed25519PublicKey]:
    return [_private(key).public_key() for key in published()]


def jwks() -> dict[str, Any]:
    return {"keys": [_jwk(key) for key in published()]}


def published() -> list[SigningKey]:
    """Return the key that signs, followed by those that were replaced within the last hour."""
    # Two workers may each make a first key. Both are published, so no harm is done.
    keys = quick_queries.select(SigningKey, "TRUE ORDER BY created_at DESC") or [_create()]
    lately = timezone.now() - OVERLAP
    return [keys[0], *(older for newer, older in pairwise(keys) if newer.created_at > lately)]


def rotate(withdraw: bool = False) -> SigningKey:
    """Sign with a new key. Tickets already given out stay good, unless `withdraw` is set."""
    new = _create()
    kept = [new] if withdraw else published()
    SigningKey.objects.filter(created_at__lt=kept[-1].created_at).delete()
    return new


def _create() -> SigningKey:
    return SigningKey.objects.create(
        id=secrets.token_hex(8), private_key=Ed25519PrivateKey.generate().private_bytes_raw()
    )


def _private(key: SigningKey) -> Ed25519PrivateKey:
    return _parse(bytes(key.private_key))


def _jwk(key: SigningKey) -> dict[str, Any]:
    public = OKPAlgorithm.to_jwk(_private(key).public_key(), as_dict=True)
    return {**public, "kid": key.id, "use": "sig", "alg": "EdDSA"}
