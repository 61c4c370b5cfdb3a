"""Single sign-on, against a real provider."""

import time
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.messages import get_messages
from django.test import Client
from django.utils import timezone

from accounts import deactivation, invitations, sanctions
from accounts.models import Token, User
from accounts.passwords import reset_links
from accounts.self_service import confirmation
from accounts.sso.models import Link, Provider
from tests.support.clients import unique_name
from tests.support.club import PASSWORD
from tests.support.servers.processes import free_port
from tests.support.servers.provider import identity_provider

pytestmark = pytest.mark.django_db

ADMIN_PAGE = "/admin/accounts/provider/1/change/"


@pytest.fixture(scope="module")
def running():
    with identity_provider() as provider:
        yield provider


@pytest.fixture
def idp(running):
    running.fields = running.register("http://testserver/account/sso/callback/")
    Provider.objects.create(**running.fields)
    return running


@pytest.fixture
def anna(idp):
    """A member with a password, who has linked the account `anna`."""
    user = User.objects.create_user("Anna", PASSWORD, email="anna@example.org")
    Link.objects.create(user=user, issuer=idp.url, subject="anna")
    return user


def sign_in(client, idp, subject, start="/account/sso/", **posted):
    """Go to the provider and back, and return the reply to coming back."""
    left = client.post(start, posted) if posted else client.get(start)
    url = left["Refresh"].removeprefix("0; url=") if posted else left["Location"]
    return client.get(idp.answer(url, sub=subject))


def join(client, idp, subject, name, start="/account/sso/"):
    assert sign_in(client, idp, subject, start)["Location"] == "/account/sso/join/"
    assert client.post("/account/sso/join/", {"name": name}).status_code == 302
    return get_user(client)


def test_a_newcomer_chooses_a_name_and_is_known_the_next_time(client, idp):
    idp.add("pat", name="Pat O'Brien", email="pat@example.org", email_verified=True)
    sign_in(client, idp, "pat", "/account/sso/?next=/history/")
    assert 'value="Pat OBrien"' in client.get("/account/sso/join/").text
    assert not User.objects.exists()
    assert client.post("/account/sso/join/", {"name": "Pat"})["Location"] == "/history/"
    pat = get_user(client)
    assert (pat.is_guest, pat.has_usable_password(), pat.is_email_verified) == (False, False, True)
    assert client.post("/account/sso/join/", {"name": "Twin"})["Location"] == "/account/login/"

    elsewhere = Client()
    assert sign_in(elsewhere, idp, "pat", "/account/sso/?next=//evil.test/")["Location"] == "/"
    assert get_user(elsewhere) == pat
    assert elsewhere.get("/api/v1/me/export/").json()["single_sign_on"][0]["subject"] == "pat"


def test_a_guest_who_signs_in_keeps_their_account(client, idp):
    client.post("/account/nickname/", {"name": "Boris"})
    guest = get_user(client)
    idp.add("boris", email="boris@example.org", email_verified=False)
    member = join(client, idp, "boris", "Boris")
    assert (member.pk, member.is_guest, member.email) == (guest.pk, False, "")


def test_a_members_address_is_no_way_into_their_account(client, idp, anna, settings):
    idp.add("impostor", name="Anna", email=anna.email, email_verified=True)
    sign_in(client, idp, "impostor")
    assert "is taken" in client.post("/account/sso/join/", {"name": "Anna"}).text
    assert not get_user(client).is_authenticated

    settings.PARLOUR_ACCESS = "private"
    assert sign_in(client, idp, "impostor").status_code == 403
    assert "is private" in client.post("/account/sso/join/", {"name": "Other"}).text
    assert list(User.objects.all()) == [anna]
    assert Link.objects.get().subject == "anna"


def test_a_ban_holds_also_after_the_account_is_deleted(client, idp):
    member = join(client, idp, "rude", "Rude")
    ban = sanctions.impose(member, "ban", "Shouting", timezone.now() + timedelta(days=1))
    browser = Client()
    assert "Shouting" in sign_in(browser, idp, "rude").text
    assert browser.get("/history/").status_code == 403

    sign_in(browser, idp, "rude", "/account/sso/confirm/")
    assert browser.post("/account/delete/").status_code == 302
    refused = sign_in(Client(), idp, "rude")
    assert (refused.status_code, "Shouting" in refused.text) == (403, True)
    sanctions.lift(ban)
    assert join(Client(), idp, "rude", "Polite").pk != member.pk


def test_someone_who_has_left_the_club_cannot_sign_in_or_join_again(client, idp, anna):
    deactivation.deactivate(anna)
    assert "has been closed" in sign_in(client, idp, "anna").text
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize(
    ("domains", "email", "verified", "joins"),
    [
        ("", "a@anywhere.org", False, True),
        ("club.org, @School.org", "a@SCHOOL.org", True, True),
        ("club.org", "a@club.org", False, False),
        ("club.org", "a@notclub.org", True, False),
    ],
)
def test_the_provider_can_vouch_for_newcomers_to_a_private_site(
    client, idp, settings, domains, email, verified, joins
):
    settings.PARLOUR_ACCESS = "private"
    Provider.objects.update(needs_no_invitation=True, domains=domains)
    idp.add(subject := unique_name(), email=email, email_verified=verified)
    assert sign_in(client, idp, subject).status_code == (302 if joins else 403)


def test_an_invitation_lets_a_newcomer_join_by_signing_in(client, idp, settings):
    settings.PARLOUR_ACCESS = "private"
    invitation = invitations.create(None)
    start = f"/account/sso/?invitation={invitation.code}"
    assert start in client.get(invitation.path).text
    assert [join(client, idp, "first", "First", start)] == invitation.used_by
    assert "has been used" in sign_in(Client(), idp, "second", start).text


def test_a_member_links_and_unlinks_with_their_password(client, idp, anna):
    boris = User.objects.create_user("Boris", PASSWORD)
    client.force_login(boris)
    page = "/account/sso/link/"
    assert "not your current password" in client.post(page, {"password": "guess"}).text
    assert "another member" in sign_in(client, idp, "anna", page, password=PASSWORD).text
    assert sign_in(client, idp, "b", page, password=PASSWORD)["Location"] == "/account/"
    sign_in(elsewhere := Client(), idp, "b")
    assert get_user(elsewhere) == boris

    client.post(page, {"password": "guess", "unlink": ""})
    assert Link.objects.filter(user=boris).exists()
    client.post(page, {"password": PASSWORD, "unlink": ""})
    assert sign_in(Client(), idp, "b")["Location"] == "/account/sso/join/"


def test_signing_in_again_stands_for_the_password(client, idp, anna, monkeypatch):
    member = join(client, idp, "carl", "Carl")
    token = {"Authorization": f"Bearer {Token.objects.issue(member)}"}
    assert "Confirm with Club ID" in client.get("/account/email/").text
    client.post("/account/email/", {"email": "carl@example.org"})
    client.post("/account/delete/")
    refused = Client().post("/api/v1/me/delete/", {}, "application/json", headers=token)
    assert refused.json()["code"] == "sign_in_again"
    assert User.objects.filter(name="Carl", email="").exists()

    again = "/account/sso/confirm/?next=/account/email/"
    assert "prompt=login" in client.get(again)["Location"]
    assert "another account" in sign_in(client, idp, "anna", again).text
    assert get_user(client) == member
    assert sign_in(client, idp, "carl", again)["Location"] == "/account/email/"
    client.post("/account/email/", {"email": "carl@example.org"})
    assert "only way" in client.post("/account/sso/link/", {"unlink": ""}).text
    client.post("/account/password/", {"new_password": PASSWORD})
    assert (get_user(client).email, get_user(client).check_password(PASSWORD)) == (
        "carl@example.org",
        True,
    )

    later = time.time() + confirmation.VALID_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.post("/account/delete/").status_code == 200


def test_as_the_only_way_in_it_leaves_passwords_to_superusers(client, idp, anna):
    Provider.objects.update(is_only_way_in=True)
    known, new = {"name": "Anna", "password": PASSWORD}, {"name": "New", "password": PASSWORD}
    assert 'type="password"' not in client.get("/account/login/").text
    assert client.post("/api/v1/tokens/", known, "application/json").json()["code"] == "sso_only"
    assert client.post("/api/v1/accounts/", new, "application/json").json()["code"] == "sso_only"
    assert not client.post("/login", known).json()["auth"]
    assert not client.post("/register", {**new, "email": "n@example.org"}).json()["signup"]
    for path, fields in (("/account/login/", known), ("/account/register/", new)):
        client.post(path, fields)
    client.post(reset_links.path_for(anna), {"new_password": "eight red chairs"})
    assert not get_user(client).is_authenticated

    admin = User.objects.create_superuser("Ada", PASSWORD)
    client.post("/admin/login/", {"username": "Ada", "password": PASSWORD})
    assert get_user(client) == admin


def test_a_welcome_link_can_link_the_account_in_place_of_a_password(client, idp):
    Provider.objects.update(is_only_way_in=True)
    imported = User.objects.create_user("Dora")
    link = reset_links.welcome_path(imported, mailed=False)
    assert 'type="password"' not in client.get(link).text
    sign_in(client, idp, "dora", link, sso="")
    assert get_user(client) == imported == Link.objects.get(subject="dora").user
    assert Client().get(link).status_code == 404


def test_a_password_link_warns_of_a_link_and_leaves_a_superuser_their_password(client, idp, anna):
    reset = client.post(
        reset_links.path_for(anna), {"new_password": "eight red chairs"}, follow=True
    )
    assert "also linked to Club ID" in reset.text
    admin = User.objects.create_superuser("Ada", PASSWORD)
    assert "Refresh" not in client.post(reset_links.path_for(admin), {"sso": ""})


def test_a_join_page_that_was_left_open_makes_no_second_account(client, idp, anna):
    other = Client()
    for browser in (client, other):
        sign_in(browser, idp, "eve")
    client.post("/account/login/", {"name": "Anna", "password": PASSWORD})
    client.post("/account/sso/join/", {"name": "Eve"})
    assert get_user(client) == anna
    join(Client(), idp, "eve", "Eve")
    assert other.post("/account/sso/join/", {"name": "Eve 2"})["Location"] == "/account/sso/"
    assert User.objects.count() == 2


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(client, idp, anna):
    back = idp.answer(client.get("/account/sso/")["Location"], sub="anna")
    victim = Client()
    victim.get("/account/sso/")
    assert victim.get(back).status_code == 400
    assert client.get(back).status_code == 302
    assert client.get(back).status_code == 400
    assert not get_user(victim).is_authenticated


def test_what_goes_wrong_at_the_provider_gets_a_message(client, idp, anna):
    denied = idp.answer(client.get("/account/sso/")["Location"], action="deny")
    assert client.get(denied).status_code in (400, 403)
    Provider.objects.update(client_secret="wrong")
    assert "invalid_client" in sign_in(client, idp, "anna").text
    Provider.objects.update(issuer=f"http://127.0.0.1:{free_port()}")
    assert "did not work" in client.get("/account/sso/").text
    assert not get_user(client).is_authenticated
    Provider.objects.update(is_enabled=False)
    assert client.get("/account/sso/").status_code == 404


def test_links_to_an_earlier_provider_let_nobody_in(client, idp, anna):
    Link.objects.update(issuer="https://old.example.org")
    assert sign_in(client, idp, "anna")["Location"] == "/account/sso/join/"


def test_the_admin_sets_it_up_and_never_sees_the_secret_again(
    client, running, django_capture_on_commit_callbacks
):
    def save(**changes):
        with django_capture_on_commit_callbacks(execute=True):
            reply = client.post(ADMIN_PAGE, fields | changes)
        return reply.text or str(list(get_messages(reply.wsgi_request))[-1])

    fields = running.register("http://testserver/account/sso/callback/")
    client.force_login(User.objects.create_superuser("Ada", PASSWORD))
    assert "http://testserver/account/sso/callback/" in client.get(ADMIN_PAGE).text
    assert "This is needed" in save(client_secret="")
    assert "must begin with https" in save(issuer="http://id.example.org")
    assert "First see that it works" in save(is_only_way_in=True)
    assert "No provider answers" in save(issuer=f"http://127.0.0.1:{free_port()}")
    pasted = f"{running.url}/.well-known/openid-configuration"
    assert "The provider answers" in save(issuer=pasted, client_secret="")
    assert fields["client_secret"] not in client.get(ADMIN_PAGE).text

    sign_in(client, running, "ada", "/account/sso/link/", password=PASSWORD)
    save(is_only_way_in=True, client_secret="")
    assert Provider.current().replaces_passwords
