from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import bearer
from gameservers.models import GameServer
from gameservers.registry import server_keys


class KeyHolder(NamedTuple):
    server: GameServer
    key: str
    """The key itself, which the address check needs. The database has only its digest."""


class KeyAuthentication(BaseAuthentication):
    """`Authorization: Bearer KEY`. A key speaks for its server, and never for the owner."""

    def authenticate(self, request: Request) -> tuple[AnonymousUser, KeyHolder] | None:
        if (key := bearer.presented(request)) is None:
            return None
        if (server := server_keys.find(key)) is None:
            raise AuthenticationFailed(_("This server key is not valid. It may have been revoked."))
        return AnonymousUser(), KeyHolder(server, key)

    def authenticate_header(self, request: Request) -> str:
        return 'Bearer realm="servers"'


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """Describes the scheme in the OpenAPI schema. drf-spectacular finds this class by itself."""

    target_class = KeyAuthentication
    name = "serverKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "From `POST server-keys/`."}
