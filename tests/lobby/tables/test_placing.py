from datetime import timedelta

import jwt
import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from gameservers.models import GameServer
from gameservers.registry import option_schemas
from tests.support.clients import unique_name

NIM = {
    "slug": "nim",
    "title": "Nim",
    "seats": {"min": 2, "max": 3},
    "options_schema": {
        "properties": {"heap": {"type": "integer", "minimum": 3, "maximum": 30, "default": 21}}
    },
}


@pytest.fixture
def host(db):
    return GameServer.objects.create(
        owner=User.objects.create_user("Owner"),
        name="Attic",
        url="https://attic.test:8443/games",
        capacity=3,
        games=[{"slug": "dice", "options": {"target": 200}}, NIM],
        heard_at=timezone.now(),
    )


def guest():
    client = APIClient()
    client.force_authenticate(User.objects.create_guest(unique_name()))
    return client


def create(host, client=None, **terms):
    return (client or guest()).post("/api/v1/sessions/", {"server": host.id, **terms})


def test_players_are_sent_to_the_server_with_a_ticket_for_it_alone(host):
    creator = guest()
    session = create(host, creator, game="dice", bots=["easy"]).json()
    assert (session["server"], session["options"]["target"]) == (host.id, 200)
    connection = creator.post(f"/api/v1/sessions/{session['id']}/connect/").json()
    assert connection["url"] == "wss://attic.test:8443/games/ws/play/"
    assert jwt.decode(connection["ticket"], options={"verify_signature": False})["aud"] == host.id


def test_a_game_that_the_lobby_lacks_gets_its_defaults(host):
    session = create(host, game="nim", seats=3).json()
    assert session["options"] == {"heap": 21}
    assert guest().post(f"/api/v1/sessions/{session['id']}/join/").status_code == 200


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"game": "connect_four"}, "game"),
        ({"game": "dice", "options": {"target": 500}}, "options"),
        ({"game": "nim", "options": {"heap": 31}}, "options"),
        ({"game": "nim", "options": {"heap": True}}, "options"),
        ({"game": "nim", "options": {"other": 1}}, "options"),
        ({"game": "nim", "seats": 1}, "seats"),
        ({"game": "dice", "server": "nowhere"}, "server"),
    ],
)
def test_what_the_server_does_not_offer_is_refused_by_field(host, terms, field):
    assert list(create(host, **terms).json()["fields"]) == [field]


def test_a_full_server_is_refused(host):
    first, second = (create(host, game="dice").json()["id"] for _ in range(2))
    assert create(host, game="dice").json()["code"] == "server_full"
    assert guest().post(f"/api/v1/sessions/{first}/join/").status_code == 200
    assert guest().post(f"/api/v1/sessions/{second}/join/").json()["code"] == "server_full"


def test_a_silent_server_is_refused(host):
    GameServer.objects.update(heard_at=timezone.now() - timedelta(seconds=36))
    reply = create(host, game="dice")
    assert (reply.status_code, reply.json()["code"]) == (409, "server_unavailable")


def test_a_strangers_schema_keeps_only_the_plain_subset():
    field = {"type": "string", "pattern": "(a+)+$", "default": "a"}
    assert option_schemas.checked({"$ref": "elsewhere", "properties": {"word": field}}) == {
        "type": "object",
        "properties": {"word": {"type": "string", "default": "a"}},
    }


@pytest.mark.parametrize(
    "field",
    [
        None,
        {"type": "array"},
        {"type": ["integer"]},
        {"enum": []},
        {"enum": [{}]},
        {"enum": [1], "default": True},
        {"type": "integer", "minimum": "1"},
        {"type": "integer", "maximum": 3, "default": 4},
        {"type": "number", "default": float("nan")},
        {"type": "string", "title": "a\x00"},
    ],
)
def test_a_schema_outside_the_subset_is_refused_by_name(field):
    with pytest.raises(ValueError, match="`size"):
        option_schemas.checked({"properties": {"size": field}})
