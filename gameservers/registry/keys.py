"""The lobby's signing keys. They live in the database, so that every worker has the same."""

import secrets
from typing import Any

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from jwt.algorithms import OKPAlgorithm

from gameservers.models import SigningKey


def current() -> tuple[str, Ed25519PrivateKey]:
    """The id and key to sign with."""
    key = _newest()
    return key.id, _private(key)


def public_key(key_id: str) -> Ed25519PublicKey | None:
    key = SigningKey.objects.filter(pk=key_id).first()
    return None if key is None else _private(key).public_key()


def jwks() -> dict[str, Any]:
    keys = list(SigningKey.objects.order_by("-created_at")) or [_newest()]
    return {"keys": [_jwk(key) for key in keys]}


def _newest() -> SigningKey:
    # Two workers may each make a first key. Both are published, so no harm is done.
    return SigningKey.objects.order_by("-created_at").first() or SigningKey.objects.create(
        id=secrets.token_hex(8), private_key=Ed25519PrivateKey.generate().private_bytes_raw()
    )


def _private(key: SigningKey) -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes(key.private_key))


def _jwk(key: SigningKey) -> dict[str, Any]:
    public = OKPAlgorithm.to_jwk(_private(key).public_key(), as_dict=True)
    return {**public, "kid": key.id, "use": "sig", "alg": "EdDSA"}
