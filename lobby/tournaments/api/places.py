"""A player's places in finished tournaments."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from lobby.api.paging import NewestFirst
from lobby.api.requests import replies
from lobby.ratings import profiles
from lobby.tournaments import listing
from lobby.tournaments.models import Entry


class TournamentPlaceSerializer(serializers.Serializer[Any]):
    tournament = serializers.IntegerField(source="tournament_id")
    name = serializers.CharField(source="tournament.name")
    game = serializers.CharField(source="tournament.game")
    ended_at = serializers.DateTimeField(source="tournament.ended_at")
    place = serializers.IntegerField()
    field = serializers.IntegerField(help_text="How many entries were placed.")


class Places(GenericAPIView[Entry]):
    queryset = Entry.objects.none()
    pagination_class = NewestFirst
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(TournamentPlaceSerializer(many=True)))
    def get(self, request: Request, user: int) -> Response:
        """A player's places in finished tournaments, newest first."""
        page = self.paginate_queryset(listing.places_of(profiles.get_player(user).pk))
        return self.get_paginated_response(TournamentPlaceSerializer(page, many=True).data)


urlpatterns = [path("players/<int:user>/places/", Places.as_view())]
