import pytest
from django.test import Client

from accounts.models import User
from gameservers.models import GameSession
from lobby.tables import seating

pytestmark = pytest.mark.django_db

FORM = {
    "name": "Anna",
    "seats": 3,
    "visibility": "public",
    "turn_seconds": 30,
    "option_target": 500,
    "option_dice": 7,
    "option_last_round": "on",
}


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def host():
    return User.objects.create_guest("Host")


@pytest.fixture
def friend():
    return User.objects.create_guest("Friend")


@pytest.fixture
def session(host):
    return seating.create_session(host, game="dice", seats=3, public=True)


def test_the_form_makes_a_guest_and_a_table_with_the_games_options(client):
    reply = client.post("/play/dice/", FORM)
    made = GameSession.objects.get()
    assert reply.url == f"/s/{made.id}/"
    assert made.options == {"target": 500, "dice": 7, "hot_dice": False, "last_round": True}
    assert (made.public, made.turn_seconds) == (True, 30)
    assert [seat.name for seat in made.seats.all()] == ["Anna", "", ""]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("option_target", 49),
        ("option_target", "many"),
        ("option_dice", 11),
        ("seats", 9),
        ("turn_seconds", 1),
        ("visibility", "secret"),
        ("name", "An\u200bna"),
    ],
)
def test_a_refused_form_explains_the_field_and_leaves_nothing_behind(client, field, value):
    page = client.post("/play/dice/", FORM | {field: value}).text
    assert f'id="id_{field}_error"' in page
    assert field == "name" or 'value="Anna"' in page
    assert not User.objects.exists()
    assert not GameSession.objects.exists()


def test_a_taken_nickname_is_asked_for_again(client, session):
    assert '_name_error"' in client.post(f"/s/{session.id}/join/", {"name": "hOST"}).text
    assert session.seats.exclude(user_id=None).count() == 1


def test_a_removed_player_is_told_and_cannot_sit_down_again(session, host, friend):
    seating.join(session.id, friend)
    client_of(host).post(f"/s/{session.id}/remove/1/")
    page = client_of(friend).post(f"/s/{session.id}/join/", follow=True).text
    assert "You were removed" in page
    assert "Take a seat" not in page
    assert not session.seats.filter(user_id=friend.pk).exists()


@pytest.mark.parametrize("action", ["add-bot", "remove/0", "start", "cancel"])
def test_only_the_creator_runs_the_waiting_room(client, session, friend, action):
    seating.join(session.id, friend)
    url = f"/s/{session.id}/{action}/"
    assert client.post(url).status_code == 403
    assert "creator can do that" in client_of(friend).post(url, {"level": "easy"}, follow=True).text
    after = GameSession.objects.get()
    assert after.status == "open"
    assert [seat.name for seat in after.seats.all()] == ["Host", "Friend", ""]


def test_leaving_frees_the_seat(session, friend):
    seating.join(session.id, friend)
    assert client_of(friend).post(f"/s/{session.id}/leave/").url == "/"
    assert not session.seats.filter(user_id=friend.pk).exists()


def test_a_full_table_offers_watching_and_makes_no_guest(client, host):
    full = seating.create_session(host, game="dice", bots=["easy"])
    page = client.post(f"/s/{full.id}/join/", {"name": "Late"}, follow=True).text
    assert 'href="?watch"' in page
    assert User.objects.count() == 1
    assert f'data-table="{full.id}"' in client.get(f"/s/{full.id}/?watch").text


def test_names_stay_text_on_every_page(client, session, host, friend):
    seating.join(session.id, friend)
    session.seats.exclude(user_id=None).update(name='"><script>x')
    for viewer in (client, client_of(host)):
        for url in ("/", f"/s/{session.id}/"):
            page = viewer.get(url).text
            assert "&quot;&gt;&lt;script&gt;x" in page
            assert "<script>x" not in page


def test_an_invitation_made_on_loopback_uses_the_lan_address_or_says_why_not(
    session, host, settings
):
    def waiting_room():
        return client_of(host).get(f"/s/{session.id}/", headers={"host": "localhost"}).text

    assert "works only on this computer" in waiting_room()
    settings.PARLOUR_LAN_URL = "http://192.0.2.7:8090"
    assert f'value="http://192.0.2.7:8090/s/{session.id}/"' in waiting_room()
    assert "works only on this computer" not in waiting_room()


@pytest.mark.parametrize("url", ["/s/nothing/", "/s/nothing/seats/", "/play/chess/"])
def test_an_unknown_table_or_game_is_not_found(client, url):
    reply = client.get(url)
    assert reply.status_code == 404
    assert "Back to the lobby" in reply.text
