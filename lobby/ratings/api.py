from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.refusal import Refusal
from lobby.api.requests import replies
from lobby.api.serializers import PlayerSerializer
from lobby.ratings import leaderboards, profiles
from lobby.ratings.models import RatingChange
from lobby.tables import listing
from lobby.tables.serializers import SessionSerializer


class RatingSerializer(serializers.Serializer[Any]):
    value = serializers.IntegerField()
    provisional = serializers.BooleanField()
    games = serializers.IntegerField(help_text="How many results have moved it.")


class PlaceSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    user = PlayerSerializer(source="rating.user")
    rating = RatingSerializer()


@extend_schema_serializer(many=False)
class LeaderboardSerializer(serializers.Serializer[Any]):
    results = PlaceSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class RatingPointSerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    provisional = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class RatingChangeSerializer(RatingPointSerializer):
    seat = serializers.IntegerField()
    user = PlayerSerializer()


@extend_schema_serializer(many=False)
class RatingChangesSerializer(serializers.Serializer[Any]):
    results = RatingChangeSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    note = serializers.CharField(required=False, help_text="Why a rated game moved no rating.")


class TallySerializer(serializers.Serializer[Any]):
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class GameStandingSerializer(serializers.Serializer[Any]):
    game = serializers.CharField()
    rating = RatingSerializer(allow_null=True)
    rated = TallySerializer()
    casual = TallySerializer()
    changes = RatingPointSerializer(many=True, help_text="The latest, oldest first.")


class PlayerProfileSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="player.pk")
    name = serializers.CharField(source="player.name")
    is_guest = serializers.BooleanField(source="player.is_guest")
    is_bot = serializers.BooleanField(source="player.is_bot")
    games = GameStandingSerializer(many=True)
    your_record = TallySerializer(
        allow_null=True, help_text="The caller's against this player. Null without a caller."
    )
    recent = SessionSerializer(many=True, help_text="Finished public sessions, newest first.")


class Leaderboard(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(LeaderboardSerializer))
    def get(self, request: Request, game: str) -> Response:
        """A game's best 100: established ratings, then provisional ones."""
        if game not in leaderboards.rated_games():
            raise Refusal("not_found", _("There is no such game."), 404)
        places = [{"place": place, "rating": rating} for place, rating in leaderboards.top(game)]
        return Response(LeaderboardSerializer({"results": places, "next": None}).data)


class Profile(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(PlayerProfileSerializer))
    def get(self, request: Request, user: int) -> Response:
        """A player's rating and record in each game, and their latest public games."""
        player = profiles.get_player(user)
        profile = {
            "player": player,
            "games": profiles.standings_of(player),
            "your_record": profiles.record_against(request.user, player),
            "recent": profiles.recent_public_games(player),
        }
        return Response(PlayerProfileSerializer(profile).data)


class SessionRatings(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(RatingChangesSerializer))
    def get(self, request: Request, id: str) -> Response:
        """What a session's result did to ratings, by seat. Empty unless it has moved them."""
        session = listing.get_session(id)
        changes = RatingChange.objects.filter(session=session).select_related("user")
        reply: dict[str, Any] = {"results": changes.order_by("seat"), "next": None}
        if session.unrated_reason:
            reply["note"] = session.get_unrated_reason_display()
        return Response(RatingChangesSerializer(reply).data)


urlpatterns = [
    path("sessions/<str:id>/ratings/", SessionRatings.as_view()),
    path("leaderboards/<str:game>/", Leaderboard.as_view()),
    path("players/<int:user>/", Profile.as_view()),
]
