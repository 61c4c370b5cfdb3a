from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from frontend import tabs
from gameservers.models import GameSession
from lobby.tables import seating
from tests.frontend.test_lobby_pages import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def user():
    return User.objects.create_guest("Anna")


@pytest.fixture
def others_game():
    return seating.create_session(User.objects.create_guest("Boris"), game="dice", bots=["easy"])


def tab_ids(client):
    return [tab["id"] for tab in client.get("/tabs/").json()["tabs"]]


def test_own_and_watched_games_are_tabs_on_every_device(user, others_game):
    own = seating.create_session(user, game="dice", bots=["easy"])
    assert tab_ids(client_of(user)) == [own.id]
    client_of(user).put(f"/tabs/{others_game.id}/")
    watched, played = client_of(user).get("/tabs/").json()["tabs"]
    assert (watched["url"], watched["seated"]) == (f"/s/{others_game.id}/?watch", False)
    assert (played["url"], played["names"]) == (f"/s/{own.id}/", ["Ada.bot"])


def test_a_closed_tab_stays_closed_and_keeps_its_seat(user):
    own = seating.create_session(user, game="dice", bots=["easy"])
    client_of(user).delete(f"/tabs/{own.id}/")
    assert tab_ids(client_of(user)) == []
    assert GameSession.objects.get().status == "playing"
    client_of(user).put(f"/tabs/{own.id}/")
    assert tab_ids(client_of(user)) == [own.id]


def test_a_closed_waiting_room_comes_back_for_its_ready_check(user):
    own = seating.create_session(user, game="dice")
    client_of(user).delete(f"/tabs/{own.id}/")
    assert tab_ids(client_of(user)) == []
    seating.join(own.id, User.objects.create_guest("Boris"))
    assert tab_ids(client_of(user)) == [own.id]


def test_a_page_outside_the_tabs_has_a_strip_only_while_a_game_may_need_its_player(
    user, others_game
):
    client = client_of(user)

    def owed():
        return [tab["owes"] for tab in client.get("/tabs/?running").json()["tabs"]]

    client.put(f"/tabs/{others_game.id}/")
    assert owed() == []
    assert 'class="strip"' not in client.get("/history/").text
    own = seating.create_session(user, game="dice")
    assert owed() == [None]
    assert 'class="strip"' in client.get("/history/").text
    seating.join(own.id, User.objects.create_guest("Clara"))
    assert owed() == ["ready"]


def test_a_removed_plug_ins_game_has_a_readable_title(user):
    seating.create_session(user, game="dice")
    GameSession.objects.update(game="high_roller")
    assert client_of(user).get("/tabs/").json()["tabs"][0]["title"] == "High Roller"


@pytest.mark.parametrize(("minutes", "kept"), [(59, True), (61, False)])
def test_an_ended_games_tab_returns_for_an_hour(user, others_game, minutes, kept):
    client_of(user).put(f"/tabs/{others_game.id}/")
    ended = timezone.now() - timedelta(minutes=minutes)
    GameSession.objects.update(status="finished", ended_at=ended)
    assert bool(tab_ids(client_of(user))) == kept


def test_past_the_limit_own_games_are_kept_before_watched_ones(user, others_game, monkeypatch):
    own = seating.create_session(user, game="dice")
    GameSession.objects.filter(pk=others_game.pk).update(created_at=timezone.now())
    client_of(user).put(f"/tabs/{others_game.id}/")
    monkeypatch.setattr(tabs, "MAX_TABS", 1)
    assert tab_ids(client_of(user)) == [own.id]


def test_a_visitor_without_a_name_keeps_tabs_in_their_own_browser(client, others_game):
    client.cookies["tabs"] = "nonsense.aaaaaaaaaaaaaaaa"
    client.put(f"/tabs/{others_game.id}/")
    assert (tab_ids(client), tab_ids(Client())) == ([others_game.id], [])
    client.delete(f"/tabs/{others_game.id}/")
    assert tab_ids(client) == []


def test_a_tab_needs_a_real_session_and_a_csrf_token(client, others_game):
    assert client.put("/tabs/nothing/").status_code == 404
    assert Client(enforce_csrf_checks=True).put(f"/tabs/{others_game.id}/").status_code == 403
