import pytest
from django.contrib.auth.models import Permission

from accounts.backends import MAX_FAILURES_PER_NAME
from accounts.models import Token, User
from lobby.tables import seating
from lobby.tables.listing import get_session
from tests.support.jobs import run_due_jobs

pytestmark = pytest.mark.django_db

PASSWORD = "seven green tables"
NEW_PASSWORD = {"password1": "eight red chairs", "password2": "eight red chairs"}
USERS = "/admin/accounts/user/"


@pytest.fixture
def owner(client):
    owner = User.objects.create_superuser("Owner", PASSWORD)
    client.force_login(owner)
    return owner


def test_users_are_found_in_any_case_of_any_script(client, owner):
    ivan = User.objects.create_guest("Иван")
    assert list(client.get(USERS, {"q": "иВА"}).context["cl"].result_list) == [ivan]
    assert "Иван" in client.get(f"{USERS}{ivan.pk}/change/").text


def test_the_admin_adds_and_renames_users_by_the_same_rules(client, owner):
    assert "is taken" in client.post(f"{USERS}add/", {"name": "0wner", **NEW_PASSWORD}).text
    client.post(f"{USERS}add/", {"name": "Anna", **NEW_PASSWORD})
    change = f"{USERS}{User.objects.get(name='Anna').pk}/change/"
    assert "is taken" in client.post(change, {"name": "OWNER"}).text
    assert "invisible" in client.post(change, {"name": "An\u200bna"}).text
    client.post(change, {"name": "Аня", "is_active": "on"})
    assert client.login(username="аня", password=NEW_PASSWORD["password1"])


def test_setting_a_password_revokes_a_members_tokens_and_makes_a_guest_a_member(client, owner):
    member = User.objects.create_user("Anna", PASSWORD)
    guest = User.objects.create_guest("Boris")
    token = Token.objects.issue(member)
    for user in (member, guest):
        client.post(f"{USERS}{user.pk}/password/", NEW_PASSWORD)
    assert Token.objects.find(token) is None
    assert not User.objects.get(pk=guest.pk).is_guest


def test_staff_who_manage_users_cannot_gain_rights(client, owner):
    staff = User.objects.create_user("Staff", PASSWORD, is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename="change_user"))
    player = User.objects.create_user("Anna", PASSWORD)
    client.force_login(staff)
    promotion = {"name": "Anna", "is_superuser": "on"}
    assert client.post(f"{USERS}{player.pk}/change/", promotion).status_code == 302
    assert client.post(f"{USERS}{staff.pk}/change/", promotion).status_code == 403
    assert client.post(f"{USERS}{owner.pk}/password/", NEW_PASSWORD).status_code == 403
    assert list(User.objects.filter(is_superuser=True)) == [owner]


def test_a_player_is_kept_out(client):
    User.objects.create_user("Anna", PASSWORD)
    client.login(username="Anna", password=PASSWORD)
    assert client.get(USERS).url.startswith("/admin/login/")


def test_the_admins_login_is_throttled(client):
    User.objects.create_superuser("Owner", PASSWORD)
    for _ in range(MAX_FAILURES_PER_NAME):
        client.post("/admin/login/", {"username": "owner", "password": "wrong"})
    page = client.post("/admin/login/", {"username": "Owner", "password": PASSWORD})
    assert "Too many attempts" in page.text
    assert client.get("/admin/").status_code == 302


def test_deleting_a_user_in_the_admin_settles_their_tables_and_takes_their_name_off(client, db):
    root, leaver = User.objects.create_superuser("Root"), User.objects.create_guest("Leaver")
    session = seating.create_session(leaver, game="dice", bots=["easy"])
    client.force_login(root)
    assert client.post(f"/admin/accounts/user/{root.pk}/delete/", {"post": 1}).status_code == 403
    assert client.post(f"/admin/accounts/user/{leaver.pk}/delete/", {"post": 1}).status_code == 302
    session = get_session(session.id)
    assert (session.has_ended, session.seats.all()[0].name) == (True, "[deleted]")
    run_due_jobs()
    assert not User.objects.filter(pk=leaver.pk).exists()
