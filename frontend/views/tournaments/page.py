"""A tournament's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from lobby.tournaments.models import Tournament


@require_safe
@never_cache
def page(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    return render(request, "tournaments/page.html", {"tournament": tournament})


urlpatterns = [path("tournaments/<int:tournament_id>/", page, name="tournament")]
