"""Talks to the provider. Authlib checks the state, the nonce, PKCE and the signed ID token."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import names
from accounts.email_addresses import is_email_address
from accounts.refusal import Refusal
from accounts.sso.models import Provider

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
DISCOVERY_PATH = "/.well-known/openid-configuration"
MAX_SUBJECT_LENGTH = 255


class SignIn(NamedTuple):
    """Who has signed in, as the provider tells it."""

    issuer: str
    subject: str
    name: str
    """A name that this site allows, or ""."""
    verified_email: str
    authenticated_at: float | None
    """When they last proved who they are there, if the provider says."""


def callback_url(request: HttpRequest) -> str:
    return request.build_absolute_uri(reverse("sso_callback"))


def check(provider: Provider) -> None:
    """Raise a `Refusal` unless a provider answers at the issuer's address."""
    with _client_for(provider) as client:
        client.fetch_jwk_set()


def authorization_url(request: HttpRequest, provider: Provider, state: str, *, again: bool) -> str:
    """Begin a sign-in. With `again`, a session that is open at the provider is not enough."""
    insist = {"prompt": "login", "max_age": "0"} if again else {}
    with _client_for(provider) as client:
        redirect = client.authorize_redirect(request, callback_url(request), state=state, **insist)
    return str(redirect.url)


def finish(request: HttpRequest, provider: Provider) -> SignIn:
    """Read the provider's answer, from the request with which it sent the browser back."""
    if request.GET.get("error") == "access_denied":
        raise Refusal("sso_denied", _("The sign-in was cancelled or refused."), 403)
    with _client_for(provider) as client:
        claims = client.authorize_access_token(request)["userinfo"]
        subject = str(claims["sub"])
        if not (0 < len(subject) <= MAX_SUBJECT_LENGTH and subject.isprintable()):
            raise ValueError
    name = str(claims.get("name") or claims.get("preferred_username") or "").partition("@")[0]
    return SignIn(
        provider.issuer,
        subject,
        names.nearest_allowed(name),
        _verified_email(claims),
        claims.get("auth_time"),
    )


def _verified_email(claims: dict[str, Any]) -> str:
    email = str(claims.get("email", ""))
    return email if claims.get("email_verified") is True and is_email_address(email) else ""


@contextmanager
def _client_for(provider: Provider) -> Iterator[Any]:
    """Yield Authlib's client, and turn whatever goes wrong with the provider into a `Refusal`."""
    # Most sites have no provider, and these take a while to import.
    from authlib.common.errors import AuthlibBaseError  # noqa: PLC0415
    from authlib.integrations.django_client import OAuth  # noqa: PLC0415
    from joserfc.errors import JoseError  # noqa: PLC0415

    options = {"scope": "openid profile email", "code_challenge_method": "S256"}
    client = OAuth().register(
        "provider",
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        server_metadata_url=provider.issuer + DISCOVERY_PATH,
        client_kwargs={**options, "default_timeout": TIMEOUT_SECONDS},
    )
    try:
        yield client
    except (AuthlibBaseError, JoseError, OSError, LookupError, RuntimeError, ValueError) as error:
        # The error's own text may quote a code or a token.
        cause = str(getattr(error, "error", "") or type(error).__name__)[:60]
        logger.warning("Single sign-on failed: %r", cause)
        message = _("Signing in with %(provider)s did not work (%(cause)s). Try again later.")
        facts = {"provider": provider.name, "cause": cause}
        raise Refusal("sso_failed", message % facts, 502) from None
