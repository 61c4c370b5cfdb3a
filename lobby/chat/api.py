from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from lobby.api.paging import NewestFirst
from lobby.api.requests import body, caller, replies
from lobby.api.serializers import PlayerSerializer
from lobby.chat import messages
from lobby.chat.models import ChatMessage, Room
from lobby.tables import listing


class NewMessageSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(help_text=f"At most {messages.MAX_LENGTH} characters.")


class MessageSerializer(serializers.Serializer[ChatMessage]):
    id = serializers.IntegerField()
    author = PlayerSerializer()
    text = serializers.CharField()
    from_spectator = serializers.BooleanField()
    created_at = serializers.DateTimeField()

    def to_representation(self, message: ChatMessage) -> dict[str, Any]:
        return messages.as_json(message)


class Chat(GenericAPIView[ChatMessage]):
    queryset = ChatMessage.objects.none()
    serializer_class = MessageSerializer
    pagination_class = NewestFirst
    permission_classes = (IsAuthenticatedOrReadOnly,)

    def room(self, pk: str | int | None, writer: User | None = None) -> Room:
        """Find the room that the address names. A room may refuse a `writer`."""
        return None if pk is None else listing.get_session(str(pk))

    @extend_schema(responses=replies(MessageSerializer(many=True)))
    def get(self, request: Request, pk: str | None = None) -> Response:
        """Messages, newest first. Players see spectators' only once the session has ended."""
        page = self.paginate_queryset(messages.messages(self.room(pk), request.user.pk))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=NewMessageSerializer, responses=replies(MessageSerializer, 201))
    def post(self, request: Request, pk: str | None = None) -> Response:
        """Say something."""
        room = self.room(pk, caller(request))
        message = messages.say(room, caller(request), **body(request, NewMessageSerializer))
        return Response(messages.as_json(message), 201)


urlpatterns = [path("chat/", Chat.as_view()), path("sessions/<str:pk>/chat/", Chat.as_view())]
