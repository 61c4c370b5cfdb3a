from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lobby.api.requests import body, caller, replies
from lobby.tables.listing import get_session
from lobby.visits import seen


class VisitSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(
        default=-1, min_value=-1, max_value=2**31 - 1, help_text="The latest step that you saw."
    )
    message_id = serializers.IntegerField(
        default=0, min_value=0, max_value=2**53, help_text="The latest chat message that you read."
    )


class Seen(APIView):
    @extend_schema(responses=replies(VisitSerializer))
    def get(self, request: Request, pk: str) -> Response:
        """How far you have read at a table."""
        return Response(VisitSerializer(seen.last_visit(get_session(pk), caller(request).pk)).data)

    @extend_schema(request=VisitSerializer, responses=replies(VisitSerializer))
    def post(self, request: Request, pk: str) -> Response:
        """As a player, note how far you have read. Neither mark moves back."""
        seen.mark_seen(get_session(pk), caller(request), **body(request, VisitSerializer))
        return self.get(request, pk)


urlpatterns = [path("sessions/<str:pk>/seen/", Seen.as_view())]
