import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from accounts.signup.first_admin import invitation_path

pytestmark = pytest.mark.django_db

ANNA = {"name": "Anna", "password": "seven green tables"}


def test_the_link_creates_one_admin_and_lands_in_the_admin(client):
    link = invitation_path()
    assert invitation_path() == link
    assert client.get(link).status_code == 200
    page = client.post(link, ANNA, follow=True)
    assert page.redirect_chain == [("/admin/", 302)]
    assert invitation_path() is None
    assert Client().post(link, ANNA | {"name": "Boris"}).status_code == 404
    assert [user.name for user in User.objects.all()] == ["Anna"]


def test_a_refused_password_does_not_use_the_link_up(client):
    link = invitation_path()
    assert "too short" in client.post(link, ANNA | {"password": "x"}).text
    assert client.post(link, ANNA).url == "/admin/"


def test_a_guest_who_opens_the_link_keeps_their_account(client):
    guest = User.objects.create_guest("Anna")
    client.force_login(guest)
    client.post(invitation_path(), ANNA)
    assert User.objects.get(is_superuser=True).pk == guest.pk
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize("secret", ["0" * 32, "明", "%00"])
def test_a_wrong_link_creates_nobody(client, secret):
    invitation_path()
    assert client.post(f"/account/first-admin/{secret}/", ANNA).status_code == 404
    assert not User.objects.exists()


def test_createsuperuser_ends_the_link_for_good(client, monkeypatch):
    link = invitation_path()
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", ANNA["password"])
    call_command("createsuperuser", name="Anna", interactive=False, verbosity=0)
    assert client.login(username="anna", password=ANNA["password"])
    assert invitation_path() is None
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", name="ANNA", interactive=False, verbosity=0)

    User.objects.all().delete()
    assert invitation_path() not in (None, link)
    assert client.get(link).status_code == 404
