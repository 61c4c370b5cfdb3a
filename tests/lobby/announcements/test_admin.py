"""The admin's pages for the chats."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from gameservers.jobs.models import Job
from lobby.announcements import sending
from lobby.announcements.models import ChatChannel
from tests.support import stored
from tests.support.servers.chat_service import SECRET
from tests.support.servers.processes import free_port

LIST = "/admin/lobby/chatchannel/"


@pytest.fixture
def save(db, client):
    client.force_login(User.objects.create_superuser("Ada", password=None))

    def submit(page="add/", **fields):
        usual = {"name": "Club", "events": ["table_waiting"], "language": "en", "address": ""}
        reply = client.post(f"{LIST}{page}", usual | fields, follow=True)
        assert reply.status_code == 200 and SECRET not in reply.text
        return reply.text

    return submit


def test_a_new_chat_is_tested_and_its_address_never_shown(save, client, chat):
    assert "the test is sent" in save(address=chat.webhook, _test="")
    assert "This is a test from Parlour" in chat.messages[0]
    channel = ChatChannel.objects.get()
    save(f"{channel.pk}/change/", name="Renamed")
    channel.refresh_from_db()
    assert (channel.name, channel.address) == ("Renamed", chat.webhook) and channel.worked_at

    assert reverse("admin:lobby_chatchannel_changelist") == LIST
    for page in ("", *(f"{channel.pk}/{each}/" for each in ("change", "history", "delete"))):
        reply = client.get(LIST + page)
        assert reply.status_code == 200 and SECRET not in reply.text
    assert SECRET not in str(list(LogEntry.objects.values()))
    assert client.get(LIST, {"address__contains": "Zq"}).status_code == 400


def test_a_new_chat_announces_tournaments_and_waiting_tables_unless_that_is_unticked(save, client):
    form = client.get(f"{LIST}add/").context["adminform"].form
    assert [box.data["value"] for box in form["events"] if box.data["selected"]] == [
        "tournament",
        "table_waiting",
    ]


def test_a_refused_form_does_not_repeat_the_address(save, chat):
    assert "This is not an address for" in save(address=f"syslog://{SECRET}", _test="")
    assert "is required" in save(address=chat.webhook, name="")
    assert "is required" in save()
    assert not ChatChannel.objects.exists()


def test_a_failed_test_says_why(save, client, chat):
    chat.status = 404
    assert "the test failed. The service refused" in save(address=chat.webhook, _test="")
    assert "HTTP 404" in client.get(LIST).text
    closed = f"http://127.0.0.1:{free_port()}/{SECRET}"
    assert "could not be reached" in save(address=closed, _test="")


def test_a_test_gives_up_on_a_service_that_hangs(save, chat, monkeypatch):
    chat.hangs = True
    monkeypatch.setattr(sending, "SEND_TIMEOUT_SECONDS", 0.2)
    assert "did not answer in time" in save(address=chat.webhook, _test="")


def test_a_test_is_sent_outside_the_transaction_of_the_form(save, chat, monkeypatch):
    depths = []
    monkeypatch.setattr(sending, "send", lambda *_: depths.append(len(connection.atomic_blocks)))
    save(address=chat.webhook, _test="")
    assert depths == [len(connection.atomic_blocks)]


def test_a_new_address_clears_the_failure_and_retries(save, channel, chat):
    stored.waiting(public=True)
    ChatChannel.objects.update(failure="refused", worked_at=timezone.now())
    Job.objects.update(error="Refused", run_at=None)
    assert "Nothing has been sent yet" in save(f"{channel.pk}/change/", address=chat.webhook + "2")
    assert Job.objects.due().exists()


def test_other_staff_have_no_right_to_the_chats(channel, client):
    staff = User.objects.create_user("Mod", is_staff=True)
    staff.user_permissions.set(Permission.objects.all())
    client.force_login(staff)
    assert LIST not in client.get("/admin/").text
    for page in ("", "add/", f"{channel.pk}/change/", f"{channel.pk}/delete/"):
        assert client.post(LIST + page).status_code == 403
