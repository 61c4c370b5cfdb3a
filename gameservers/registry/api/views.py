"""The REST API for external game servers."""

import threading
from typing import Any

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Raw
from rest_framework.exceptions import NotAuthenticated, ParseError
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.views import APIView

from accounts.access import open_to_strangers
from accounts.api import errors
from accounts.models import User
from accounts.refusal import Refusal
from games.engine import Outcome
from games.engine.types import RESULTS
from gameservers import parsers
from gameservers.models import HEARTBEAT_SECONDS, GameServer
from gameservers.registry import (
    addresses,
    announcements,
    external_sessions,
    labels,
    results,
    server_keys,
)
from gameservers.registry.api import serializers as shapes
from gameservers.registry.api.authentication import KeyAuthentication, KeyHolder
from gameservers.registry.limits import MAX_BODY_BYTES, MAX_BODY_VALUES, MAX_RESULT_BYTES
from gameservers.sessions import replays

MAX_REASON_LENGTH = 30
ERRORS = {"4XX": errors.ErrorSerializer}

# Reading a result takes a few times its size in memory.
_large_result_lock = threading.Lock()


class Keys(APIView):
    @extend_schema(
        request=shapes.NewServerKeySerializer, responses={201: shapes.ServerKeySerializer, **ERRORS}
    )
    def post(self, request: Request) -> Response:
        """Make the key for one game server. Guests cannot."""
        if not isinstance(request.user, User):
            raise NotAuthenticated
        asked = _validated(request.data, shapes.NewServerKeySerializer)
        server, key = server_keys.create(request.user, asked["name"])
        return Response({"id": server.pk, "key": key}, 201, headers={"Cache-Control": "no-store"})


class Key(APIView):
    @extend_schema(responses={204: None, **ERRORS})
    def delete(self, request: Request, id: str) -> Response:
        """Revoke the key of one of your servers, which ends its sessions."""
        server_keys.revoke(get_object_or_404(GameServer, pk=id, owner=request.user.pk))
        return Response(status=204)


class KeyedView(APIView):
    """A route that a server calls with its key."""

    authentication_classes = (KeyAuthentication,)
    permission_classes = (AllowAny,)
    _server: GameServer | None = None

    def perform_authentication(self, request: Request) -> None:
        """Do nothing here.

        `holder` checks the key, so the public list works with a player's token or none.
        """

    def holder(self, request: Request, server_id: str | None = None) -> KeyHolder:
        holder: object = request.auth
        if not isinstance(holder, KeyHolder):
            raise NotAuthenticated
        if server_id not in (None, holder.server.pk):
            raise Refusal("not_yours", _("This key is for another server."), 403)
        self._server = holder.server
        return holder

    def handle_exception(self, exc: Exception) -> Response:
        refusal = errors.as_refusal(exc)
        # A rate limit is not noted, since it would hide the error that the server keeps hitting.
        if self._server and refusal and refusal.status != 429:
            announcements.note_error(self._server, refusal.message)
        return super().handle_exception(exc)


class Servers(KeyedView):
    @extend_schema(
        operation_id="servers_list",
        auth=[{}],  # type: ignore[list-item]
        parameters=[OpenApiParameter("offset", int)],
        responses=shapes.ServerListSerializer,
    )
    def get(self, request: Request) -> Response:
        """The servers that are up: trusted ones first, then by the players placed there."""
        paging = LimitOffsetPagination()
        paging.default_limit = paging.max_limit = 50
        servers = GameServer.objects.up().ranked().select_related("owner")
        page: Any = paging.paginate_queryset(servers, request)
        shown = shapes.ServerSerializer(page, many=True).data
        return Response({"results": shown, "next": paging.get_next_link()})

    @open_to_strangers
    @extend_schema(
        request=shapes.AnnouncementSerializer,
        responses={200: shapes.RegisteredSerializer, 201: shapes.RegisteredSerializer, **ERRORS},
    )
    def post(self, request: Request) -> Response:
        """Register, or register again. The lobby first asks the address for a proof."""
        server, key = self.holder(request)
        told = _validated(_decode(_read(request, MAX_BODY_BYTES)), shapes.AnnouncementSerializer)
        announcements.register(server, key, addresses.caller_of(request), told)
        reply = {"id": server.pk, "heartbeat_seconds": HEARTBEAT_SECONDS, **_standing(server)}
        return Response(reply, 200 if server.url else 201)


@open_to_strangers
class Server(KeyedView):
    @extend_schema(responses={204: None, **ERRORS})
    def delete(self, request: Request, id: str) -> Response:
        """Leave the list. The server's sessions wait for it to return."""
        announcements.deregister(self.holder(request, id).server)
        return Response(status=204)


@open_to_strangers
class Heartbeat(KeyedView):
    @extend_schema(
        request=shapes.HeartbeatSerializer, responses={200: shapes.OrdersSerializer, **ERRORS}
    )
    def post(self, request: Request, id: str) -> Response:
        """Stay on the list, change what was registered, and learn whom and what to stop."""
        server, key = self.holder(request, id)
        told = _validated(_decode(_read(request, MAX_BODY_BYTES)), shapes.HeartbeatSerializer)
        announcements.heartbeat(server, key, addresses.caller_of(request), told)
        end = external_sessions.note_running(server, told.get("sessions") or ())
        orders = {
            "banned": external_sessions.banned(server),
            "muted": external_sessions.muted(server),
            "revoked": external_sessions.revoked(server),
            "end": end,
        }
        return Response({**orders, **_standing(server)})


@open_to_strangers
class Results(KeyedView):
    @extend_schema(
        request=shapes.ResultSerializer, responses={200: shapes.ReceiptSerializer, **ERRORS}
    )
    def post(self, request: Request, id: str) -> Response:
        """Say how a session ended. A repeat changes nothing."""
        server = self.holder(request, id).server
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        if size < replays.LARGE_BYTES:
            warning = _take_result(request, server)
        else:
            replays.throttle("large results", str(server.owner_id), size)
            with _large_result_lock:
                warning = _take_result(request, server)
        if warning:
            announcements.note_error(server, warning)
        return Response({"warning": warning})


class _EncodedResult(msgspec.Struct):
    session: Raw = Raw()
    status: Raw = Raw()
    outcome: Raw = Raw()
    reason: Raw = Raw()
    record: Raw = Raw()


def _take_result(request: Request, server: GameServer) -> str:
    # The record stays as text until the session is known to be this server's.
    try:
        parts = _parse(_read(request, MAX_RESULT_BYTES), _EncodedResult)
    except RecursionError:
        # With this status, a server sends its result again without the record.
        raise Refusal("too_large", _("The request is nested too deeply."), 413) from None
    fields = msgspec.structs.asdict(parts)
    record = fields.pop("record")
    rest = msgspec.json.encode({name: value for name, value in fields.items() if value})
    if len(rest) > MAX_BODY_BYTES:
        raise RequestDataTooBig
    told = _validated(_decode(rest), shapes.ResultSerializer)
    outcome = told["outcome"] and _outcome(told["outcome"])
    reason = _reason(told, MAX_REASON_LENGTH)
    return results.take(server, told["session"], told["status"], outcome, reason, record)


def _outcome(told: dict[str, Any]) -> Outcome:
    ranks, given = tuple(told["ranks"]), told["results"]
    # A server may use this name for something of its own. The table's page leaves that out too.
    is_by_seat = isinstance(given, list) and len(given) == len(ranks)
    by_seat = tuple(given) if is_by_seat and all(each in RESULTS for each in given) else None
    return Outcome(ranks, _reason(told, labels.MAX_LENGTH), by_seat)


def _read(request: Request, limit: int) -> bytes:
    body: bytes = request.read(limit + 1)
    if len(body) > limit:
        raise RequestDataTooBig
    return body or b"{}"


def _decode(body: bytes) -> Any:
    parsers.check_limits(body, MAX_BODY_VALUES)
    return _parse(body, dict)


def _parse(body: bytes, shape: Any) -> Any:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError):
        raise ParseError(_("The body must be a JSON object.")) from None


def _validated(data: Any, shape: type[BaseSerializer[Any]]) -> dict[str, Any]:
    serializer = shape(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def _reason(told: dict[str, Any], length: int) -> str:
    return labels.printable(told["reason"] or "", length)


def _standing(server: GameServer) -> dict[str, Any]:
    why = announcements.why_unlisted(server)
    return {"listed": not why, "message": why}


urlpatterns = [
    path("server-keys/", Keys.as_view()),
    path("server-keys/<slug:id>/", Key.as_view()),
    path("servers/", Servers.as_view(), name="api-servers"),
    path("servers/<slug:id>/", Server.as_view()),
    path("servers/<slug:id>/heartbeat/", Heartbeat.as_view()),
    path("servers/<slug:id>/results/", Results.as_view()),
]
