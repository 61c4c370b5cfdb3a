from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts import banned, bearer, sanctions
from accounts.models import Token, User

CHALLENGE = 'Bearer realm="api"'


class BearerAuthentication(BaseAuthentication):
    """`Authorization: Bearer TOKEN`. The Token becomes `request.auth`."""

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if (secret := bearer.presented(request)) is None:
            return None
        token = Token.objects.find(secret)
        if token is None or not token.user.is_active:
            raise AuthenticationFailed(_("This token is not valid. It may have been revoked."))
        ban = sanctions.ban_of(token.user)
        if ban and not banned.may_use((request.parser_context or {}).get("view")):
            raise sanctions.Banned(ban)
        token.user.mark_seen()
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return CHALLENGE


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """Describes the scheme in the OpenAPI schema. drf-spectacular finds this class by itself."""

    target_class = BearerAuthentication
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
