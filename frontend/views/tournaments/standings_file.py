"""Downloading a tournament's standings."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.views.tournaments.page import find
from lobby.tournaments import standings_file


@require_safe
@never_cache
def download(request: HttpRequest, tournament_id: int) -> HttpResponse:
    return standings_file.download(find(tournament_id))


urlpatterns = [
    path("tournaments/<int:tournament_id>/standings.csv", download, name="tournament_csv")
]
