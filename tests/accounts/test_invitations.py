import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts import deactivation, invitations, sanctions
from accounts.access import Access
from accounts.invitations import Invitation
from accounts.models import User
from accounts.passwords import reset_links
from accounts.signup import first_admin
from gameservers.cleanup import service
from tests.support.clients import Visitor, http
from tests.support.club import PASSWORD, Member, invitation_link
from tests.support.cookies import CookieUser
from tests.support.servers.server import run_parlour


@pytest.fixture
def private(db):
    return Access.objects.create(private=True, members_may_invite=True)


@pytest.fixture
def anna(private, client):
    user = User.objects.create_user("Anna")
    client.force_login(user)
    return user


def register(code, name="Newcomer"):
    fields = {"name": name, "password": PASSWORD, "invitation": code}
    return Client().post("/api/v1/accounts/", fields, "application/json")


def test_a_single_use_link_opened_in_two_browsers_after_a_preview_makes_one_account(make_server):
    server = make_server({"PARLOUR_ACCESS": "private"})
    link = invitation_link(server)
    assert link.startswith(f"{server.url}/invite/")
    assert http.head(link).status_code == 200
    assert "og:image" in http.get(link).text

    def join(name):
        browser = CookieUser(server).http
        token = re.search('name="csrf-token" content="(.+?)"', browser.get(link).text)[1]
        fields = {"csrfmiddlewaretoken": token, "name": name, "password": PASSWORD}
        return browser.post(link, data=fields).status_code

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(join, ["Anna", "Boris"])).count(302) == 1
    assert server.sql("SELECT COUNT(*) FROM accounts_user") == [(1,)]
    assert http.get(link).status_code == 404

    for_two = invitation_link(server, "--uses", "2", "--days", "1")
    members = [Member(server, for_two), Member(server, for_two)]
    late = {"name": "Late", "password": PASSWORD, "invitation": members[0].code}
    assert Visitor(server).post("accounts/", **late).status_code == 403
    assert len(members[1].get("players/").json()["results"]) == 3


def test_a_refused_name_or_a_member_does_not_use_it_up(anna, client):
    invitation = invitations.create(anna)
    assert register(invitation.code, "ANNA").status_code == 400
    assert "member already" in client.get(invitation.path, follow=True).text
    assert register(invitation.code).status_code == 201


@pytest.mark.parametrize(
    "end",
    [
        lambda anna: Invitation.objects.update(expires_at=timezone.now()),
        lambda anna: invitations.revoke(Invitation.objects.all()),
        lambda anna: Access.objects.update(members_may_invite=False),
        lambda anna: sanctions.impose(anna, "ban", "Spam"),
        deactivation.deactivate,
    ],
    ids=["expired", "revoked", "members may no longer invite", "banned", "deactivated"],
)
def test_an_invitation_ends(anna, end):
    invitation = invitations.create(anna, uses=5)
    end(anna)
    assert register(invitation.code).json()["code"] == "bad_invitation"
    assert "no longer works" in Client().get(invitation.path).text


@pytest.mark.parametrize("code", ["", None, "0" * 24, "é", "x" * 5000])
def test_a_private_site_answers_403_without_a_good_code(private, code):
    assert register(code).status_code == 403


def test_a_member_makes_one_sees_who_used_it_and_revokes_it(anna, client):
    form = {"note": "<b>Chess</b>", "uses": 3, "days": 2, "submission": "once"}
    for _ in range(2):
        client.post("/invitations/", form)
    [made] = client.get("/api/v1/invitations/").json()["results"]
    assert register(made["code"]).status_code == 201
    page = client.get("/invitations/").text
    for shown in (made["url"], "&lt;b&gt;Chess", "1 of 3 used", "Newcomer", "data:image/svg+xml"):
        assert shown in page

    other = Client()
    other.force_login(User.objects.get(name="Newcomer"))
    other.post(f"/invitations/{made['id']}/revoke/")
    assert other.delete(f"/api/v1/invitations/{made['id']}/").status_code == 404
    assert other.get("/api/v1/me/export/").json()["invited"][0]["by"] == "Anna"
    assert Invitation.objects.get().state == "open"
    assert client.delete(f"/api/v1/invitations/{made['id']}/").status_code == 204
    assert made["url"] not in client.get("/invitations/").text


def test_members_invite_only_if_the_admin_allows_it(anna, client):
    Access.objects.update(members_may_invite=False)
    assert (
        client.post("/api/v1/invitations/", {}, "application/json").json()["code"]
        == "may_not_invite"
    )
    client.post("/invitations/", {"uses": 1, "days": 1})
    assert not Invitation.objects.exists()
    assert "/invitations/" not in client.get("/members/").text


def test_the_admin_makes_and_revokes_one(private, client):
    client.force_login(User.objects.create_superuser("Ada"))
    form = {"note": "Thursday", "uses": 2, "days": 7, "submission": "once"}
    page = client.post("/admin/accounts/invitation/add/", form)["Location"]
    client.post("/admin/accounts/invitation/add/", form)
    invitation = Invitation.objects.get()
    register(invitation.code)
    shown = client.get(page).text
    assert (invitation.path in shown, "Newcomer" in shown) == (True, True)
    client.post(
        "/admin/accounts/invitation/", {"action": "revoke", "_selected_action": invitation.pk}
    )
    assert register(invitation.code, "Second").status_code == 403


def test_the_first_admin_needs_no_invitation(private, client):
    client.post(first_admin.invitation_path(), {"name": "Ada", "password": PASSWORD})
    assert get_user(client).is_superuser


@pytest.mark.parametrize("arguments", [("--uses", "0"), ("--days", "0"), ("--days", "9999999999")])
def test_the_command_refuses_numbers_out_of_range(db, arguments):
    with pytest.raises(CommandError, match="must be from 1 to"):
        call_command("invite", *arguments)


def test_the_command_works_before_the_first_start_and_prints_only_the_link(tmp_path):
    done = run_parlour(tmp_path, "invite", env={"PARLOUR_PUBLIC_URL": "https://club.example.org"})
    assert re.fullmatch(r"https://club.example.org/invite/\w{24}\n", done.stdout)


def test_clean_up_keeps_only_old_invitations_that_were_used(private):
    used, _unused = invitations.create(None), invitations.create(None)
    register(used.code)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(days=31))
    service.run()
    assert list(Invitation.objects.all()) == [used]


@pytest.mark.parametrize(("days", "works"), [(13.9, True), (14.1, False)])
def test_a_welcome_link_is_good_for_fourteen_days(private, client, monkeypatch, days, works):
    imported = User.objects.create_user("Dora", email="dora@example.org")
    sent_at = time.time() - days * 86400
    with monkeypatch.context() as earlier:
        earlier.setattr("time.time", lambda: sent_at)
        link = reset_links.welcome_path(imported, mailed=False)
    assert client.get(link).status_code == (200 if works else 404)


@pytest.mark.parametrize("mailed", [True, False])
def test_a_welcome_link_works_once_and_verifies_an_address_if_mailed(private, client, mailed):
    imported = User.objects.create_user("Dora", email="dora@example.org")
    link = reset_links.welcome_path(imported, mailed=mailed)
    assert client.get(link.replace("/p.", "/x.").replace("/m.", "/p.")).status_code == 404
    assert client.post(link, {"new_password": PASSWORD})["Location"] == "/"
    assert get_user(client).is_email_verified == mailed
    assert Client().get(link).status_code == 404
