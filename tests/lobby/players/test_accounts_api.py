import json

import pytest
from django.test import Client

from accounts import backends
from accounts.models import Token, User
from accounts.signup import registration

pytestmark = pytest.mark.django_db

PASSWORD = "seven green tables"


def call(method, route, body=None, token=None, client=None):
    return (client or Client()).generic(
        method,
        f"/api/v1/{route}",
        json.dumps(body),
        "application/json",
        headers={"Authorization": f"Bearer {token}"} if token else {},
    )


def post(route, token=None, client=None, **body):
    return call("POST", route, body, token, client)


def me(token):
    return call("GET", "me/", token=token)


def test_a_guest_gets_a_token_that_is_stored_only_as_a_hash():
    reply = post("guests/", name="小明")
    assert reply.status_code == 201
    token, user = reply.json()["token"], reply.json()["user"]
    assert me(token).json() == {
        "id": user["id"],
        "name": "小明",
        "is_guest": True,
        "is_bot": False,
        "email": "",
        "email_verified": False,
        "hides_online": False,
    }
    assert token not in str(Token.objects.values().get())
    assert me(Token.objects.get().digest).status_code == 401


def test_a_member_logs_in_with_any_case_of_their_name():
    created = post("accounts/", name="Алексей", password=PASSWORD, email="a@example.org")
    reply = post("tokens/", name="аЛЕКСЕЙ", password=PASSWORD)
    assert (created.status_code, reply.status_code) == (201, 201)
    assert reply.json()["user"] == created.json()["user"]
    assert me(reply.json()["token"]).json()["email"] == "a@example.org"


@pytest.mark.parametrize("route", ["guests/", "accounts/"])
def test_a_taken_name_and_its_look_alikes_are_refused(route):
    post("accounts/", name="Anna", password=PASSWORD)
    for name in ["anna", "\u0410nn\u0430", "Ａｎｎａ", "An\u200bna", "Anna\n"]:
        reply = post(route, name=name, password=PASSWORD)
        assert (reply.status_code, list(reply.json()["fields"])) == (400, ["name"])
    for name in ["Алексей", "小明"]:
        assert post(route, name=name, password=PASSWORD).status_code == 201


def test_a_guest_who_registers_keeps_their_id_and_their_token():
    guest = post("guests/", name="Anna").json()
    member = post("accounts/", guest["token"], name="Anna", password=PASSWORD).json()
    assert member["user"] == guest["user"] | {"is_guest": False}
    assert me(guest["token"]).json()["is_guest"] is False


def test_a_cookie_guest_who_registers_stays_logged_in(client):
    guest = User.objects.create_guest("Anna")
    client.force_login(guest)
    assert post("accounts/", client=client, name="Аня", password=PASSWORD).status_code == 201
    assert client.get("/api/v1/me/").json()["id"] == guest.pk


def test_registering_by_cookie_needs_the_csrf_token():
    client = Client(enforce_csrf_checks=True)
    client.force_login(User.objects.create_guest("Anna"))
    assert post("accounts/", client=client, name="Anna", password=PASSWORD).status_code == 403


@pytest.mark.parametrize("name", ["Anna", "Guest", "Nobody", "<script>"])
def test_a_failed_login_does_not_say_what_was_wrong(name):
    User.objects.create_user("Anna", PASSWORD)
    User.objects.create_guest("Guest")
    reply = post("tokens/", name=name, password="wrong")
    assert (reply.status_code, reply.json()["code"]) == (401, "bad_credentials")


def test_revoking_a_token_leaves_the_others():
    user = User.objects.create_user("Anna", PASSWORD)
    revoked, kept = Token.objects.issue(user), Token.objects.issue(user)
    assert call("DELETE", "tokens/current/", token=revoked).status_code == 204
    assert (me(revoked).status_code, me(kept).status_code) == (401, 200)


def test_a_deactivated_user_has_no_way_in():
    token = Token.objects.issue(User.objects.create_user("Anna", PASSWORD, is_active=False))
    assert me(token).status_code == 401
    assert post("tokens/", name="Anna", password=PASSWORD).status_code == 401


@pytest.mark.parametrize("token", [None, " ", "wrong", "two words", "é"])
def test_a_missing_or_bad_token_gets_a_challenge(token):
    reply = me(token)
    assert reply.status_code == 401
    assert reply["WWW-Authenticate"].startswith("Bearer")


def test_sign_ups_and_logins_are_limited(monkeypatch):
    monkeypatch.setattr(registration, "MAX_SIGNUPS_PER_ADDRESS", 1)
    post("accounts/", name="Anna", password=PASSWORD)
    for _ in range(backends.MAX_FAILURES_PER_NAME):
        post("tokens/", name="Anna", password="wrong")
    for route, name in [("guests/", "Boris"), ("accounts/", "Boris"), ("tokens/", "Anna")]:
        reply = post(route, name=name, password=PASSWORD)
        assert (reply.status_code, reply.json()["code"]) == (429, "rate_limited")


@pytest.mark.parametrize("route", ["guests/", "accounts/", "tokens/"])
def test_any_json_gets_a_clear_refusal(route):
    odd = [None, True, [], ["Anna"], {"a": {}}, "", "\0", "\ud800", "x" * 5000]
    bodies = [*odd, *({"name": value, "password": PASSWORD} for value in odd)]
    if route != "guests/":
        bodies += [{"name": "Anna", "password": value} for value in odd]
    if route == "accounts/":
        bodies += [{"name": "Anna", "password": PASSWORD, "email": v} for v in odd if v]
    for body in bodies:
        reply = call("POST", route, body)
        assert reply.status_code in (400, 401), body
        assert reply.json()["message"]
    assert not User.objects.exists()
