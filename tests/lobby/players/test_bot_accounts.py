import pytest
from django.test import Client

from accounts.models import User

pytestmark = pytest.mark.django_db
PASSWORD = "a long walk by the sea"


def post(path, token=None, **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers).json()


@pytest.mark.parametrize("route", ["guests/", "accounts/"])
def test_an_account_is_a_bot_only_if_it_says_so(route):
    assert post(route, name="Robo", password=PASSWORD, bot=True)["user"]["is_bot"] is True
    assert post(route, name="Anna", password=PASSWORD)["user"]["is_bot"] is False
    assert list(post(route, name="Odd", password=PASSWORD, bot="hard")["fields"]) == ["bot"]


@pytest.mark.parametrize("at_first", [True, False])
def test_registering_can_add_the_mark_to_a_guest_and_its_seats_but_not_remove_it(at_first):
    token = post("guests/", name="Robo", bot=at_first)["token"]
    table = post("sessions/", token, game="dice")["id"]
    post("accounts/", token, name="Robo", password=PASSWORD, bot=not at_first)
    assert User.objects.get().is_bot
    assert Client().get(f"/api/v1/sessions/{table}/").json()["seats"][0]["bot_account"]


def test_others_see_the_mark_at_the_table_and_in_chat_until_the_bot_leaves():
    anna, robo = post("guests/", name="Anna"), post("guests/", name="Robo", bot=True)
    table = post("sessions/", anna["token"], game="dice", seats=3)["id"]
    seats = post(f"sessions/{table}/join/", robo["token"])["seats"]
    assert [seat.get("bot_account") for seat in seats] == [None, True, None]
    assert seats[1]["bot"] is None
    assert post("chat/", robo["token"], text="Beep")["author"]["is_bot"]
    tag = '<span class="tag">bot</span>'
    assert tag in Client().get(f"/s/{table}/").text
    post(f"sessions/{table}/leave/", robo["token"])
    assert "bot_account" not in Client().get(f"/api/v1/sessions/{table}/").json()["seats"][1]
