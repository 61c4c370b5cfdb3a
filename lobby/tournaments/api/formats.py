"""Tells a program which formats suit a game, and why the others do not."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from gameservers.offers import Offer
from lobby.api.requests import replies
from lobby.tables.games_api import get_game
from lobby.tournaments import terms
from lobby.tournaments.models import Format


class GameFormatSerializer(serializers.Serializer[Any]):
    format = serializers.ChoiceField(Format.values)
    table_sizes = serializers.ListField(
        child=serializers.IntegerField(), help_text="At which it suits the game's default options."
    )
    why_not = serializers.CharField(allow_null=True, help_text="Set if there is no such size.")
    max_entries = serializers.IntegerField()


@extend_schema_serializer(many=False)
class GameFormatListSerializer(serializers.Serializer[Any]):
    results = GameFormatSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class GameFormats(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(operation_id="games_formats_list", responses=replies(GameFormatListSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """Each format of tournament, and whether it suits this game."""
        game = get_game(slug)
        return Response({"results": [_fit(game, each) for each in Format.values], "next": None})


def _fit(game: Offer, tournament_format: str) -> dict[str, Any]:
    sizes = terms.table_sizes(game, tournament_format)
    why_not = terms.why_unsuitable(game, tournament_format, game.usual_seats)
    return {
        "format": tournament_format,
        "table_sizes": sizes,
        "why_not": None if sizes else why_not,
        "max_entries": terms.max_entries(tournament_format),
    }


urlpatterns = [path("games/<slug:slug>/formats/", GameFormats.as_view())]
