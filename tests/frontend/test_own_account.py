import re

import pytest
from django.test import Client

from accounts.models import Token, User
from accounts.sanctions import Sanction
from gameservers.models import GameSession
from gameservers.registry import server_keys
from lobby.blocks.models import Block
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.decks.models import Deck
from lobby.moderation.models import Report
from lobby.tables import seating
from tests.support.jobs import run_due_jobs

pytestmark = pytest.mark.django_db

PASSWORD = "seven green tables"


@pytest.fixture
def anna(client):
    anna = User.objects.create_user("Anna", PASSWORD)
    client.force_login(anna)
    return anna


def program(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


def test_a_token_is_made_shown_once_used_and_revoked_on_the_page(client, anna):
    page = client.post("/account/tokens/", {"label": "<My bot>"}).text
    bot = program(re.search(r"parlour_[\w-]{43}", page)[0])
    assert "&lt;My bot&gt;" in page
    assert "Never used" in page
    assert bot.get("/api/v1/me/").status_code == 200
    page = client.get("/account/tokens/").text
    assert "Last used" in page
    assert not re.search(r"parlour_[\w-]{43}", page)
    client.post(f"/account/tokens/{anna.tokens.get().pk}/revoke/")
    assert bot.get("/api/v1/me/").status_code == 401


def test_the_api_lists_makes_and_revokes_only_ones_own_tokens(client, anna):
    api, other = program(Token.objects.issue(anna)), User.objects.create_guest("Other")
    Token.objects.issue(other)
    made = api.post("/api/v1/me/tokens/", {"label": "bot"}, content_type="application/json")
    new, own = api.get("/api/v1/me/tokens/").json()["results"]
    assert (new["label"], new["last_used_at"], new["current"]) == ("bot", None, False)
    assert own["current"]
    assert own["last_used_at"]
    assert api.delete(f"/api/v1/me/tokens/{other.tokens.get().pk}/").status_code == 404
    assert api.delete(f"/api/v1/me/tokens/{new['id']}/").status_code == 204
    assert program(made.json()["token"]).get("/api/v1/me/").status_code == 401
    client.post(f"/account/tokens/{other.tokens.get().pk}/revoke/")
    client.post("/account/tokens/revoke/")
    assert Token.objects.get().user == other


def test_changing_the_address_takes_the_password(client, anna):
    asked = {"email": "anna@example.org", "password": "a guess"}
    assert "not your current password" in client.post("/account/email/", asked).text
    assert User.objects.get().email == ""
    client.post("/account/email/", asked | {"password": PASSWORD})
    assert User.objects.get().email == "anna@example.org"
    removal = {"email": "", "password": PASSWORD}
    assert client.post("/api/v1/me/email/", removal, "application/json").json()["email"] == ""


def test_the_export_holds_what_is_mine_and_no_secret(client, anna):
    boris = User.objects.create_guest("Boris")
    session = seating.join(seating.create_session(anna, game="skirmish").id, boris)
    session.seats.filter(index=1).update(loadout="his deck")
    messages.say(session, anna, "Привет")
    messages.say(session, boris, "his words")
    Deck.objects.create(owner=anna, game="skirmish", name="Mine")
    server, _key = server_keys.create(anna, "Attic")
    Token.objects.issue(anna)
    Block.objects.create(blocker=anna, blocked=boris)
    Report.objects.create(reporter=anna, user=boris, user_name="Boris", note="rude")
    Report.objects.create(reporter=boris, user=anna, user_name="Anna", note="his report")
    Sanction.objects.create(user=anna, kind="warning", reason="Be kind")

    reply = client.get("/account/export/")
    data = reply.json()
    assert reply["Content-Disposition"].startswith("attachment")
    assert data["profile"]["name"] == "Anna"
    assert data["games"][0]["players"] == ["Anna", "Boris"]
    told = {"chat": "text", "decks": "name", "servers": "name", "blocks": "name"}
    told |= {"reports": "note", "sanctions": "reason"}
    found = [row[field] for section, field in told.items() for row in data[section]]
    assert found == ["Привет", "Mine", "Attic", "Boris", "rude", "Be kind"]
    seed = bytes(session.server_seed).hex()
    for secret in (seed, "his deck", anna.password, server.key_digest, anna.tokens.get().digest):
        assert secret not in reply.text
    assert client.get("/api/v1/me/export/").json()["games"] == data["games"]


def test_deleting_an_account_takes_the_password_and_empties_its_waiting_rooms(client, anna):
    boris = User.objects.create_guest("Boris")
    own = seating.create_session(anna, game="dice")
    his = seating.join(seating.create_session(boris, game="dice", seats=3).id, anna)
    messages.say(None, anna, "Hello")
    server_keys.create(anna, "Attic")
    assert "You are at 2 tables" in client.get("/account/delete/").text
    assert "not your current" in client.post("/account/delete/", {"password": "a guess"}).text
    assert User.objects.count() == 2
    assert client.post("/account/delete/", {"password": PASSWORD}).url == "/"
    run_due_jobs()
    assert list(User.objects.all()) == [boris]
    assert not ChatMessage.objects.exists()
    assert GameSession.objects.get(pk=own.pk).status == "aborted"
    assert [seat.name for seat in GameSession.objects.get(pk=his.pk).seats.all()] == [
        "Boris",
        "",
        "",
    ]


def test_the_last_admin_cannot_leave_until_there_is_another(client, anna):
    User.objects.update(is_staff=True, is_superuser=True)
    confirmed = {"password": PASSWORD}
    assert "only admin" in client.post("/account/delete/", confirmed).text
    assert "only admin" in client.post("/api/v1/me/delete/", confirmed, "application/json").text
    User.objects.create_superuser("Heir", PASSWORD)
    assert client.post("/api/v1/me/delete/", confirmed, "application/json").status_code == 204
    run_due_jobs()
    assert User.objects.get().name == "Heir"
