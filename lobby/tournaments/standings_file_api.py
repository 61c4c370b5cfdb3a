from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.api.errors import ErrorSerializer
from lobby.tournaments import standings_file
from lobby.tournaments.locking import get_tournament


class StandingsFile(APIView):
    permission_classes = (AllowAny,)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Accept a request for `text/csv`, although errors are JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR, "4XX": ErrorSerializer})
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The standings for a spreadsheet. A name that it would compute gets an apostrophe."""
        return standings_file.download(get_tournament(pk))


urlpatterns = [path("tournaments/<int:pk>/standings.csv", StandingsFile.as_view())]
