import time
from datetime import timedelta

import pytest
from django.utils import timezone

from gameservers.cleanup import expiry, service
from gameservers.models import GameServer, GameSession, Worker
from gameservers.sessions import outages
from gameservers.sessions.state import RunningTime
from gameservers.workers.heartbeat import Heartbeat
from tests.support.listed import list_server
from tests.support.rated import members, seated
from tests.support.stored import begun, guest, move, served_for, waiting

pytestmark = pytest.mark.django_db


def expired():
    return {found.session.pk: found.reason for found in expiry.find()}


def test_each_kind_of_session_expires_at_its_own_time_and_only_once():
    unfilled = waiting()
    endless = begun("dice", turn_seconds=20)
    bounded = begun("connect_four", turn_seconds=20, options={"rounds": 1})
    for seconds, due in [
        (420, set()),
        (440, {endless}),
        (1380, {endless}),
        (1400, {endless, bounded}),
        (3590, {endless, bounded}),
    ]:
        served_for(seconds)
        assert set(expired()) == due
    served_for(3610)
    assert expired() == {unfilled: "unfilled", endless: "stalled", bounded: "overdue"}

    assert len(service.preview().expired) == len(service.run().expired) == 3
    assert set(GameSession.objects.values_list("status", flat=True)) == {"expired"}
    assert expiry.expire(endless) is None


@pytest.mark.parametrize("game", ["dice", "connect_four", "skirmish"])
def test_a_game_that_moves_after_it_was_found_goes_on(game):
    session_id = begun(game)
    served_for(100_000)
    assert session_id in expired()
    move(session_id, after=100_000)
    assert expiry.expire(session_id) is None


def test_an_outage_counts_neither_while_it_lasts_nor_afterwards(monkeypatch):
    sessions = {waiting(), begun("dice"), begun("connect_four")}
    Heartbeat(outages.give_back_time).beat()
    next_week = time.time() + 7 * 86400
    monkeypatch.setattr(time, "time", lambda: next_week)
    assert not expired()
    Heartbeat(outages.give_back_time).beat()
    assert not expired()
    Worker.objects.update(beat_at=next_week + 86400)
    assert set(expired()) == sessions


def test_only_a_casual_external_game_gets_a_week_more_for_a_pause():
    terms = {"game": "connect_four", "turn_seconds": 20, "options": {"rounds": 1}}
    server = list_server(
        "Attic", "http://attic.example", games=[{"slug": "connect_four"}], trusted=True
    )
    players = members("Anna", "Boris")
    casual, rated = (
        seated(*players, rated=each, server=server.pk, **terms) for each in (False, True)
    )
    # The server goes on reporting them.
    GameSession.objects.update(reported_at=time.time() + 10**7)
    hour, week = 3600, 7 * 86400
    for seconds, due in [
        (hour, set()),
        (2 * hour, {rated}),
        (week + hour, {rated}),
        (week + 2 * hour, {rated, casual}),
    ]:
        served_for(seconds)
        assert expired() == dict.fromkeys(due, "overdue")


def test_no_second_is_excused_twice():
    running = RunningTime(began_at=100).excluding(50, 200).excluding(150, 250)
    assert running.elapsed(0, until=300) == 50


def test_a_server_is_gone_only_once_the_lobby_has_listened_for_it():
    heard_at = timezone.now() - timedelta(minutes=10)
    server = GameServer.objects.create(owner=guest(), heard_at=heard_at)
    session_id = waiting()
    GameSession.objects.update(server=server)
    Heartbeat(outages.give_back_time).beat()
    assert not expired()
    Worker.objects.update(started_at=time.time() - 200)
    assert expired() == {session_id: "server_gone"}
