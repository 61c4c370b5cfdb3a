"""Revokes browsers' logins and API tokens, together with the sockets that they opened.

A socket outlives the request that let it in, and its resume token outlives the socket. So each
carries the id of the credential that it came from, and is refused once that id is revoked. An id
is no secret: it cannot be turned back into the cookie or the token.
"""

from collections.abc import Collection
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import models, transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts import bearer, quick_queries
from accounts.models import Token, User
from accounts.signals import credentials_revoked, password_replaced

SESSION_ENTRY = "credential"
"""The session key for a credential's id, once that cannot be derived from the cookie."""


class Credential(models.Model):
    """A browser's login that has opened a socket, or any credential that has been revoked."""

    id = models.CharField(primary_key=True, max_length=64)
    # A plain id, since a revocation must outlast its account, and a host has no accounts.
    user_id = models.BigIntegerField(db_index=True)
    revoked_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return self.id


def of_request(request: HttpRequest, user: User) -> str:
    """The id of the token or the login with which this user made the request."""
    token = getattr(request, "auth", None)
    return of_token(token) if isinstance(token, Token) else of_browser(request.session, user)


def of_token(token: Token) -> str:
    return _id_of(token.digest)


def of_browser(session: SessionBase, user: User) -> str:
    """The id of a browser's login. It is stored, so that a new password can find and revoke it."""
    credential_id = browser_id(session)
    if not quick_queries.exists(Credential, "id = %s", credential_id):
        credential = Credential(id=credential_id, user_id=user.pk)
        Credential.objects.bulk_create([credential], ignore_conflicts=True)
    return credential_id


def browser_id(session: SessionBase) -> str:
    return str(session.get(SESSION_ENTRY) or _id_of(session.session_key or ""))


def unnamed(user_id: int) -> str:
    """Return the credential id to use for a ticket or a resume token from 0.1.0, which names none.

    Nobody knows where such a token came from, so it ends with any of its user's credentials.
    """
    return f"user:{user_id}"


def is_revoked(credential_id: str) -> bool:
    return quick_queries.exists(Credential, "id = %s AND revoked_at IS NOT NULL", credential_id)


def revoke_browser(session: SessionBase, user_id: int) -> None:
    _revoke(user_id, [browser_id(session)])


@transaction.atomic
def revoke_tokens(user: User, tokens: models.QuerySet[Token]) -> None:
    if digests := list(tokens.values_list("digest", flat=True)):
        _revoke(user.pk, [_id_of(digest) for digest in digests])
        Token.objects.filter(digest__in=digests).delete()


@receiver(password_replaced)
@transaction.atomic
def revoke_all(user: User, **kwargs: Any) -> None:
    """Revoke all of a user's credentials.

    Django itself refuses cookies from before a change of password.
    """
    revoke_tokens(user, user.tokens.all())
    logins = Credential.objects.filter(user_id=user.pk, revoked_at=None)
    _revoke(user.pk, list(logins.values_list("pk", flat=True)))


@transaction.atomic
def _revoke(user_id: int, credential_ids: Collection[str]) -> None:
    now = timezone.now()
    rows = [
        Credential(id=credential_id, user_id=user_id, revoked_at=now)
        for credential_id in sorted({*credential_ids, unnamed(user_id)})
    ]
    Credential.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=["revoked_at"]
    )
    credentials_revoked.send(Credential, credential_ids=credential_ids)


def _id_of(secret: str) -> str:
    return bearer.digest(f"credential {secret}")[:32]
