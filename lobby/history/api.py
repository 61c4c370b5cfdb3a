"""The frames of a session that has ended, read from its record."""

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.refusal import Refusal
from gameservers.sessions import replays
from lobby.api.requests import replies
from lobby.history import record_access
from lobby.history.serializers import RecordSerializer, ReplaySerializer
from lobby.tables import listing


class Record(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @extend_schema(responses=replies(RecordSerializer))
    def get(self, request: Request, id: str) -> HttpResponse:
        """Every step and draw, with the server's seed. 409 `not_ended` until the session ends."""
        record = record_access.published_record_of(request, listing.get_session(id))
        return HttpResponse(record, content_type="application/json")


class Replay(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(
        parameters=[OpenApiParameter("seat", int, description="By default, a spectator's side.")],
        responses=replies(ReplaySerializer),
    )
    def get(self, request: Request, id: str) -> HttpResponse:
        """Every frame as one viewer saw it. 409 `not_ended` until the session ends."""
        session = listing.get_session(id)
        summary = record_access.replayable_record_of(session)
        seats = session.seat_list
        seat = _seat(request.query_params.get("seat"), len(seats))
        record_access.throttle_reading(request, summary)
        fields = {
            "end_reason": session.end_reason,
            "seats": [
                {"name": s.name, "bot": s.bot or None, "bot_account": s.bot_account} for s in seats
            ],
            "teams": session.teams,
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


urlpatterns = [
    path("sessions/<str:id>/record/", Record.as_view(), name="api-session-record"),
    path("sessions/<str:id>/replay/", Replay.as_view(), name="api-replay"),
]
