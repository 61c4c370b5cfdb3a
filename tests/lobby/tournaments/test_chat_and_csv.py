"""A tournament's chat room, and its standings as a file."""

import csv

import pytest

from accounts.models import User
from lobby.blocks import blocking
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.moderation import reports
from lobby.tournaments import director, organising
from lobby.tournaments.models import Entrant
from tests.support.tournaments import Event, browser, draw, member

pytestmark = pytest.mark.django_db


def say(user, room, text):
    return browser(user).post(f"/api/v1/{room}chat/", {"text": text}, "application/json")


def heard(user, room):
    return [line["text"] for line in browser(user).get(f"/api/v1/{room}chat/").json()["results"]]


def test_each_tournament_has_a_room_of_its_own():
    rooms = ["", f"tournaments/{Event(0).id}/", f"tournaments/{Event(0).id}/"]
    visitor = member()
    for number, room in enumerate(rooms):
        assert say(visitor, room, f"Line {number}").status_code == 201
    assert [heard(None, room) for room in rooms] == [["Line 0"], ["Line 1"], ["Line 2"]]
    assert say(visitor, f"tournaments/{10**30}/", "Hello").status_code == 404


def test_a_line_can_be_blocked_reported_and_hidden_and_the_removed_cannot_write():
    event = Event(2)
    (rude, offended), room = event.players, f"tournaments/{event.id}/"
    say(rude, "", "In the lobby")
    line = ChatMessage.objects.get(pk=say(rude, room, "Go away").json()["id"])
    blocking.block(offended, rude.pk)
    assert (heard(offended, room), heard(None, room)) == ([], ["Go away"])

    report = reports.file(offended, message=line, reason="abuse")
    assert [each["text"] for each in report.context] == ["Go away"]
    admin = browser(member(is_staff=True, is_superuser=True))
    assert "Chat in the tournament “Club night”" in admin.get("/admin/lobby/report/").text
    messages.hide(line)
    assert heard(None, room) == []

    organising.remove(event.id, event.organiser, event.entry_of(rude).pk)
    assert say(rude, room, "Let me in").json()["code"] == "removed"


def rows(reply, separator=","):
    assert reply["Content-Type"] == "text/csv; charset=utf-8"
    return list(csv.reader(reply.content.decode("utf-8-sig").splitlines(), delimiter=separator))


def test_the_standings_file_keeps_names_as_text_and_points_as_numbers():
    event = Event(1, name='Клуб "A"')
    event.enter(User.objects.create_user("007"))
    Entrant.objects.filter(user_id=event.players[0].pk).update(name="=1+1")
    draw(event.start().games[0].session_id)
    director.run_due()

    address = f"/tournaments/{event.id}/standings.csv"
    expected = [
        ["Place", "Name", "Points", "Buchholz", "Sonneborn-Berger", "Status"],
        ["1", "'=1+1", "0.5", "0.5", "0.25", ""],
        ["1", "'007", "0.5", "0.5", "0.25", ""],
    ]
    assert rows(browser().get(address)) == expected
    assert rows(browser().get(f"/api/v1{address}", HTTP_ACCEPT="text/csv")) == expected
    assert rows(browser().get(address, HTTP_ACCEPT_LANGUAGE="ru"), ";")[1][2] == "0,5"


def test_a_pair_has_a_column_for_each_name():
    event = Event(0, game="spades")
    first, second = event.enter_pair()
    heading, line = rows(browser().get(f"/tournaments/{event.id}/standings.csv"))
    assert (heading[1:3], line[1:3]) == (["Name", "Partner"], [first.name, second.name])


def test_entrants_who_have_blocked_each_other_play_without_chat_and_without_learning_of_it():
    event = Event(2)
    blocker, blocked = event.players
    blocking.block(blocker, blocked.pk)
    [game] = event.start().games
    table = f"sessions/{game.session_id}/"

    assert set(event.seated(game)) == {blocker, blocked}
    assert say(blocked, table, "Good luck").status_code == 201
    assert say(blocker, table, "Hm").status_code == 201
    assert heard(blocker, table) == ["Hm"]
    assert heard(blocked, table) == ["Good luck"]
    for user in event.players:
        told = browser(user).get("/api/v1/notifications/").json()["results"]
        assert "game_started" in [each["kind"] for each in told]
