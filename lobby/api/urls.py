from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from lobby.api import (
    blocks,
    chat,
    decks,
    errors,
    games,
    matchmaking,
    notices,
    ratings,
    rematch,
    replays,
    reports,
    sessions,
)

router = SimpleRouter()
router.register("sessions", sessions.Sessions, basename="api-session")
router.register("decks", decks.Decks, basename="api-deck")

urlpatterns = [
    path("", include("lobby.api.accounts")),
    path("", include("lobby.api.own_account")),
    path("games/", games.GameList.as_view()),
    path("sessions/<str:id>/replay/", replays.Replay.as_view(), name="api-replay"),
    path("chat/", chat.Chat.as_view()),
    path("sessions/<str:pk>/chat/", chat.Chat.as_view()),
    path("sessions/<str:pk>/rematch/", rematch.Rematch.as_view()),
    path("sessions/<str:id>/ratings/", ratings.SessionRatings.as_view()),
    path("leaderboards/<str:game>/", ratings.Leaderboard.as_view()),
    path("players/<int:user>/", ratings.Profile.as_view()),
    path("blocks/", blocks.Blocks.as_view()),
    path("blocks/<int:user>/", blocks.Unblock.as_view()),
    path("quick-match/", matchmaking.QuickMatch.as_view()),
    path("quick-match/renew/", matchmaking.Renew.as_view()),
    path("quick-match/bot/", matchmaking.TakeBot.as_view()),
    path("challenges/", matchmaking.Challenges.as_view()),
    path("challenges/<int:pk>/", matchmaking.Withdraw.as_view()),
    path("challenges/<int:pk>/accept/", matchmaking.Accept.as_view()),
    path("challenges/<int:pk>/decline/", matchmaking.Decline.as_view()),
    path("reports/", reports.Reports.as_view()),
    path("notices/", notices.Notices.as_view()),
    path("notices/<int:pk>/seen/", notices.NoticeSeen.as_view()),
    *router.urls,
    path("schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    re_path("", errors.no_such_route),
]
