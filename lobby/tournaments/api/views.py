from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import GenericViewSet

from lobby.api.paging import NewestFirst
from lobby.api.requests import body, caller, query, replies
from lobby.tournaments import corrections, entering, organising
from lobby.tournaments.api import results
from lobby.tournaments.api.replies import EntrySerializer, RawJSONRenderer, TournamentSerializer
from lobby.tournaments.api.requests import (
    EntryChoiceSerializer,
    NewCorrectionSerializer,
    NewEntrySerializer,
    NewTournamentSerializer,
    TournamentChangeSerializer,
    TournamentFilterSerializer,
)
from lobby.tournaments.locking import get_tournament
from lobby.tournaments.models import Entrant, Tournament

THE_TOURNAMENT = replies(TournamentSerializer)


class Tournaments(GenericViewSet[Any]):
    queryset = Tournament.objects.none()
    serializer_class = TournamentSerializer
    pagination_class = NewestFirst
    permission_classes = (IsAuthenticatedOrReadOnly,)
    renderer_classes = (RawJSONRenderer,)
    lookup_value_converter = "int"

    @extend_schema(
        parameters=[TournamentFilterSerializer], responses=replies(TournamentSerializer(many=True))
    )
    def list(self, request: Request) -> Response:
        """The tournaments, newest first."""
        page = self.paginate_queryset(_wanted(request)) or []
        return self.get_paginated_response(results.describe(page))

    @extend_schema(request=NewTournamentSerializer, responses=replies(TournamentSerializer, 201))
    def create(self, request: Request) -> Response:
        """Set up a tournament. Its organiser plays only by joining."""
        organising.check_may_organise(caller(request))
        asked = body(request, NewTournamentSerializer)
        return reply(organising.create(caller(request), **asked), 201)

    @extend_schema(responses=THE_TOURNAMENT)
    def retrieve(self, request: Request, pk: int) -> Response:
        """One tournament."""
        return reply(get_tournament(pk))

    @extend_schema(request=TournamentChangeSerializer, responses=THE_TOURNAMENT)
    def partial_update(self, request: Request, pk: int) -> Response:
        """As its organiser, change its name or, before the start, its time."""
        asked, user = body(request, TournamentChangeSerializer), caller(request)
        with transaction.atomic():
            current = get_tournament(pk, Tournament.objects.select_for_update(no_key=True))
            tournament = organising.rename(pk, user, asked.pop("name", current.name))
            if asked:
                kept = {"starts_at": current.starts_at, "repeats_weekly": current.repeats_weekly}
                tournament = organising.reschedule(pk, user, **{**kept, **asked})
        return reply(tournament)

    @extend_schema(request=NewEntrySerializer, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, pk: int) -> Response:
        """Enter or come back. If you are in already, this only changes your `loadout`."""
        return reply(entering.join(pk, caller(request), **body(request, NewEntrySerializer)))

    @extend_schema(request=None, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: int) -> Response:
        """Leave, or turn down a partner. A game that has not begun is conceded."""
        return reply(entering.withdraw(pk, caller(request)))

    @extend_schema(responses=replies(EntrySerializer(many=True)))
    @action(detail=True)
    def entries(self, request: Request, pk: int) -> Response:
        """Your entry, and those that ask for you as a partner. Its organiser gets them all."""
        tournament, user = get_tournament(pk), caller(request)
        entries = tournament.entries.select_related("invited").prefetch_related("entrants")
        if not organising.may_manage(tournament, user):
            own = tournament.entrants.filter(user_id=user.pk).values("entry")
            asking = tournament.entries.asking_for(user.pk)
            entries = entries.filter(Q(pk__in=own) | Q(pk__in=asking))
        page = self.paginate_queryset(entries) or []
        return self.get_paginated_response(EntrySerializer(page, many=True).data)

    @extend_schema(request=None, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, pk: int) -> Response:
        """As its organiser, start it now or, in a break or on hold, its next round."""
        return reply(organising.start(pk, caller(request)))

    @extend_schema(request=None, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: int) -> Response:
        """As its organiser, end it early with the standings as they are."""
        return reply(organising.finish(pk, caller(request)))

    @extend_schema(request=None, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: int) -> Response:
        """As its organiser, call it off."""
        return reply(organising.cancel(pk, caller(request)))

    @extend_schema(request=EntryChoiceSerializer, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, pk: int) -> Response:
        """As its organiser, take an entry out. It forfeits any game under way."""
        entry_id = body(request, EntryChoiceSerializer)["entry"]
        return reply(organising.remove(pk, caller(request), entry_id))

    @extend_schema(request=EntryChoiceSerializer, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def readmit(self, request: Request, pk: int) -> Response:
        """As its organiser, let an entry that was removed join again."""
        entry_id = body(request, EntryChoiceSerializer)["entry"]
        return reply(organising.readmit(pk, caller(request), entry_id))

    @extend_schema(request=NewCorrectionSerializer, responses=THE_TOURNAMENT)
    @action(detail=True, methods=["post"])
    def correct(self, request: Request, pk: int) -> Response:
        """As its organiser, set a table's result. A game that is still being played ends."""
        asked = body(request, NewCorrectionSerializer)
        return reply(corrections.correct(pk, caller(request), **asked))


def reply(tournament: Tournament, status: int = 200) -> Response:
    """The view must render with `RawJSONRenderer`."""
    return Response(results.describe([tournament])[0], status)


def _wanted(request: Request) -> QuerySet[Tournament]:
    asked = query(request, TournamentFilterSerializer)
    is_mine = asked.pop("mine")
    tournaments = Tournament.objects.filter(**asked)
    if is_mine:
        user = caller(request)
        entered = Entrant.objects.filter(user_id=user.pk).values("tournament")
        return tournaments.filter(Q(organiser=user) | Q(pk__in=entered))
    return tournaments


router = SimpleRouter(use_regex_path=False)
router.register("tournaments", Tournaments, basename="api-tournament")
urlpatterns = router.urls
