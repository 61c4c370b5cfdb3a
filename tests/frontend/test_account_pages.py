import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.backends import MAX_FAILURES_PER_NAME
from accounts.models import Token, User

pytestmark = pytest.mark.django_db

ANNA = {"name": "Anna", "password": "seven green tables"}
NEW_PASSWORD = "eight red chairs"


@pytest.fixture
def anna():
    return User.objects.create_user(**ANNA)


@pytest.fixture
def visitor(client):
    visitor = User.objects.create_guest("Visitor")
    client.force_login(visitor)
    return visitor


def test_someone_registers_logs_out_and_logs_in_again(client):
    assert client.post("/account/register/", ANNA).url == "/"
    assert "Anna" in client.get("/account/").text
    client.post("/account/logout/")
    assert client.get("/account/").url == "/account/login/?next=/account/"
    client.post("/account/login/", ANNA | {"name": "aNNA "})
    assert get_user(client).name == "Anna"


@pytest.mark.parametrize(
    ("target", "landing"),
    [
        ("/somewhere/?a=1", "/somewhere/?a=1"),
        ("https://example.org/", "/"),
        ("//example.org/", "/"),
        ("/\\example.org/", "/"),
        ("javascript:alert(1)", "/"),
        ("/a\r\nb", "/a%0D%0Ab"),
        ("/" + "a" * 20_000, "/"),
        ("/" + "🎲" * 1900, "/"),
    ],
    ids=range(8),
)
def test_next_is_followed_only_within_the_site(client, target, landing):
    for page in ["register", "logout", "login"]:
        assert client.post(f"/account/{page}/", ANNA | {"next": target}).url == landing


def test_next_survives_a_change_of_page(client):
    page = client.get("/account/login/?next=/somewhere/").text
    assert 'name="next" value="/somewhere/"' in page
    assert "/account/register/?next=/somewhere/" in page


def test_a_guest_becomes_a_member_and_stays_logged_in(client, visitor):
    assert 'value="Visitor"' in client.get("/account/register/").text
    client.post("/account/register/", ANNA)
    user = get_user(client)
    assert (user.pk, user.name, user.is_guest) == (visitor.pk, "Anna", False)


def test_a_guest_is_warned_before_losing_their_games(client, visitor):
    assert "you lose your name and your games" in client.get("/account/logout/").text
    assert "you lose this guest’s name and games" in client.get("/account/login/").text
    assert client.get("/account/password/").url == "/account/register/"
    assert get_user(client) == visitor


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "anna"}, "is taken"),
        ({"name": "<b>x</b>"}, "only letters"),
        ({"name": "Bo\u200bris"}, "invisible"),
        ({"name": "Boris", "password": "password"}, "too common"),
        ({"name": "Boris", "password": "xy" * 200}, "at most 256"),
        ({"name": "Boris", "email": "b" * 250 + "@example.org"}, "at most 254"),
    ],
)
def test_a_refused_registration_says_why(client, anna, change, message):
    page = client.post("/account/register/", ANNA | change).text
    assert message in page
    assert "<b>" not in page
    assert User.objects.count() == 1


def test_wrong_passwords_are_refused_and_then_throttled(client, anna):
    for _ in range(MAX_FAILURES_PER_NAME):
        assert "do not match" in client.post("/account/login/", ANNA | {"password": "no"}).text
    page = client.post("/account/login/", ANNA)
    assert page.status_code == 429
    assert "Try again in 15 minutes" in page.text


def test_a_new_password_keeps_this_browser_and_ends_everything_else(client, anna):
    other_device = Client()
    other_device.force_login(anna)
    client.force_login(anna)
    token = Token.objects.issue(anna)

    def change(old, new):
        return client.post("/account/password/", {"old_password": old, "new_password": new})

    assert "not your current password" in change("wrong", NEW_PASSWORD).text
    assert "too short" in change(ANNA["password"], "x").text
    assert Token.objects.find(token)
    assert change(ANNA["password"], NEW_PASSWORD).url == "/account/"
    assert get_user(client).check_password(NEW_PASSWORD)
    assert get_user(other_device).is_anonymous
    assert Token.objects.find(token) is None
