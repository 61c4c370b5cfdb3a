import pytest
from django.test import Client

from accounts import backends
from accounts.models import User
from frontend.forms.clock import ClockForm
from frontend.forms.new_table import TableForm
from gameservers.offers import offers

pytestmark = pytest.mark.django_db

ANNA = {"name": "Anna", "email": "anna@example.org", "password": "four discs in a row"}
ANONYMOUS = {"name": "", "auth": False}
JSON, FORM = "application/json", "application/x-www-form-urlencoded"


@pytest.fixture
def ask():
    client = Client(enforce_csrf_checks=True)

    def request(path, body=None, content_type=JSON, headers=None):
        if body is None:
            reply = client.get(path, headers=headers)
        else:
            reply = client.post(path, body, content_type, headers=headers)
        assert reply.status_code == 200
        return {key: value for key, value in reply.json().items() if key != "message"}

    return request


def test_a_member_registers_logs_in_and_exits(ask):
    accepted = {"signup": True, "login": "notexists", "email": True, "password": True}
    assert ask("/register", ANNA) == accepted
    assert ask("/checkAuth") == ask("/game") == ANONYMOUS
    assert ask("/login", {**ANNA, "password": "wrong"}) == {"name": "Anna", "auth": False}
    anna = {"name": "Anna", "auth": True}
    assert ask("/login", "login=anna&password=four+discs+in+a+row", FORM) == anna
    assert ask("/checkAuth") == ask("/game") == anna
    assert ask("/exit") == {"exit": True}
    assert ask("/exit") == {"exit": False}
    assert ask("/checkAuth") == ANONYMOUS


@pytest.mark.parametrize(
    ("fields", "faults"),
    [
        ({"name": "anna"}, {"login": "exists"}),
        ({"name": "<b>"}, {}),
        ({"name": ["Ben"]}, {}),
        ({"email": "nowhere"}, {"email": False}),
        ({"email": ""}, {"email": False}),
        ({"password": "password"}, {"password": False}),
        ({"email": "\0", "password": 1}, {"email": False, "password": False}),
    ],
)
def test_a_refused_registration_says_which_fields_were_wrong(ask, fields, faults):
    ask("/register", ANNA)
    reply = ask("/register", {**ANNA, "name": "Ben", **fields})
    assert (
        reply == {"signup": False, "login": "notexists", "email": True, "password": True} | faults
    )
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "body", ["{", "[]", '{"name": "\\ud800"}', '{"a":' * 9000, b'{"\xff'], ids=len
)
def test_an_unreadable_body_is_refused(ask, body):
    assert not ask("/register", body)["signup"]
    assert ask("/login", body) == ANONYMOUS


@pytest.mark.parametrize(
    ("headers", "allowed"),
    [
        ({"Origin": "http://testserver", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Sec-Fetch-Site": "none"}, True),
        ({"Origin": "https://elsewhere.example"}, False),
        ({"Origin": "null"}, False),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site"}, False),
    ],
)
def test_other_sites_cannot_use_the_routes(ask, headers, allowed):
    assert ask("/register", ANNA, headers=headers)["signup"] is allowed
    assert User.objects.exists() is allowed
    ask("/register", ANNA)
    assert ask("/login", ANNA, headers=headers)["auth"] is allowed
    ask("/login", ANNA)
    assert ask("/checkAuth", headers=headers)["auth"] is allowed
    assert ask("/exit", headers=headers)["exit"] is allowed
    assert ask("/checkAuth")["auth"] is not allowed


def test_guessing_is_throttled_as_on_the_site(ask):
    ask("/register", ANNA)
    for _ in range(backends.MAX_FAILURES_PER_NAME):
        ask("/login", {**ANNA, "password": "wrong"})
    assert ask("/login", ANNA) == ANONYMOUS


def test_the_settings_are_the_defaults_of_the_form_and_the_api(client, settings):
    settings.PARLOUR_GAME_DEFAULTS = {"connect_four": {"turn_seconds": 7, "options": {"rounds": 5}}}
    game = offers()["connect_four"]
    assert TableForm(game)["option_rounds"].value() == 5
    clock = ClockForm({"pace": "live"}, [game])
    assert clock.is_valid() and clock.settings(game)["turn_seconds"] == 7
    games = {game["slug"]: game for game in client.get("/api/v1/games/").json()["results"]}
    assert games["connect_four"]["turn_seconds"] == 7
    assert games["connect_four"]["options_schema"]["properties"]["rounds"]["default"] == 5
