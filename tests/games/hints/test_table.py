"""Hints on the site: its new table, and a game through real sockets."""

import io
import json
import re

import pytest
from django.urls import reverse

from games.engine.verification import verify
from games.engine.verification.record import read_record
from gameservers.models import GameSession
from tests.support.clients import Guest, Table, Visitor, eventually


def chosen(client, field, language):
    page = client.get("/play/hints/", headers={"Accept-Language": language})
    return page.context["form"][field].value()


@pytest.mark.django_db
def test_a_new_table_has_every_seat_and_the_viewers_language(client, settings):
    assert chosen(client, "seats", "en") == 8
    for language in ("en", "ru", "zh-hans"):
        assert chosen(client, "option_language", language) == language
    page = client.get("/play/hints/").text
    assert all(f"<span>{name}</span>" in page for name in ("English", "Русский", "简体中文"))
    settings.PARLOUR_GAME_DEFAULTS = {"hints": {"options": {"language": "ru"}}}
    assert chosen(client, "option_language", "en") == "ru"


@pytest.mark.django_db
def test_a_table_opened_in_one_press_has_the_viewers_language(client):
    client.post(reverse("invite_friends", args=["hints"]), headers={"Accept-Language": "ru"})
    assert GameSession.objects.get().options == {"rounds": 10, "language": "ru"}


def test_it_has_no_bots_and_is_never_rated(server):
    host = Guest(server)
    for terms in ({"bots": ["easy"]}, {"rated": True}):
        assert host.post("sessions/", game="hints", seats=3, **terms).is_client_error


def test_secrets_stay_off_the_sockets_and_the_record_verifies(server):
    # No Russian word can be mistaken for a part of the protocol.
    options = {"rounds": 1, "language": "ru"}
    table = Table(server, "hints", seats=4, turn_seconds=600, options=options)
    guesser, first, second, third = table.sockets
    spectator = Visitor(server).connect(table.id)
    word = first.frame["view"]["word"]

    def has_heard(socket, *texts):
        """A new connection is sent the game so far, so that is searched too."""
        socket.drain()
        again = Visitor(server).connect(table.id) if socket is spectator else socket.resumed()
        again.reach(table.frame["seq"])
        again.close()
        heard = json.dumps(socket.heard + again.heard, ensure_ascii=False)
        return re.search("|".join(texts), heard, re.IGNORECASE)

    first.move({"hint": word.upper()})
    assert "secret word" in first.expect("error", code="illegal_move")["message"]
    table.step({"hint": "Twin!"})
    table.step({"hint": "twin."})
    assert not has_heard(first, r"twin\.") and not has_heard(second, "twin!")
    assert not has_heard(third, "twin[.!]")
    table.step({"hint": "single!"})
    table.step({"guess": "wrong"})
    table.step({"accept": False})
    assert has_heard(third, "twin!")
    for socket in (guesser, spectator):
        assert has_heard(socket, "single!") and not has_heard(socket, word, "twin[.!]")
    for path in (f"sessions/{table.id}/{end}" for end in ("", "record/", "replay/")):
        assert word not in json.dumps(table.players[0].get(path).json(), ensure_ascii=False)
    assert word not in server.output()

    last = table.step({"accept": True})
    assert last["outcome"]["results"] == ["won"] * 4
    assert last["view"]["last_round"]["hints"][0]["text"] == "Twin!"
    table.close()
    spectator.close()
    record = Visitor(server).record(table.id)
    assert record["draws"][0]["result"][0] == word
    assert verify(read_record(io.BytesIO(json.dumps(record).encode()))).missing_rules is None


def test_a_slow_games_notifications_tell_the_guesser_no_secret(server):
    terms = {"seats": 3, "turn_seconds": 86400, "options": {"language": "ru"}}
    table = Table(server, "hints", begin=False, **terms)
    table.reach(0)
    word, guesser = table.sockets[1].frame["view"]["word"], table.players[0]
    table.step({"hint": "twin!"})
    table.step({"hint": "twin!"})
    table.close()

    def once_told_to_move():
        told = guesser.get("notifications/").json()["results"]
        return any(each["kind"] == "your_turn" for each in told) and told

    told = json.dumps(eventually(once_told_to_move), ensure_ascii=False)
    assert word not in told and "twin!" not in told
