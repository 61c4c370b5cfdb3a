from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import sanctions
from accounts.models import Token, User
from accounts.refusal import Refusal
from accounts.throttles import Throttled
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.moderation import reports
from lobby.moderation.models import LoggedAction, Report
from lobby.tables import seating

QUEUE = "/admin/lobby/report/"
LOGIN = {"name": "Anna", "password": "seven green tables"}


@pytest.fixture
def report(anna, boris):
    messages.say(None, boris, "Good evening")
    message = messages.say(None, anna, "<b>Go away</b>")
    return reports.file(boris, message=message, reason="abuse", note="Again\0")


def act(client, target, deed, **fields):
    place = f"{target.pk}/change/" if isinstance(target, Report) else f"player/{target.pk}/"
    return client.post(QUEUE + place, {"deed": deed, **fields}, follow=True)


def test_a_report_keeps_its_evidence_when_the_chat_and_accounts_are_gone(client, moderator, report):
    User.objects.exclude(pk=moderator.pk).delete()
    page = client.get(QUEUE).text
    assert "Good evening" in page
    assert "&lt;b&gt;Go away" in page
    assert "has been deleted" in act(client, report, "warning", reason="Rude").text
    assert "No reports are waiting" in act(client, report, "dismiss").text
    assert LoggedAction.objects.get().user_name == "Anna"
    assert "Dismissed a report" in client.get(f"{QUEUE}?closed").text


def test_reports_are_checked_not_repeated_and_limited(anna, boris, settings):
    settings.PARLOUR_RATE_LIMITS = True
    for bad in ({"user": boris}, {"user": None}, {"reason": "whim"}, {"note": "x" * 1001}):
        with pytest.raises(Refusal):
            reports.file(boris, **{"user": anna, "reason": "spam", **bad})
    for number in [0, *range(reports.MAX_REPORTS_PER_HOUR)]:
        reports.file(boris, user=anna, reason="spam", note=str(number))
    assert Report.objects.open().count() == reports.MAX_REPORTS_PER_HOUR
    with pytest.raises(Throttled):
        reports.file(boris, user=anna, reason="name")


def test_one_step_mutes_hides_closes_and_logs_and_lifting_undoes_the_mute(
    client, moderator, report, anna
):
    fields = {"hours": 1, "also_hide": "on", "message": report.message_id, "was_open": 1}
    assert "Give a reason" in act(client, report, "mute", **fields).text
    assert "No reports are waiting" in act(client, report, "mute", reason="Rude", **fields).text
    assert "already been dealt with" in act(client, report, "ban", reason="Rude", **fields).text
    assert [line.text for line in messages.messages(None, None)] == ["Good evening"]
    with pytest.raises(Refusal, match=r"cannot chat until .* Rude"):
        messages.say(None, anna, "Hello?")

    act(client, anna, "lift", sanction=sanctions.mute_of(anna).pk)
    messages.say(None, anna, "Sorry")
    log = LoggedAction.objects.order_by("pk")
    assert list(log.values_list("moderator_name", "action", "user_name", "reason")) == [
        ("Mona", "mute", "Anna", "Rude"),
        ("Mona", "hide", "Anna", "Rude"),
        ("Mona", "lift", "Anna", ""),
    ]
    entry = f"/admin/lobby/loggedaction/{log[0].pk}"
    assert "Rude" in client.get(f"{entry}/change/").text
    for change in ("change", "delete"):
        assert client.post(f"{entry}/{change}/", {"post": "yes"}).status_code == 403


def test_a_rename_follows_the_rules_for_names_and_tells_the_player(client, moderator, anna, boris):
    assert "is taken" in act(client, anna, "rename", name="BORIS").text
    act(client, anna, "rename", name="Player7")
    assert User.objects.get(pk=anna.pk).name == "Player7"
    [notice] = sanctions.unseen(anna)
    assert "Player7" in notice.explanation
    assert LoggedAction.objects.get().detail == "Anna → Player7"


def test_a_ban_refuses_every_way_in_with_its_reason_and_ends_by_itself(client, moderator, anna):
    browser, stranger = Client(), Client()
    browser.force_login(anna)
    program = Client(headers={"Authorization": f"Bearer {Token.objects.issue(anna)}"})
    act(client, anna, "ban", reason="Loaded dice", hours=24)

    refusals = [
        browser.get("/"),
        browser.get("/api/v1/me/"),
        program.get("/api/v1/me/"),
        stranger.post("/api/v1/tokens/", LOGIN, content_type="application/json"),
    ]
    assert {reply.status_code for reply in refusals} == {403}
    assert {reply.json()["code"] for reply in refusals[1:]} == {"banned"}
    refusals += [
        stranger.post(reverse("login"), LOGIN),
        stranger.post("/login", LOGIN),
        stranger.post("/admin/login/", {**LOGIN, "username": "Anna"}),
    ]
    for reply in refusals:
        assert "banned until" in reply.text
        assert "Loaded dice" in reply.text
    assert not browser.get("/checkAuth").json()["auth"]
    assert "Loaded dice" not in stranger.post("/login", {**LOGIN, "password": "wrong"}).text

    anna.sanctions.update(until=timezone.now() - timedelta(seconds=1))
    for visitor in (browser, program):
        assert visitor.get("/api/v1/me/").json()["name"] == "Anna"


def test_a_ban_frees_waiting_seats_and_closes_the_players_own_tables(
    client, moderator, anna, boris
):
    own = seating.create_session(anna, game="dice")
    joined = seating.join(seating.create_session(boris, game="dice", seats=3).id, anna)
    act(client, anna, "ban", reason="Spam", hours=0)
    for session in (own, joined):
        session.refresh_from_db()
    assert (own.status, joined.status, joined.seat_of(anna.pk)) == ("aborted", "open", None)
    assert "for good" in sanctions.ban_of(anna).message


def test_a_bad_form_changes_nothing(client, moderator, report, anna):
    greeting = ChatMessage.objects.get(text="Good evening")
    for deed, fields in [
        ("ban", {}),
        ("ban", {"hours": 5}),
        ("ban", {"hours": 1, "also_hide": "on", "message": greeting.pk}),
        ("lift", {"sanction": 10**30}),
        ("lift", {}),
        ("rename", {"name": "a\0"}),
        ("promote", {}),
    ]:
        assert 'class="error"' in act(client, report, deed, reason="Rude", **fields).text
    assert not anna.sanctions.exists()
    assert not LoggedAction.objects.exists()
    assert Report.objects.open().count() == 1
