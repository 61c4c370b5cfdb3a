from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from lobby.api.requests import body, caller, replies
from lobby.chat.models import ChatMessage
from lobby.moderation import reports
from lobby.moderation.models import Reason
from lobby.tables import listing


class NewReportSerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField(default=None, allow_null=True, help_text="The player.")
    message = serializers.IntegerField(
        default=None, allow_null=True, help_text="A chat message, which settles player and session."
    )
    session = serializers.CharField(
        default=None,
        allow_null=True,
        help_text="Where it happened. The text typed there as moves goes with the report.",
    )
    reason = serializers.ChoiceField(Reason.choices)
    note = serializers.CharField(default="", allow_blank=True, max_length=reports.MAX_NOTE_LENGTH)


class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()


class Reports(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(request=NewReportSerializer, responses=replies(ReportSerializer, 201))
    def post(self, request: Request) -> Response:
        """Report a player or a chat message to the moderators."""
        asked = body(request, NewReportSerializer)
        for field, model in (("user", User), ("message", ChatMessage)):
            if asked[field] is not None:
                asked[field] = get_object_or_404(model, pk=asked[field])
        if asked["session"] is not None:
            asked["session"] = listing.get_session(asked["session"])
        return Response({"id": reports.file(caller(request), **asked).pk}, 201)


urlpatterns = [path("reports/", Reports.as_view())]
