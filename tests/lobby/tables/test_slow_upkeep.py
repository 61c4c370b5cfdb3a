"""Limits, clean-up and external servers, as they apply to slow sessions."""

import time
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.refusal import Refusal
from games.engine import Match
from gameservers.cleanup import service
from gameservers.live.deadlines import overdue_sessions
from gameservers.models import GameSession
from gameservers.registry import announcements, external_sessions
from gameservers.sessions import outages, store, transitions
from gameservers.workers.heartbeat import Heartbeat, Outage
from lobby.chat import messages
from lobby.chat.models import ChatMessage
from lobby.matchmaking import challenges
from lobby.matchmaking.models import Challenge
from lobby.tables import eligibility, seating
from tests.support import stored
from tests.support.listed import list_server
from tests.support.slow import DAY
from tests.support.stored import pass_time

pytestmark = pytest.mark.django_db


def let_days_pass(days):
    gone = timedelta(days=days)
    GameSession.objects.update(created_at=F("created_at") - gone)
    Challenge.objects.update(expires_at=F("expires_at") - gone)
    ChatMessage.objects.update(created_at=F("created_at") - gone)
    User.objects.update(last_seen=F("last_seen") - gone)
    for session in GameSession.objects.filter(status="playing"):
        pass_time(session.id, days * DAY)
    stored.served_for(0)
    return service.run()


def test_case_26_clean_up_takes_neither_a_waiting_invitation_nor_its_game(settings):
    settings.PARLOUR_KEEP_DAYS = dict.fromkeys(settings.PARLOUR_KEEP_DAYS, 1)
    host, challenger, challenged = (stored.guest() for _ in range(3))
    table = seating.create_session(host, game="connect_four", turn_seconds=7 * DAY)
    messages.say(table, host, "Whenever you like")
    challenge = challenges.send(challenger, challenged.name, "dice", turn_seconds=7 * DAY)
    assert let_days_pass(6).lines() == []
    seating.join(table.id, stored.guest())
    accepted = challenges.accept(challenge.pk, challenged)
    assert let_days_pass(5).expired == []
    for session_id in (table.id, accepted.session_id):
        assert stored.move(session_id).seq == 1
    assert (User.objects.count(), ChatMessage.objects.count()) == (4, 1)


def test_a_slow_table_that_nobody_fills_closes_after_two_weeks():
    session_id = stored.waiting(turn_seconds=DAY)
    assert let_days_pass(13).expired == []
    assert [found.session.id for found in let_days_pass(2).expired] == [session_id]


def test_slow_games_have_a_limit_of_their_own(settings):
    settings.PARLOUR_RATE_LIMITS = True
    player = stored.guest()
    assert eligibility.MAX_SLOW_SESSIONS_PER_USER >= 200
    for _ in range(eligibility.MAX_SLOW_SESSIONS_PER_USER):
        last = seating.create_session(player, game="dice", turn_seconds=DAY)
    with pytest.raises(Refusal, match="200 slow games"):
        seating.join(stored.waiting(turn_seconds=DAY), player)
    seating.join(stored.waiting(), player)
    seating.cancel(last.id, player)
    seating.join(stored.waiting(turn_seconds=DAY), player)


def test_rules_that_raise_as_a_slow_game_begins_set_it_aside_with_its_seeds(monkeypatch):
    session_id = stored.waiting(turn_seconds=DAY)
    with monkeypatch.context() as broken:
        broken.setattr(Match, "start", None)
        assert seating.join(session_id, stored.guest(), seed="ab").failure
    state = store.apply(session_id, transitions.recover)
    assert (state.seq, state.seeds, state.is_running) == (0, ["", "ab"], True)


@pytest.mark.parametrize(
    ("feature", "clock"), [("slow_games", {"turn_seconds": DAY}), ("banks", {"bank_seconds": 60})]
)
def test_an_external_server_is_offered_only_what_it_declares(client, feature, clock):
    server = list_server("Attic", "http://127.0.0.1:9")
    field = {"slow_games": 'name="pace"', "banks": 'name="bank_seconds"'}[feature]
    assert field not in client.get(f"/play/dice/?server={server.id}").text
    with pytest.raises(Refusal) as refusal:
        stored.waiting(server=server.id, **clock)
    assert refusal.value.fields.keys() == clock.keys()

    announcements.heartbeat(server, "", "", {"features": [feature, "of_a_later_release"]})
    assert client.get("/api/v1/servers/").json()["results"][0]["features"] == [feature]
    assert field in client.get(f"/play/dice/?server={server.id}").text
    assert stored.waiting(server=server.id, **clock)


def test_a_slow_game_on_an_external_server_waits_two_weeks_for_its_first_visitor():
    server = list_server("Attic", "http://127.0.0.1:9", features=["slow_games"])
    session_id = stored.waiting(server=server.id, turn_seconds=DAY)
    seating.join(session_id, stored.guest())
    for days, status in ((13, "playing"), (15, "aborted")):
        GameSession.objects.update(reported_at=time.time() - days * DAY)
        external_sessions.end_unreported()
        assert GameSession.objects.get().status == status


@pytest.mark.sqlite
def test_no_frequent_query_reads_through_the_slow_games(client):
    player = stored.guest()
    seating.join(stored.waiting(turn_seconds=DAY, public=True), player)
    client.force_login(player)
    stored.served_for(0)
    with CaptureQueriesContext(connection) as queries:
        outages.give_back_time(Outage("gone", time.time() - 60, True), lambda: None)
        overdue_sessions(Heartbeat(outages.give_back_time))
        external_sessions.end_unreported()
        GameSession.objects.set_aside().exists()
        service.run()
        for path in ("/", "/tabs/?running", "/api/v1/sessions/?mine=true&my_turn=true"):
            assert client.get(path).status_code == 200
    plans = {}
    with connection.cursor() as cursor:
        for sql in (query["sql"] for query in queries if "gamesession" in query["sql"]):
            for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}".replace("%", "%%"), []):
                plans[step] = sql
    # Only sessions that have ended, which are never slow games under way, are read by status alone.
    wide = ("SCAN gameservers_gamesession", "session_by_status (status=?)", "by_pace (status=?)")
    read_whole = [
        f"{step}: {sql}"
        for step, sql in plans.items()
        if any(part in step for part in wide) and "public_" not in step and "'aborted'" not in sql
    ]
    assert plans and read_whole == []
