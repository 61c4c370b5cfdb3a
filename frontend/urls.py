from django.urls import path
from django.views.i18n import JavaScriptCatalog

from frontend.views import (
    accounts,
    decks,
    history,
    home,
    new_table,
    replay,
    seating,
    servers,
    session,
    tabs,
)

urlpatterns = [
    path("", home.front_page, name="home"),
    path("my-games/", home.my_games, name="my_games"),
    path("play/<slug:slug>/", new_table.create, name="new_table"),
    path("play/<slug:slug>/bot/", new_table.play_bot, name="play_bot"),
    path("s/<slug:session_id>/", session.page, name="session"),
    path("s/<slug:session_id>/seats/", session.seats, name="session_seats"),
    path("s/<slug:session_id>/word/", session.word, name="session_word"),
    path("s/<slug:session_id>/join/", seating.join, name="join"),
    path("s/<slug:session_id>/deck/", seating.change_deck, name="change_deck"),
    path("s/<slug:session_id>/leave/", seating.leave, name="leave"),
    path("s/<slug:session_id>/add-bot/", seating.add_bot, name="add_bot"),
    path("s/<slug:session_id>/remove/<int:seat>/", seating.remove, name="remove"),
    path("s/<slug:session_id>/start/", seating.start, name="start"),
    path("s/<slug:session_id>/cancel/", seating.cancel, name="cancel"),
    path("s/<slug:session_id>/replay/", replay.page, name="replay"),
    path("s/<slug:session_id>/record.json", replay.download, name="record_download"),
    path("history/", history.page, name="history"),
    path("tabs/", tabs.listing, name="tabs"),
    path("tabs/<slug:session_id>/", tabs.open_or_close, name="tab"),
    path("i18n.js", JavaScriptCatalog.as_view(), name="javascript-catalog"),
    *accounts.urlpatterns,
    *decks.urlpatterns,
    *servers.urlpatterns,
]
