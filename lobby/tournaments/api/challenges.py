"""A ladder's challenges. One that has been answered stays in the list, with its game."""

from datetime import datetime
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import GenericViewSet

from lobby.api.paging import NewestFirst
from lobby.api.requests import body, caller, query, replies
from lobby.tournaments import challenges
from lobby.tournaments.api.requests import EntryChoiceSerializer
from lobby.tournaments.locking import get_tournament
from lobby.tournaments.models import LadderChallenge


class LadderGameSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    session = serializers.CharField(source="session_id", help_text="Empty after a forfeit.")
    places = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        allow_null=True,
        help_text="The challenger's and the defender's, once there is a result.",
    )
    note = serializers.CharField(allow_blank=True)


class LadderChallengeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    challenger = serializers.IntegerField(source="challenger_id", help_text="An entry.")
    defender = serializers.IntegerField(source="defender_id", help_text="An entry.")
    created_at = serializers.DateTimeField()
    answer_by = serializers.SerializerMethodField(help_text="Null once it has been answered.")
    table = LadderGameSerializer(source="pairing", allow_null=True)

    def get_answer_by(self, challenge: LadderChallenge) -> datetime | None:
        return None if challenge.pairing_id else challenges.answer_by(challenge)


class LadderChallengeFilterSerializer(serializers.Serializer[Any]):
    to_answer = serializers.BooleanField(
        default=False, help_text="Only the one that waits for your answer."
    )


THE_CHALLENGE = replies(LadderChallengeSerializer)


class LadderChallenges(GenericViewSet[LadderChallenge]):
    queryset = LadderChallenge.objects.none()
    serializer_class = LadderChallengeSerializer
    pagination_class = NewestFirst
    permission_classes = (IsAuthenticatedOrReadOnly,)
    lookup_value_converter = "int"

    @extend_schema(
        parameters=[LadderChallengeFilterSerializer],
        responses=replies(LadderChallengeSerializer(many=True)),
    )
    def list(self, request: Request, tournament_id: int) -> Response:
        """A ladder's challenges, newest first."""
        wanted = get_tournament(tournament_id).challenges.select_related("pairing")
        if query(request, LadderChallengeFilterSerializer)["to_answer"]:
            wanted = wanted.unanswered().filter(defender__entrants__user_id=caller(request).pk)
        page = self.paginate_queryset(wanted) or []
        return self.get_paginated_response(LadderChallengeSerializer(page, many=True).data)

    @extend_schema(request=EntryChoiceSerializer, responses=replies(LadderChallengeSerializer, 201))
    def create(self, request: Request, tournament_id: int) -> Response:
        """Challenge an entry a few places above yours."""
        entry_id = body(request, EntryChoiceSerializer)["entry"]
        made = challenges.challenge(tournament_id, caller(request), entry_id)
        return Response(LadderChallengeSerializer(made).data, 201)

    @extend_schema(responses=replies(None, 204))
    def destroy(self, request: Request, tournament_id: int, pk: int) -> Response:
        """Take back your challenge, before it is answered."""
        challenges.cancel(tournament_id, caller(request), pk)
        return Response(status=204)

    @extend_schema(request=None, responses=THE_CHALLENGE)
    @action(detail=True, methods=["post"])
    def accept(self, request: Request, tournament_id: int, pk: int) -> Response:
        """Start the game."""
        accepted = challenges.accept(tournament_id, caller(request), pk)
        return Response(LadderChallengeSerializer(accepted).data)

    @extend_schema(request=None, responses=THE_CHALLENGE)
    @action(detail=True, methods=["post"])
    def decline(self, request: Request, tournament_id: int, pk: int) -> Response:
        """Give up your place without a game."""
        declined = challenges.decline(tournament_id, caller(request), pk)
        return Response(LadderChallengeSerializer(declined).data)


router = SimpleRouter(use_regex_path=False)
router.register(
    "tournaments/<int:tournament_id>/challenges", LadderChallenges, basename="api-ladder-challenge"
)
urlpatterns = router.urls
