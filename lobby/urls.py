"""The players' REST API, under /api/v1/. Each feature lists its own routes."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from accounts.api import errors

urlpatterns = [
    # Routes are tried in order, and most requests are for these.
    path("", include("lobby.tables.api")),
    path("", include("lobby.players.api.accounts")),
    path("", include("lobby.players.api.own_account")),
    path("", include("lobby.tables.games_api")),
    path("", include("lobby.history.api")),
    path("", include("lobby.decks.api")),
    path("", include("lobby.chat.api")),
    path("", include("lobby.tournaments.chat_api")),
    path("", include("lobby.tournaments.standings_file_api")),
    path("", include("lobby.blocks.api")),
    path("", include("lobby.matchmaking.api")),
    path("", include("lobby.matchmaking.rematch_api")),
    path("", include("lobby.members.api")),
    path("", include("lobby.members.invitations_api")),
    path("", include("lobby.notifications.api")),
    path("", include("lobby.tournaments.api.views")),
    path("", include("lobby.tournaments.api.formats")),
    path("", include("lobby.tournaments.api.challenges")),
    path("", include("lobby.tournaments.api.places")),
    path("", include("lobby.visits.api")),
    path("", include("lobby.ratings.api")),
    path("", include("lobby.moderation.api")),
    path("", include("lobby.site.api")),
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    re_path("", errors.no_such_route),
]
