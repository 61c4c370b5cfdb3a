"""Getting a token, as a guest or a member, and giving it up."""

from typing import Any, cast

from django.contrib import auth
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import credentials, names, passwords
from accounts.access import open_to_strangers
from accounts.api.authentication import BearerAuthentication
from accounts.api.errors import ErrorSerializer, unauthenticated
from accounts.banned import open_to_banned
from accounts.forms import BAD_CREDENTIALS
from accounts.models import Token, User
from accounts.signup import registration
from lobby.api.requests import body, caller


class NameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(
        trim_whitespace=False,
        help_text=f"Up to {names.MAX_LENGTH} letters of any script, digits, `_`, `-` and spaces.",
    )


class GuestSerializer(NameSerializer):
    bot = serializers.BooleanField(default=False, help_text="Marks the account as a program's.")


class CredentialsSerializer(NameSerializer):
    password = serializers.CharField(
        trim_whitespace=False, max_length=passwords.MAX_LENGTH, style={"input_type": "password"}
    )


class RegistrationSerializer(CredentialsSerializer, GuestSerializer):
    email = serializers.EmailField(required=False, allow_blank=True, allow_null=True)
    invitation = serializers.CharField(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="The last part of an invitation's link. A private site needs one.",
    )


class UserSerializer(serializers.Serializer[User]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    is_guest = serializers.BooleanField()
    is_bot = serializers.BooleanField()


class MeSerializer(UserSerializer):
    email = serializers.CharField(allow_blank=True)
    email_verified = serializers.BooleanField(source="is_email_verified")
    hides_online = serializers.BooleanField()


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="Shown only once. Send it as `Bearer TOKEN`.")
    user = UserSerializer()


def _new_token(user: User) -> Response:
    return token_reply(user, Token.objects.issue(user))


def token_reply(user: User, secret: str) -> Response:
    reply = TokenSerializer({"token": secret, "user": user})
    return Response(reply.data, status.HTTP_201_CREATED, headers={"Cache-Control": "no-store"})


REPLIES = {201: TokenSerializer, 400: ErrorSerializer, 403: ErrorSerializer, 429: ErrorSerializer}


@open_to_strangers
class GuestsView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(
        summary="Play as a guest", tags=["accounts"], request=GuestSerializer, responses=REPLIES
    )
    def post(self, request: Request) -> Response:
        """A guest has no password, so this token is their only way back in."""
        return _new_token(registration.create_guest(request, **body(request, GuestSerializer)))


@open_to_strangers
class AccountsView(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        summary="Register",
        tags=["accounts"],
        request=RegistrationSerializer,
        responses={**REPLIES, 401: ErrorSerializer},
    )
    def post(self, request: Request) -> Response:
        """Called by a guest, this makes that guest a member, with the same id and games."""
        asked = body(request, RegistrationSerializer)
        given = {field: value for field, value in asked.items() if value is not None}
        return _new_token(registration.register(request, **given))


@open_to_strangers
class TokensView(APIView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(
        summary="Log in",
        tags=["accounts"],
        request=CredentialsSerializer,
        responses={**REPLIES, 401: ErrorSerializer},
    )
    def post(self, request: Request) -> HttpResponse:
        """Each call makes a new token, and earlier ones stay valid."""
        user = auth.authenticate(request, **body(request, CredentialsSerializer))
        if user is None:
            return unauthenticated("bad_credentials", str(BAD_CREDENTIALS))
        return _new_token(user)


@open_to_banned
class CurrentTokenView(APIView):
    authentication_classes = (BearerAuthentication,)
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        summary="Revoke this token", tags=["accounts"], responses={204: None, 401: ErrorSerializer}
    )
    def delete(self, request: Request) -> Response:
        current = Token.objects.filter(pk=cast(Token, request.auth).pk)
        credentials.revoke_tokens(caller(request), current)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MeView(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        summary="Who am I?", tags=["accounts"], responses={200: MeSerializer, 401: ErrorSerializer}
    )
    def get(self, request: Request) -> Response:
        return Response(MeSerializer(caller(request)).data)


urlpatterns = [
    path("guests/", GuestsView.as_view()),
    path("accounts/", AccountsView.as_view()),
    path("tokens/", TokensView.as_view()),
    path("tokens/current/", CurrentTokenView.as_view()),
    path("me/", MeView.as_view()),
]
