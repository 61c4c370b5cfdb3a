import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import sanctions
from accounts.models import Token, User
from gameservers.cleanup import service
from gameservers.models import GameSession
from lobby.blocks import blocking
from lobby.members.models import TableInvitation
from lobby.notifications import delivery
from lobby.notifications.models import Channel, Notification, Preferences
from lobby.players import deletion
from lobby.tables import seating
from tests.support import rated

pytestmark = pytest.mark.django_db


@pytest.fixture
def anna(client):
    user = User.objects.create_user("Anna")
    client.force_login(user)
    return user


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def listed(client, query=""):
    """Return the names in the API's list, having checked that the page has the same."""
    names = [each["name"] for each in client.get(f"/api/v1/players/?{query}").json()["results"]]
    assert re.findall(r"<b><bdi>(.*?)</bdi>", client.get(f"/members/?{query}").text) == names
    return names


def test_the_list_has_members_in_order_and_is_for_those_who_are_logged_in(client, anna):
    *_, banned, deleted = rated.members("Мария", "zoe", "Émile", "Maria", "Rude", "Gone")
    User.objects.create_guest("Guest")
    sanctions.impose(banned, "ban", "Shouting")
    deletion.delete_account(deleted)
    assert listed(client) == ["Anna", "Émile", "Maria", "zoe", "Мария"]
    assert "/challenge/?opponent=%C3%89mile" in client.get("/members/").text
    assert Client().get("/api/v1/players/").status_code == 401
    assert Client().get("/members/").status_code == 302


@pytest.mark.parametrize(
    ("typed", "found"),
    [("МАР", ["Мария"]), ("emil", ["Émile"]), ("_", ["a_b"]), ("%25", []), ("x" * 500, [])],
)
def test_search_ignores_case_and_accents_and_has_no_wildcards(client, anna, typed, found):
    rated.members("Мария", "Émile", "a_b")
    assert listed(client, f"name={typed}") == found


def test_paging_has_no_gap_or_repeat(client, anna):
    names = [f"{first} {number:02}" for number in range(30) for first in ("Zoe", "Zoë")]
    rated.members(*names)
    first = client.get("/api/v1/players/").json()
    both = first["results"] + client.get(first["next"]).json()["results"]
    assert [each["name"] for each in both] == ["Anna", *names]
    more = re.search(r'href="(\?after=[^"]+)"', client.get("/members/").text)[1]
    assert re.findall(r"<b><bdi>(.*?)</bdi>", client.get(f"/members/{more}").text) == names[49:]


def test_a_member_can_hide_that_they_are_online(client, anna):
    boris, _away = rated.members("Boris", "Away")
    User.objects.filter(name="Away").update(last_seen=timezone.now() - timedelta(minutes=11))
    assert listed(client, "online=true") == ["Anna", "Boris"]

    hider = browser_of(boris)
    hider.post("/account/visibility/", {"online": "hide"})
    assert listed(client, "online=true") == ["Anna"]
    everyone = client.get("/api/v1/players/").json()["results"]
    assert [each["online"] for each in everyone] == [True, False, False]
    assert hider.get("/api/v1/me/").json()["hides_online"]
    hider.post("/api/v1/me/visibility/", {"hides_online": False}, "application/json")
    assert listed(client, "online=true") == ["Anna", "Boris"]


def test_a_profile_shows_your_record_against_that_player(client, anna):
    boris, carl = rated.members("Boris", "Carl")
    rated.played(anna, boris)
    rated.played(boris, anna, ranks=(2, 1), rated=False)
    rated.played(anna, boris, ranks=(1, 1))
    rated.played(carl, anna, boris, ranks=(1, 3, 2))
    rated.played(anna, carl)
    rated.under_way(anna, boris)

    def record(viewer, player):
        return viewer.get(f"/api/v1/players/{player.pk}/").json()["your_record"]

    assert record(client, boris) == {"won": 2, "drawn": 1, "lost": 1}
    assert record(browser_of(boris), anna) == {"won": 1, "drawn": 1, "lost": 2}
    assert record(client, anna) is record(Client(), anna) is None
    page = client.get(f"/players/{boris.pk}/").text
    assert re.search(r"Your record against.*?<td>2</td><td>1</td><td>1</td>", page, re.S)


def invite(client, session, name):
    return client.post(f"/api/v1/sessions/{session.id}/invite/", {"name": name}, "application/json")


def test_a_member_who_is_invited_to_a_table_is_notified_once(client, anna):
    [boris] = rated.members("Boris")
    session = seating.create_session(anna, game="connect_four")
    assert invite(client, session, "boris").json()["id"] == boris.pk
    assert "Boris has been" in client.post(f"/s/{session.id}/invite/", {"name": "Boris"}).text
    assert "Invited: <bdi>Boris" in client.get(f"/s/{session.id}/").text
    [told] = browser_of(boris).get("/api/v1/notifications/").json()["results"]
    assert (told["kind"], told["session"]) == ("invitation", session.id)
    assert told["text"] == "Anna invites you to a game of Connect Four."

    def is_worth_pushing():
        invitation = Notification.objects.filter(kind="invitation")
        return bool(delivery.still_wanted(invitation, Channel.PUSH, Preferences.of(boris.pk)))

    assert is_worth_pushing()
    seating.cancel(session.id, anna)
    assert not is_worth_pushing()
    assert invite(client, session, "Boris").json()["code"] == "not_open"
    service.run()
    assert not TableInvitation.objects.exists()


def test_who_may_invite_and_be_invited_to_a_table(client, anna):
    seated, blocked, blocker = rated.members("Seated", "Blocked", "Blocker")
    User.objects.create_guest("Guest")
    blocking.block(anna, blocked.pk)
    blocking.block(blocker, anna.pk)
    session = seating.create_session(anna, game="dice", seats=4)
    seating.join(session.id, seated)

    codes = {name: invite(client, session, name).json()["code"] for name in REFUSALS}
    assert codes == REFUSALS
    assert invite(browser_of(seated), session, "Blocker").json()["code"] == "not_creator"
    assert invite(client, session, "Blocker").status_code == 200
    assert not Notification.objects.exists()


REFUSALS = {
    "Nobody": "invalid",
    "Guest": "invalid",
    "Anna": "already_seated",
    "Seated": "already_seated",
    "Blocked": "blocked",
}


def test_deactivating_ends_a_members_access_and_keeps_their_games(client, anna):
    admin = User.objects.create_superuser("Ada")
    [boris] = rated.members("Boris")
    past, running = rated.played(boris, anna, public=True), rated.under_way(boris, anna)
    token = {"Authorization": f"Bearer {Token.objects.issue(boris)}"}
    his, desk = browser_of(boris), browser_of(admin)

    def act(action):
        chosen = {"action": action, "_selected_action": [boris.pk, admin.pk], "post": "yes"}
        return desk.post("/admin/accounts/user/", chosen, follow=True).text

    assert "1 account was deactivated" in act("deactivate")
    assert his.get("/members/").status_code == 302
    assert listed(client) == ["Ada", "Anna"]
    assert GameSession.objects.get(pk=running).result_of(1) == "won"
    assert "Boris" in client.get("/history/").text
    profile = client.get(f"/players/{boris.pk}/").text
    assert ("No longer a member" in profile, past.id in profile) == (True, True)
    assert "?opponent=" not in profile

    assert "1 account was reactivated" in act("reactivate")
    assert his.get("/members/").status_code == 302
    assert listed(client) == ["Ada", "Anna", "Boris"]
    assert Client().get("/api/v1/me/", headers=token).status_code == 401
