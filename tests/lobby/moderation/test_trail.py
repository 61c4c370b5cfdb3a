"""Moderation keeps its trail, asks before what cannot be undone, and never locks the site."""

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts import sanctions
from accounts.models import User
from gameservers.models import GameSession
from lobby.blocks import blocking
from lobby.chat import messages
from lobby.moderation import reports
from lobby.moderation.models import LoggedAction
from lobby.players import deletion
from lobby.ratings.rating import strength
from lobby.tables import seating
from tests.support import stored
from tests.support.jobs import run_due_jobs
from tests.support.rated import members, played

SESSIONS = "/admin/gameservers/gamesession/"


def act(client, player, deed, language="en", **fields):
    path = f"/admin/lobby/report/player/{player.pk}/"
    headers = {"Accept-Language": language}
    return client.post(path, {"deed": deed, **fields}, follow=True, headers=headers)


def test_a_message_can_be_reported_after_its_author_is_blocked(anna, boris):
    message = messages.say(None, anna, "Go away")
    blocking.block(boris, anna.pk)
    assert reports.file(boris, message=message, reason="abuse").message_text == "Go away"


def test_ending_sessions_asks_first_and_its_entry_outlives_the_moderator(client, moderator):
    session_id = stored.begun()
    chosen = {"action": "end_selected", "_selected_action": session_id}
    assert "cannot be undone" in client.post(SESSIONS, chosen).text
    assert GameSession.objects.get().status == "playing"
    client.post(SESSIONS, {**chosen, "post": "yes"})
    assert GameSession.objects.get().status == "aborted"

    deletion.delete_account(moderator)
    run_due_jobs()
    assert "Mona" in LogEntry.objects.get(object_id=session_id).user.name
    User.objects.create_user("Mona")


@pytest.mark.parametrize("box", ["is_staff", "is_superuser", "is_active"])
def test_the_only_admin_cannot_lock_themselves_out(db, client, box):
    admin = User.objects.create_superuser("Ada", password="seven green tables")
    client.force_login(admin)
    form = {"name": "Ada", "is_staff": "on", "is_superuser": "on", "is_active": "on"}
    del form[box]
    path = f"/admin/accounts/user/{admin.pk}/change/"
    assert "only admin" in client.post(path, form).text

    User.objects.create_superuser("Bea", password="seven green tables")
    assert client.post(path, form).status_code == 302


def test_searches_ignore_case_in_every_script(client, moderator):
    session = seating.create_session(User.objects.create_user("Жанна"), game="dice")
    assert session.id in client.get(SESSIONS, {"q": "жанна"}).text
    assert "Жанна" in client.get("/admin/accounts/user/", {"q": "жАН"}).text


def test_the_notice_of_a_new_name_is_in_its_readers_language(client, moderator, anna):
    act(client, anna, "rename", "ru", name="Player7", reason="Оскорбительное имя")
    reader = Client()
    reader.force_login(User.objects.get(pk=anna.pk))
    assert "Your name was changed to Player7. Offensive name" in reader.get("/notices/").text


def test_voiding_a_cheats_results_asks_first_and_refunds_the_others(client, moderator):
    cheat, victim, other = members("Cheat", "Victim", "Other")
    played(victim, other)
    honest = [round(strength(player.pk, "dice")) for player in (cheat, victim, other)]
    for _ in range(3):
        played(cheat, victim)

    assert "3 rated games" in act(client, cheat, "void", reason="Engine", ask_first=1).text
    assert not LoggedAction.objects.exists()
    assert "3 results were voided" in act(client, cheat, "void", reason="Engine").text
    assert "no rated results left" in act(client, cheat, "void", reason="Engine").text
    run_due_jobs()

    assert [round(strength(player.pk, "dice")) for player in (cheat, victim, other)] == honest
    assert LoggedAction.objects.get().action == "void"


@pytest.fixture
def banned(client, anna):
    client.force_login(anna)
    sanctions.impose(anna, "ban", "Loaded dice")
    return anna


def test_a_banned_player_can_export_and_log_out_and_stays_banned(client, banned):
    assert client.get("/").status_code == 403
    assert client.get("/i18n/en.js").status_code == 200
    assert client.get("/account/export/").json()["profile"]["name"] == "Anna"
    client.post("/account/logout/")
    assert client.get("/").status_code == 200
    assert client.post("/play/dice/bot/").status_code == 403
    assert sanctions.ban_of(banned)


def test_a_banned_player_can_delete_their_account_but_not_take_the_name_again(client, banned):
    assert client.post("/account/delete/", {"password": "seven green tables"}).status_code == 302
    run_due_jobs()
    assert not User.objects.filter(pk=banned.pk).exists()
    again = Client().post("/api/v1/guests/", {"name": "Anna"}, "application/json")
    assert again.status_code == 400
