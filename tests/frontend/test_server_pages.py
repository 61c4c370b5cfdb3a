import re
import shlex

import pytest

from accounts.models import User
from games.engine import Outcome
from gameservers.models import GameServer, GameSession
from gameservers.registry import external_sessions, results, server_keys
from lobby.tables import seating
from tests.support.listed import list_server

pytestmark = pytest.mark.django_db

TABLE = {"seats": 2, "visibility": "private", "turn_seconds": 60}


@pytest.fixture
def anna(client):
    user = User.objects.create_user("Anna")
    client.force_login(user)
    return user


@pytest.fixture
def attic():
    return list_server("Attic", "http://attic.test:8091")


def play_on(server, user):
    return seating.create_session(user, game="stones", bots=["easy"], server=server.id)


def reachable(reply):
    sources = re.search("connect-src ([^;]*)", reply["Content-Security-Policy"])[1].split()
    return {source for source in sources if "testserver" not in source} - {"'self'"}


def test_servers_rank_by_the_players_placed_there_and_not_by_their_claim(client, anna):
    list_server("Boaster", "http://boaster.test", players=500)
    play_on(list_server("<Honest>", "http://honest.test"), anna)
    page = client.get("/servers/").text
    assert page.index("&lt;Honest&gt;") < page.index("Boaster")
    assert re.findall(r">(\d+) / 10<", page) == ["1", "0"]
    assert "Piles: 3" in page


def test_the_policy_names_listed_servers_and_those_of_my_games_only(client, anna, attic):
    assert reachable(client.get("/")) == {"http://attic.test:8091", "ws://attic.test:8091"}
    session = play_on(attic, anna)
    GameServer.objects.update(heard_at=None)
    assert "ws://attic.test:8091" in reachable(client.get("/"))
    client.logout()
    assert reachable(client.get("/")) == set()
    assert "ws://attic.test:8091" in reachable(client.get(f"/s/{session.id}/?watch"))


@pytest.mark.parametrize("url", ["http://*", "http://a.test; script-src *", "http://a.test:x"])
def test_an_address_cannot_widen_the_policy(client, url):
    list_server("Odd", url)
    assert reachable(client.get("/")) == set()


def test_a_fixed_option_is_locked_in_the_form(client, anna, attic):
    address = f"/play/stones/?server={attic.id}"
    assert re.search(r'name="option_piles" value="3"[^>]* disabled', client.get(address).text)
    client.post(address, TABLE | {"option_piles": 9})
    made = GameSession.objects.get()
    assert (made.server, made.options) == (attic, {"piles": 3})


@pytest.mark.parametrize("change", [{"capacity": 1}, {"heard_at": None}])
def test_the_form_says_why_a_server_is_refused(client, anna, attic, change):
    GameServer.objects.update(**change)
    reply = client.post(f"/play/stones/?server={attic.id}", TABLE)
    assert reply.context["form"].non_field_errors()
    assert not GameSession.objects.exists()


def test_history_links_to_no_replay_or_record_that_was_not_handed_in(client, anna, attic):
    session = play_on(attic, anna)
    results.take(attic, session.id, "finished", Outcome([1, 2], "won"))
    page = client.get("/history/").text
    assert "Stones on Attic" in page
    assert re.findall(f'href="/s/{session.id}/([^"]*)"', page) == [""]


def test_a_table_whose_server_went_away_says_so(client, anna, attic):
    session = play_on(attic, anna)
    external_sessions.end_all(attic)
    page = client.get(f"/s/{session.id}/").text
    assert "server went away" in page
    assert "record.json" not in page


def test_a_key_is_shown_once_in_its_command_and_can_be_revoked(client, anna):
    reply = client.post("/servers/host/", {"name": "Anna's den", "url": "http://den.test:9000"})
    words = shlex.split(reply.context["command"])
    given = dict(zip(words[2::2], words[3::2], strict=True))
    server = server_keys.find(given["--key"])
    assert (given["--name"], given["--port"]) == ("Anna's den", "9000")
    assert '"Anna\'s den"' in reply.context["command"]
    assert given["--key"] not in client.get("/servers/host/").text
    GameServer.objects.update(last_error="<No proof>")
    assert "&lt;No proof&gt;" in client.get(f"/servers/host/{server.id}/").text
    client.post(f"/servers/host/{server.id}/revoke/")
    assert server_keys.find(given["--key"]) is None


def test_nobody_sees_or_revokes_the_server_of_another(client, anna, attic):
    assert client.get(f"/servers/host/{attic.id}/").status_code == 404
    assert client.post(f"/servers/host/{attic.id}/revoke/").status_code == 404


def test_a_guest_is_told_to_register_and_gets_no_key(client):
    client.force_login(User.objects.create_guest("Gus"))
    reply = client.post("/servers/host/", {"name": "Den", "url": "http://den.test"})
    assert "Register to get a server key" in reply.text
    assert not GameServer.objects.exists()
