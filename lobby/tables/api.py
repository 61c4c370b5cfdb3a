from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import GenericViewSet

from accounts.refusal import Refusal
from gameservers.models import UNDER_WAY, GameSession
from gameservers.sessions.progress import progress_by_id
from lobby.api.paging import PagingInOwnOrder
from lobby.api.requests import body, caller, query, replies, shared
from lobby.tables import connecting, listing, seating, turns
from lobby.tables.serializers import (
    ConnectionSerializer,
    JoinSerializer,
    LoadoutSerializer,
    NewBotSerializer,
    NewSessionSerializer,
    RemovalSerializer,
    SeedSerializer,
    SessionFilterSerializer,
    SessionSerializer,
    SwapSerializer,
)


class Sessions(GenericViewSet[GameSession]):
    queryset = GameSession.objects.none()
    serializer_class = SessionSerializer
    pagination_class = PagingInOwnOrder
    permission_classes = (IsAuthenticatedOrReadOnly,)

    @extend_schema(
        parameters=[
            OpenApiParameter("mine", bool, description="Your own, ended ones included."),
            SessionFilterSerializer,
        ],
        responses=replies(SessionSerializer(many=True)),
    )
    def list(self, request: Request) -> Response:
        """The public sessions, newest first. Without `status`, those open or being played."""
        page = self.paginate_queryset(_wanted(request).defer(None)) or []
        context = {"progress": progress_by_id(page)}
        listed = self.get_serializer(page, many=True, context=context)
        return self.get_paginated_response(listed.data)

    @extend_schema(request=NewSessionSerializer, responses=replies(SessionSerializer, 201))
    def create(self, request: Request) -> Response:
        """Create a session and take its first seat."""
        asked = body(request, NewSessionSerializer)
        asked["bots"] = asked.get("bots") or ()
        return self._reply(seating.create_session(caller(request), **asked), 201)

    @extend_schema(responses=replies(SessionSerializer))
    def retrieve(self, request: Request, pk: str) -> Response:
        """One session, public or private."""
        return self._reply(listing.get_session(pk))

    @extend_schema(request=JoinSerializer, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def join(self, request: Request, pk: str) -> Response:
        """Take a free seat. 409 `full` if there is none, or `seat_taken` if `seat` is not."""
        asked = body(request, JoinSerializer)
        return self._reply(seating.join(pk, caller(request), **asked))

    @extend_schema(request=SeedSerializer, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def seed(self, request: Request, pk: str) -> Response:
        """Set your seed in an open slow session, after reading its `commitment`."""
        asked = body(request, SeedSerializer)
        return self._reply(seating.change_seed(pk, caller(request), **asked))

    @extend_schema(request=LoadoutSerializer, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def loadout(self, request: Request, pk: str) -> Response:
        """Change what you bring to an open session."""
        asked = body(request, LoadoutSerializer)
        return self._reply(seating.change_loadout(pk, caller(request), **asked))

    @extend_schema(request=None, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        """Give up your seat in an open session."""
        return self._reply(seating.leave(pk, caller(request)))

    @extend_schema(request=NewBotSerializer, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def bots(self, request: Request, pk: str) -> Response:
        """As the creator of an open session, add a bot."""
        asked = body(request, NewBotSerializer)
        return self._reply(seating.add_bot(pk, caller(request), **asked))

    @extend_schema(request=SwapSerializer, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def swap(self, request: Request, pk: str) -> Response:
        """As the creator of an open session, exchange the players of two seats."""
        asked = body(request, SwapSerializer)
        return self._reply(seating.swap(pk, caller(request), **asked))

    @extend_schema(request=None, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def shuffle(self, request: Request, pk: str) -> Response:
        """As the creator of an open session, draw every seat at random."""
        return self._reply(seating.shuffle(pk, caller(request)))

    @extend_schema(request=RemovalSerializer, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, pk: str) -> Response:
        """As the creator of an open session, free a seat."""
        asked = body(request, RemovalSerializer)
        return self._reply(seating.remove(pk, caller(request), **asked))

    @extend_schema(request=None, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: str) -> Response:
        """As the creator of an open session, start it without its free seats."""
        return self._reply(seating.start_now(pk, caller(request)))

    @extend_schema(request=None, responses=replies(SessionSerializer))
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        """As the creator of an open session, close it."""
        return self._reply(seating.cancel(pk, caller(request)))

    @extend_schema(request=None, responses=replies(ConnectionSerializer))
    @action(detail=True, methods=["post"], permission_classes=[AllowAny])
    def connect(self, request: Request, pk: str) -> Response:
        """A ticket for your seat, or else to watch. 409 `not_started` while seats are free."""
        return Response(connecting.connection(request, listing.get_session(pk))._asdict())

    def _reply(self, session: GameSession, status: int = 200) -> Response:
        return Response(shared(SessionSerializer).to_representation(session), status)


def _wanted(request: Request) -> QuerySet[GameSession]:
    asked = query(request, SessionFilterSerializer)
    status = asked.get("status")
    if request.query_params.get("mine", "").lower() in ("true", "1"):
        user = caller(request)
        sessions = listing.sessions_of(user)
        if asked["my_turn"]:
            to_move = [game.session.id for game in turns.games_of(user) if game.due_at]
            sessions = sessions.filter(pk__in=to_move)
        if status:
            sessions = listing.with_status(sessions, status)
    elif asked["my_turn"]:
        raise Refusal.invalid("my_turn", _("This filter needs mine=true."))
    else:
        sessions = listing.public_sessions(request.user.pk, [status] if status else UNDER_WAY)
    return sessions.filter(game=asked["game"]) if "game" in asked else sessions


router = SimpleRouter()
router.register("sessions", Sessions, basename="api-session")
urlpatterns = router.urls
