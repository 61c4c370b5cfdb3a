"""Looking after one's account: its address, its tokens, its data, and deleting it."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import credentials, names, passwords
from accounts.api.errors import ErrorSerializer
from accounts.banned import open_to_banned
from accounts.email_addresses import MAX_EMAIL_LENGTH
from accounts.models import Token
from accounts.self_service import actions, confirmation
from lobby.api.paging import NewestFirst
from lobby.api.requests import body, caller
from lobby.players import deletion, export, mail
from lobby.players.api.accounts import MeSerializer, TokenSerializer, token_reply

TAGS = ["accounts"]
ERRORS = dict.fromkeys((400, 401, 403, 429), ErrorSerializer)


class ListedTokenSerializer(serializers.Serializer[Token]):
    id = serializers.IntegerField()
    label = serializers.CharField(allow_blank=True)  # type: ignore[assignment]
    created_at = serializers.DateTimeField(source="created")
    last_used_at = serializers.DateTimeField(
        source="last_used", allow_null=True, help_text="To within five minutes."
    )
    current = serializers.SerializerMethodField(help_text="Whether this request was sent with it.")

    def get_current(self, token: Token) -> bool:
        return bool(token == self.context["request"].auth)


class NewTokenSerializer(serializers.Serializer[Any]):
    label = serializers.CharField(max_length=Token.MAX_LABEL_LENGTH)  # type: ignore[assignment]


class EmailChangeSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(allow_blank=True, max_length=MAX_EMAIL_LENGTH)
    password = serializers.CharField(trim_whitespace=False, max_length=passwords.MAX_LENGTH)


class DeletionSerializer(serializers.Serializer[Any]):
    password = serializers.CharField(
        required=False, trim_whitespace=False, max_length=passwords.MAX_LENGTH
    )
    name = serializers.CharField(required=False, max_length=names.MAX_LENGTH)


class Tokens(generics.GenericAPIView[Token]):
    serializer_class = ListedTokenSerializer
    pagination_class = NewestFirst

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user_id=self.request.user.pk or 0)

    @extend_schema(
        summary="List my tokens",
        tags=TAGS,
        responses={200: ListedTokenSerializer(many=True), 404: ErrorSerializer, **ERRORS},
    )
    def get(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(
        summary="Make a token",
        tags=TAGS,
        request=NewTokenSerializer,
        responses={201: TokenSerializer, **ERRORS},
    )
    def post(self, request: Request) -> Response:
        secret = actions.create_token(caller(request), **body(request, NewTokenSerializer))
        return token_reply(caller(request), secret)


class OneToken(APIView):
    @extend_schema(
        summary="Revoke a token", tags=TAGS, responses={204: None, 404: ErrorSerializer, **ERRORS}
    )
    def delete(self, request: Request, id: int) -> Response:
        user = caller(request)
        token = generics.get_object_or_404(user.tokens.all(), pk=id)
        credentials.revoke_tokens(user, user.tokens.filter(pk=token.pk))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Email(APIView):
    @extend_schema(
        summary="Set my email address",
        tags=TAGS,
        request=EmailChangeSerializer,
        responses={200: MeSerializer, **ERRORS},
    )
    def post(self, request: Request) -> Response:
        """An empty address removes it. A new one is mailed a link that verifies it."""
        asked = body(request, EmailChangeSerializer)
        user = actions.change_email(request, caller(request), **asked)
        return Response(MeSerializer(user).data)


class EmailVerification(APIView):
    @extend_schema(
        summary="Mail me the verification link again",
        tags=TAGS,
        request=None,
        responses={204: None, 409: ErrorSerializer, **ERRORS},
    )
    def post(self, request: Request) -> Response:
        mail.ask_to_verify(caller(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


@open_to_banned
class Export(APIView):
    @extend_schema(
        summary="Export my data", tags=TAGS, responses={200: OpenApiTypes.OBJECT, **ERRORS}
    )
    def get(self, request: Request) -> HttpResponse:
        return export.download(caller(request))


@open_to_banned
class Deletion(APIView):
    @extend_schema(
        summary="Delete my account",
        tags=TAGS,
        request=DeletionSerializer,
        responses={204: None, **ERRORS},
    )
    def post(self, request: Request) -> Response:
        """A member confirms with `password`, and a guest with `name`. It cannot be undone."""
        confirmation.confirm(request, caller(request), **body(request, DeletionSerializer))
        deletion.delete_account(caller(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("me/tokens/", Tokens.as_view()),
    path("me/tokens/<int:id>/", OneToken.as_view()),
    path("me/email/", Email.as_view()),
    path("me/email/verify/", EmailVerification.as_view()),
    path("me/export/", Export.as_view()),
    path("me/delete/", Deletion.as_view()),
]
