from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import all_games
from lobby.api.requests import body, caller, replies
from lobby.api.serializers import PlayerSerializer
from lobby.decks import loadouts
from lobby.matchmaking import challenges, quick_match
from lobby.matchmaking.models import Challenge, Seek
from lobby.tables.serializers import GameTermsSerializer, LoadoutSerializer, NewBotSerializer


class BroughtSerializer(LoadoutSerializer):
    deck = serializers.CharField(
        required=False, help_text="Instead of `loadout`: a deck's id, or a starter's slug."
    )


class NewSeekSerializer(BroughtSerializer):
    game = serializers.CharField(help_text="A game's slug.")


class SeekSerializer(serializers.Serializer[Any]):
    searching = serializers.BooleanField()
    game = serializers.CharField(allow_null=True)
    waited = serializers.IntegerField(help_text="Seconds.")
    bot_offered = serializers.BooleanField()
    session = serializers.CharField(allow_null=True, help_text="Its id, once there is a match.")


class NewChallengeSerializer(BroughtSerializer, GameTermsSerializer):
    opponent = serializers.CharField(help_text="A player's name.")
    rated = serializers.BooleanField(default=False)


class ChallengeSerializer(serializers.Serializer[Challenge]):
    id = serializers.IntegerField()
    challenger = PlayerSerializer()
    opponent = PlayerSerializer()
    game = serializers.CharField()
    options = serializers.DictField()
    turn_seconds = serializers.IntegerField(allow_null=True)
    bank_seconds = serializers.IntegerField()
    slow = serializers.BooleanField(source="is_slow")
    rated = serializers.BooleanField()
    status = serializers.CharField(help_text="`pending`, `accepted`, `declined` or `expired`.")
    expires_at = serializers.DateTimeField()
    session = serializers.CharField(source="session_id", allow_null=True)


class ChallengesSerializer(serializers.Serializer[Any]):
    sent = ChallengeSerializer(many=True)
    received = ChallengeSerializer(many=True)


class QuickMatch(APIView):
    @extend_schema(responses=replies(SeekSerializer))
    def get(self, request: Request) -> Response:
        """Your seek. Reading it does not renew it."""
        return Response(_as_json(quick_match.current(caller(request))))

    @extend_schema(request=NewSeekSerializer, responses=replies(SeekSerializer))
    def post(self, request: Request) -> Response:
        """Look for an opponent. Then renew every 2 s until there is a session."""
        asked = body(request, NewSeekSerializer)
        loadout = _brought(request, asked["game"], asked)
        return Response(_as_json(quick_match.start(caller(request), asked["game"], loadout)))

    @extend_schema(responses=replies(SeekSerializer))
    def delete(self, request: Request) -> Response:
        """Stop looking. The reply names the session if a match came first."""
        ended = _as_json(quick_match.stop(caller(request)))
        return Response(ended | {"searching": False, "bot_offered": False})


class Renew(APIView):
    @extend_schema(request=None, responses=replies(SeekSerializer))
    def post(self, request: Request) -> Response:
        """Keep your seek alive, and pair it if someone suits."""
        return Response(_as_json(quick_match.renew(caller(request))))


class TakeBot(APIView):
    @extend_schema(request=NewBotSerializer, responses=replies(SeekSerializer))
    def post(self, request: Request) -> Response:
        """End your seek with a casual game against a built-in bot."""
        level = body(request, NewBotSerializer)["level"]
        return Response(_as_json(quick_match.take_bot(caller(request), level)))


class Challenges(APIView):
    @extend_schema(responses=replies(ChallengesSerializer))
    def get(self, request: Request) -> Response:
        """Your recent challenges, and those that await your answer."""
        user = caller(request)
        both = {"sent": challenges.sent_by(user), "received": challenges.received_by(user)}
        return Response(ChallengesSerializer(both).data)

    @extend_schema(request=NewChallengeSerializer, responses=replies(ChallengeSerializer, 201))
    def post(self, request: Request) -> Response:
        """Challenge a player by name."""
        asked = body(request, NewChallengeSerializer)
        loadout = _brought(request, asked["game"], asked)
        sent = challenges.send(
            caller(request),
            asked["opponent"],
            asked["game"],
            asked["rated"],
            loadout,
            options=asked.get("options"),
            turn_seconds=asked.get("turn_seconds"),
            bank_seconds=asked.get("bank_seconds"),
        )
        return Response(ChallengeSerializer(sent).data, 201)


class Withdraw(APIView):
    @extend_schema(responses=replies(ChallengeSerializer))
    def delete(self, request: Request, pk: int) -> Response:
        """Remove your challenge. The reply is how it stood, with the session if it was accepted."""
        return Response(ChallengeSerializer(challenges.withdraw(pk, caller(request))).data)


class Accept(APIView):
    @extend_schema(request=BroughtSerializer, responses=replies(ChallengeSerializer))
    def post(self, request: Request, pk: int) -> Response:
        """Accept a challenge to you, which creates its session."""
        user, asked = caller(request), body(request, BroughtSerializer)
        loadout = _brought(request, challenges.to_answer(pk, user).game, asked)
        return Response(ChallengeSerializer(challenges.accept(pk, user, loadout)).data)


class Decline(APIView):
    @extend_schema(request=None, responses=replies(ChallengeSerializer))
    def post(self, request: Request, pk: int) -> Response:
        """Decline a challenge to you."""
        return Response(ChallengeSerializer(challenges.decline(pk, caller(request))).data)


def _brought(request: Request, game: str, asked: dict[str, Any]) -> str | None:
    deck = loadouts.chosen(all_games().get(game), caller(request).pk, asked.get("deck"))
    return deck or asked.get("loadout")


def _as_json(seek: Seek | None) -> dict[str, Any]:
    return {
        "searching": seek is not None and seek.session_id is None,
        "game": seek.game if seek else None,
        "waited": seek.waited if seek else 0,
        "bot_offered": seek is not None and quick_match.offers_bot(seek),
        "session": seek.session_id if seek else None,
    }


urlpatterns = [
    path("quick-match/", QuickMatch.as_view()),
    path("quick-match/renew/", Renew.as_view()),
    path("quick-match/bot/", TakeBot.as_view()),
    path("challenges/", Challenges.as_view()),
    path("challenges/<int:pk>/", Withdraw.as_view()),
    path("challenges/<int:pk>/accept/", Accept.as_view()),
    path("challenges/<int:pk>/decline/", Decline.as_view()),
]
