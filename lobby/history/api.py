"""The frames of a session that has ended, read from its record."""

from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.refusal import Refusal
from gameservers.sessions import replays
from lobby.api.requests import replies
from lobby.history import past_games
from lobby.tables import listing


class ReplayPlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    bot = serializers.CharField(allow_null=True)
    bot_account = serializers.BooleanField()


class ReplayFrameSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True, help_text="Whose step it was.")
    view = serializers.JSONField()
    events = serializers.ListField(child=serializers.DictField())
    outcome = serializers.DictField(allow_null=True, help_text="Null before the last frame.")
    stand_in = serializers.BooleanField(
        required=False, help_text="Present, and true, if a bot took the step for an absent player."
    )


class ReplaySerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    game = serializers.CharField()
    options = serializers.DictField()
    status = serializers.CharField()
    end_reason = serializers.CharField(allow_blank=True)
    seats = ReplayPlayerSerializer(many=True)
    seat = serializers.IntegerField(allow_null=True, help_text="Whose side this is.")
    has_secrets = serializers.BooleanField(help_text="Whether the sides differ.")
    frames = ReplayFrameSerializer(many=True)


class Replay(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[OpenApiParameter("seat", int, description="By default, a spectator's side.")],
        responses=replies(ReplaySerializer),
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """Every frame as one viewer saw it. 409 `not_ended` until the session ends."""
        session = listing.get_session(id)
        summary = past_games.replayable_record_of(session)
        seats = list(session.seats.all())
        seat = _seat(request.query_params.get("seat"), len(seats))
        past_games.throttle_reading(request, summary)
        fields = {
            "end_reason": session.end_reason,
            "seats": [
                {"name": s.name, "bot": s.bot or None, "bot_account": s.bot_account} for s in seats
            ],
            "seat": seat,
            "has_secrets": summary.has_secrets,
        }
        replay = replays.published_replay(session.id, summary, seat, fields)
        return HttpResponse(replay, content_type="application/json")


def _seat(asked: str | None, seats: int) -> int | None:
    if asked is None:
        return None
    if asked not in map(str, range(seats)):
        raise Refusal.invalid("seat", _("This game has no such seat."))
    return int(asked)


urlpatterns = [path("sessions/<str:id>/replay/", Replay.as_view(), name="api-replay")]
