import email
import email.policy
import queue
import re
from datetime import datetime, timedelta

import pytest
from aiosmtpd.controller import Controller
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import Token, User
from accounts.passwords import reset_links
from config.env.mail import mail_settings
from config.env.variables import BadSetting
from gameservers.jobs.models import Job
from tests.support.jobs import run_due_jobs
from tests.support.servers.server import free_port

pytestmark = pytest.mark.django_db

NEW = {"new_password": "eight red chairs"}


class Inbox(queue.Queue):
    async def handle_DATA(self, server, session, envelope):
        self.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def delivered(self):
        run_due_jobs()
        return [self.get() for _ in range(self.qsize())]


@pytest.fixture
def inbox(settings, monkeypatch):
    """A real SMTP server, named to the site by its URL."""
    smtp = Controller(Inbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    smtp.start()
    monkeypatch.setenv("MAIL", f"smtp://127.0.0.1:{smtp.port}?from=club@example.org")
    for name, value in mail_settings("MAIL", "").items():
        setattr(settings, name, value)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    yield smtp.handler
    smtp.stop()


@pytest.fixture
def anna():
    return User.objects.create_user("Анна", "seven green tables", email="anna@example.org")


def ask(client, who, **headers):
    return client.post("/account/reset/", {"name_or_email": who}, headers=headers)


def test_a_mailed_link_sets_the_password_once_and_ends_other_logins(client, anna, inbox):
    elsewhere = Client()
    elsewhere.force_login(anna)
    Token.objects.issue(anna)
    ask(client, "ANNA@example.org", host="elsewhere.example")
    (mail,) = inbox.delivered()
    assert (mail["To"], mail["From"]) == ("anna@example.org", "Parlour <club@example.org>")
    assert "Анна" in mail.get_content()
    link = re.search(r"http://127\.0\.0\.1:8090(/\S+)", mail.get_content())[1]
    assert "Анна" in client.get(link).text
    assert "too short" in client.post(link, {"new_password": "x"}).text
    assert client.post(link, NEW).url == "/account/"
    assert get_user(client).check_password(NEW["new_password"])
    assert not get_user(elsewhere).is_authenticated
    assert not anna.tokens.exists()
    assert Client().post(link, NEW).status_code == 404


def test_the_reply_does_not_tell_who_has_an_account_and_mail_is_limited(client, anna, inbox):
    for who in ["анна", "nobody@example.org", "Nobody"] * 10:
        assert ask(client, who).url == "/account/reset/sent/"
    assert len(inbox.delivered()) == reset_links.MAX_MAILS_PER_MAILBOX
    assert ask(client, "Nobody").status_code == 429


def test_mail_waits_for_a_mail_server_that_is_down_and_the_admin_can_retry_it(
    client, anna, inbox, settings
):
    port, settings.EMAIL_PORT = settings.EMAIL_PORT, free_port()
    assert ask(client, "Анна", accept_language="ru").status_code == 302
    assert inbox.delivered() == []

    admin = Client()
    admin.force_login(User.objects.create_superuser("Boss"))
    job = Job.objects.get()
    assert "ConnectionRefused" in admin.get("/admin/jobs/job/?state=failed").text
    assert "/account/reset/" not in admin.get(f"/admin/jobs/job/{job.pk}/change/").text

    settings.EMAIL_PORT = port
    assert inbox.delivered() == []
    admin.post("/admin/jobs/job/", {"action": "retry", "_selected_action": job.pk})
    (mail,) = inbox.delivered()
    assert "пароль" in mail["Subject"]
    assert not Job.objects.exists()


def test_no_mail_goes_to_an_address_that_was_removed_while_it_waited(client, anna, inbox):
    ask(client, "Анна")
    User.objects.update(email="")
    assert inbox.delivered() == []
    assert not Job.objects.exists()


def test_without_a_mail_server_the_page_says_to_ask_a_moderator(client):
    assert "Ask a moderator" in client.get("/account/reset/").text


def test_a_link_expires(client, anna, monkeypatch):
    link = reset_links.path_for(anna)
    later = datetime.now() + timedelta(hours=24, minutes=1)
    monkeypatch.setattr(reset_links._Secrets, "_now", lambda self: later)
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("change", [{"is_staff": True}, {"email": ""}, {"is_active": False}])
def test_a_link_ends_when_the_account_changes(client, anna, change):
    link = reset_links.path_for(anna)
    User.objects.update(**change)
    assert client.get(link).status_code == 404


def test_a_moderator_rescues_a_guest_but_gets_no_link_for_staff(client):
    moderator = User.objects.create_user("Mod", "nine blue doors", is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    guest, boss = User.objects.create_guest("Lost"), User.objects.create_superuser("Boss")
    client.force_login(moderator)

    def issue(user):
        chosen = {"action": "issue_reset_link", "_selected_action": user.pk}
        page = client.post("/admin/accounts/user/", chosen, follow=True)
        return re.findall(r"/account/reset/\d+/[\w-]+/", page.text)

    assert issue(boss) == issue(moderator) == []
    (link,) = issue(guest)
    assert LogEntry.objects.get().object_id == str(guest.pk)
    Client().post(link, NEW)
    guest.refresh_from_db()
    assert not guest.is_guest


def test_the_mail_url_carries_the_login_and_the_encryption(monkeypatch):
    monkeypatch.setenv("MAIL", "smtp+tls://club%40example.org:p%2Fw@mail.example.org")
    found = mail_settings("MAIL", "")
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == (587, True)
    assert (found["DEFAULT_FROM_EMAIL"], found["EMAIL_HOST_PASSWORD"]) == (
        "club@example.org",
        "p/w",
    )


@pytest.mark.parametrize(
    "url",
    ["mail.example", "http://a:hush@b:25", "smtp://a:hush@b", "smtp://b:hush", "smtp://b?form=a@b"],
)
def test_a_bad_mail_url_is_refused_without_showing_its_password(monkeypatch, url):
    monkeypatch.setenv("MAIL", url)
    with pytest.raises(BadSetting, match="MAIL") as refusal:
        mail_settings("MAIL", "")
    assert "hush" not in str(refusal.value)
