from django.urls import path
from django.views.i18n import set_language

from frontend.views import (
    app,
    decks,
    home,
    languages,
    matchmaking,
    notices,
    notifications,
    ratings,
    servers,
)
from frontend.views.accounts import blocks, login, own_account, password_reset
from frontend.views.history import past_games, replay, verify
from frontend.views.tables import new_table, seating, session, tabs

urlpatterns = [
    path("", home.front_page, name="home"),
    path("my-games/", home.my_games, name="my_games"),
    path("my-games/next/", home.next_game, name="next_game"),
    path("play/<slug:slug>/", new_table.create, name="new_table"),
    path("play/<slug:slug>/bot/", new_table.play_bot, name="play_bot"),
    path("s/<slug:session_id>/", session.page, name="session"),
    path("s/<slug:session_id>/seats/", session.seats, name="session_seats"),
    path("s/<slug:session_id>/word/", session.session_status, name="session_status"),
    path("s/<slug:session_id>/join/", seating.join, name="join"),
    path("s/<slug:session_id>/deck/", seating.change_deck, name="change_deck"),
    path("s/<slug:session_id>/leave/", seating.leave, name="leave"),
    path("s/<slug:session_id>/add-bot/", seating.add_bot, name="add_bot"),
    path("s/<slug:session_id>/remove/<int:seat>/", seating.remove, name="remove"),
    path("s/<slug:session_id>/start/", seating.start, name="start"),
    path("s/<slug:session_id>/cancel/", seating.cancel, name="cancel"),
    path("s/<slug:session_id>/replay/", replay.page, name="replay"),
    path("s/<slug:session_id>/record.json", replay.download, name="record_download"),
    path("s/<slug:session_id>/verify/", verify.page, name="verify"),
    path("history/", past_games.page, name="history"),
    path("leaderboard/", ratings.leaderboard, name="leaderboard"),
    path("leaderboard/<slug:slug>/", ratings.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/", ratings.profile, name="profile"),
    path("account/blocks/", blocks.page, name="blocks"),
    path("account/blocks/<int:user_id>/remove/", blocks.unblock, name="unblock"),
    path("notices/", notices.current, name="notices"),
    path("tabs/", tabs.listing, name="tabs"),
    path("tabs/<slug:session_id>/", tabs.open_or_close, name="tab"),
    path("i18n/<slug:language>.js", languages.catalogue, name="catalogue"),
    path("language/", set_language, name="set_language"),
    *login.urlpatterns,
    *own_account.urlpatterns,
    *password_reset.urlpatterns,
    *decks.urlpatterns,
    *matchmaking.urlpatterns,
    *notifications.urlpatterns,
    *app.urlpatterns,
    *servers.urlpatterns,
]
