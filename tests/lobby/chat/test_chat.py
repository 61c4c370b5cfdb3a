import pytest
from rest_framework.test import APIClient

from accounts.models import User
from lobby.chat import messages
from tests.support.clients import Guest, Socket, Table, Visitor


def texts(reader, path):
    return [message["text"] for message in reader.get(path).json()["results"]]


def test_players_see_what_spectators_said_only_once_the_game_has_ended(server):
    table, spectator = Table(server), Guest(server)
    player, path = table.players[0], f"sessions/{table.id}/chat/"
    spectator.post(path, text="Bank it!").raise_for_status()
    player.post(path, text="Good luck").raise_for_status()

    assert texts(player, path) == ["Good luck"]
    assert texts(spectator, path) == texts(Visitor(server), path) == ["Good luck", "Bank it!"]
    assert "Good luck" not in texts(player, "chat/")

    table.sockets[0].send("resign")
    table.sockets[0].expect("frame")
    assert texts(player, path) == ["Good luck", "Bank it!"]


@pytest.mark.parametrize("text", ["", "[]", '{"type": "follow", "topics": ["user:1"]}'])
def test_the_lobby_socket_answers_nonsense_with_an_error(server, text):
    socket = Socket(f"ws{server.url[4:]}/ws/lobby/")
    socket.connection.send(text)
    assert socket.receive()["code"] == "bad_message"


@pytest.fixture
def talker(db):
    client = APIClient()
    client.force_authenticate(User.objects.create_guest("Talker"))
    return client


@pytest.mark.parametrize(
    "text", ["", " \n ", "\x07", "a\x00", "x" * (messages.MAX_LENGTH + 1), None]
)
def test_an_empty_or_overlong_message_is_refused(talker, text):
    assert list(talker.post("/api/v1/chat/", {"text": text}).json()["fields"]) == ["text"]
    assert talker.get("/api/v1/chat/").json()["results"] == []


def test_a_message_is_one_line_and_otherwise_as_typed(talker):
    reply = talker.post("/api/v1/chat/", {"text": " <b>Привет</b>\r\n👩‍👩‍👧 "})
    assert reply.json()["text"] == "<b>Привет</b> 👩‍👩‍👧"


def test_writing_too_fast_is_refused(talker, settings):
    settings.PARLOUR_RATE_LIMITS = True
    statuses = [talker.post("/api/v1/chat/", {"text": "Hi"}).status_code for _ in range(12)]
    assert statuses == [201] * messages.MAX_MESSAGES_PER_WINDOW + [429] * 2


def test_a_visitor_without_a_name_cannot_write(db):
    assert APIClient().post("/api/v1/chat/", {"text": "Hi"}).status_code == 401
