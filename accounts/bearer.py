"""Reads and hashes bearer secrets, for both users' API tokens and game servers' keys."""

import hashlib

from django.http import HttpRequest


def presented(request: HttpRequest) -> str | None:
    """The secret in `Authorization: Bearer SECRET`; None without such a header."""
    scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(secret).strip() if scheme.lower() == "bearer" else None


def digest(secret: str) -> str:
    # A secret is 256 random bits, so it needs neither a salt nor a slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
