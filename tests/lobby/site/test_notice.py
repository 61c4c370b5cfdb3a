from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import sanctions
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from lobby.matchmaking import rematch
from lobby.site.models import SiteNotice
from lobby.tables import seating
from tests.support.classic import Classic
from tests.support.clients import Table


def test_a_banner_set_in_the_admin_is_text_on_every_page_for_one_query(db, client):
    client.force_login(User.objects.create_superuser("Keeper", password="a long password"))
    form = client.get("/admin/lobby/sitenotice/").url
    assert client.get(form).status_code == 200
    assert client.post(form, {"banner": "<b>Quiz</b> tonight"}, follow=True).status_code == 200
    client.logout()
    for path in ("/", "/account/login/", "/nowhere/", "/notices/"):
        with CaptureQueriesContext(connection) as queries:
            assert "&lt;b&gt;Quiz&lt;/b&gt; tonight" in client.get(path).text
        assert sum("sitenotice" in query["sql"] for query in queries) == 1


def test_the_switch_closes_every_way_to_a_new_game(db, client):
    anna, boris, clara = (User.objects.create_guest(name) for name in ("Anna", "Boris", "Clara"))
    ended = seating.create_session(anna, game="dice", bots=["easy"])
    GameSession.objects.update(status="aborted", ended_at=ended.created_at)
    waiting = seating.join(seating.create_session(anna, game="dice", seats=3).id, boris)
    SiteNotice.objects.create(no_new_games=True)
    for attempt in (
        partial(seating.join, waiting.id, clara),
        partial(seating.add_bot, waiting.id, anna, "easy"),
        partial(seating.start_now, waiting.id, anna),
        partial(rematch.answer, ended.id, anna, True),
    ):
        with pytest.raises(Refusal, match="paused"):
            attempt()
    client.force_login(anna)
    assert "Please try again later" in client.post("/play/dice/bot/", follow=True).text
    reply = client.post("/api/v1/sessions/", {"game": "dice"}, "application/json")
    assert (reply.status_code, reply.json()["code"]) == (409, "no_new_games")
    assert GameSession.objects.count() == 2


def test_a_running_game_finishes_while_a_classic_client_is_turned_away(make_server):
    server = make_server()
    table = Table(server, game="connect_four", turn_seconds=600)
    server.shell("from lobby.site.models import SiteNotice; SiteNotice(no_new_games=True).save()")
    classic = Classic(server).connect()
    assert "paused" in classic.expect("error")["message"]
    classic.expect_close()
    table.play_out()
    assert table.players[0].session(table.id)["status"] == "finished"


def test_only_its_player_sees_and_dismisses_a_moderators_notice(db, client):
    anna, boris = (User.objects.create_guest(name) for name in ("Anna", "Boris"))
    warning = sanctions.impose(anna, "warning", "Be kind")
    for user, before in ((boris, 0), (anna, 1)):
        client.force_login(user)
        assert len(client.get("/api/v1/notices/").json()["personal"]) == before
        assert client.get("/notices/").text.count("Be kind") == before
        assert client.post(f"/api/v1/notices/{warning.pk}/seen/").status_code == 204
    assert sanctions.unseen(anna) == []
