from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lobby.api.requests import body, caller, replies
from lobby.matchmaking import rematch


class RematchAnswerSerializer(serializers.Serializer[Any]):
    wants = serializers.BooleanField(default=True)


class RematchSerializer(serializers.Serializer[Any]):
    accepted = serializers.ListField(child=serializers.IntegerField(), help_text="Seats.")
    declined = serializers.ListField(child=serializers.IntegerField(), help_text="Seats.")
    successor = serializers.CharField(allow_null=True, help_text="The new session's id.")


class Rematch(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @extend_schema(responses=replies(RematchSerializer))
    def get(self, request: Request, pk: str) -> Response:
        """Who wants to play again, and the new session once all do."""
        return Response(rematch.standing(pk)._asdict())

    @extend_schema(request=RematchAnswerSerializer, responses=replies(RematchSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """As a player of an ended session, ask for a rematch, withdraw that, or turn one down."""
        asked = body(request, RematchAnswerSerializer)
        return Response(rematch.answer(pk, caller(request), **asked)._asdict())


urlpatterns = [path("sessions/<str:pk>/rematch/", Rematch.as_view())]
