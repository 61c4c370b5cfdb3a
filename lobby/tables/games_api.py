from typing import Any

import msgspec
from django.urls import path
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.refusal import Refusal
from games.engine.about import about_of
from games.engine.schemas import schemas_of
from gameservers.layouts import published_layout
from gameservers.offers import Offer, offers
from lobby.api.requests import replies
from lobby.site import identity


class SeatRangeSerializer(serializers.Serializer[Any]):
    min = serializers.IntegerField()
    max = serializers.IntegerField()


class GameSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    title = serializers.CharField()
    summary = serializers.CharField()
    seats = SeatRangeSerializer()
    minutes = serializers.IntegerField(
        allow_null=True, help_text="How long a game usually takes, if it says."
    )
    sides = serializers.ListField(
        child=serializers.DictField(),
        help_text="Who plays with whom, each `{teams, when}`. Empty without teams.",
    )
    bots = serializers.BooleanField(help_text="Whether built-in bots can play it.")
    turn_seconds = serializers.IntegerField(help_text="The default.")
    options_schema = serializers.DictField(help_text="A JSON Schema.")


class GameDetailSerializer(GameSerializer):
    view_schema = serializers.DictField(help_text="A JSON Schema of a frame's `view`.")
    move_schema = serializers.DictField(help_text="A JSON Schema of one move.")
    event_schema = serializers.DictField(help_text="A JSON Schema of one of a frame's `events`.")
    layout = serializers.JSONField(allow_null=True, help_text="How its table is drawn, if it says.")


@extend_schema_serializer(many=False)
class GameListSerializer(serializers.Serializer[Any]):
    results = GameSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class GameList(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(operation_id="games_list", responses=GameListSerializer)
    def get(self, request: Request) -> Response:
        """The games that this site offers, in its own order."""
        games = identity.offered(offers()).values()
        return Response({"results": [*map(_describe, games)], "next": None})


class GameDetail(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(operation_id="games_retrieve", responses=replies(GameDetailSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """One of those games, with the schemas of its views, moves and events."""
        game = get_game(slug)
        assert game.rules is not None
        schemas, layout = schemas_of(type(game.rules)), published_layout(game.rules)
        return Response({**_describe(game), **schemas, "layout": layout})


def get_game(slug: str) -> Offer:
    """Return a game that this site offers and has the rules of, or refuse with a 404."""
    game = identity.offered(offers()).get(slug)
    if game is None or game.rules is None:
        raise Refusal("not_found", gettext("This site does not offer that game at present."), 404)
    return game


def _describe(game: Offer) -> dict[str, Any]:
    return {
        "slug": game.slug,
        "title": game.title,
        "summary": gettext(game.rules.summary) if game.rules and game.rules.summary else "",
        "seats": {"min": game.min_seats, "max": game.max_seats},
        "minutes": about_of(game.rules).minutes,
        "sides": msgspec.to_builtins(game.sides),
        "bots": game.has_bots,
        "turn_seconds": game.turn_seconds,
        "options_schema": game.options_schema,
    }


urlpatterns = [path("games/", GameList.as_view()), path("games/<slug:slug>/", GameDetail.as_view())]
