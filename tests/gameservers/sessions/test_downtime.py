"""An outage costs a slow game nothing, and rewrites none."""

import time
from datetime import datetime
from functools import partial
from types import SimpleNamespace

import pytest

from gameservers.live.deadlines import overdue_sessions
from gameservers.sessions import downtime, store
from gameservers.sessions.agreement_transitions import propose
from lobby.tables import seating
from tests.support import stored
from tests.support.slow import DAY, SlowGame
from tests.support.stored import pass_time


def slow_session():
    session_id = stored.waiting("connect_four", turn_seconds=DAY, bank_seconds=DAY)
    seating.join(session_id, stored.guest())
    return session_id


def overdue():
    return overdue_sessions(SimpleNamespace(trusted_until=time.time(), has_peers=False))


def hours_left(session_id):
    return [
        round(each / 3600) for each in store.load(session_id).seconds_left(time.time()).values()
    ]


@pytest.mark.django_db
def test_an_outage_that_several_workers_report_counts_once():
    for since, until in ((100, 200), (101, 203), (99, 150), (300, 310)):
        downtime.add(since, until)
    assert downtime.total() == 113


@pytest.mark.django_db
def test_an_outage_is_given_back_once_and_only_to_the_turns_that_it_fell_in():
    session_id = slow_session()
    pass_time(session_id, 5 * DAY)
    assert overdue() == [session_id]
    downtime.add(time.time() - 4.5 * DAY, time.time())
    assert (overdue(), hours_left(session_id)) == ([], [36])

    assert stored.move(session_id).banks_left(time.time()) == {0: DAY, 1: DAY}
    assert hours_left(session_id) == hours_left(slow_session()) == [48]
    pass_time(session_id, 2 * DAY)
    assert overdue() == [session_id]


@pytest.mark.django_db
def test_a_paused_clock_gains_nothing_from_an_outage():
    session_id = slow_session()
    for seat in (0, 1):
        store.apply(session_id, partial(propose, seat=seat, kind="pause", days=3))
    downtime.add(time.time() - DAY, time.time())
    assert hours_left(session_id) == [48]


def test_a_restart_after_three_days_writes_to_no_slow_game_and_ends_none(make_server):
    server = make_server()
    game = SlowGame(server)
    due_at = datetime.fromisoformat(game.session["due_at"])
    server.kill()
    game.pass_time(3 * DAY)
    server.sql("UPDATE gameservers_worker SET beat_at = beat_at - ?", 3 * DAY + 10)
    row = "SELECT revision, snapshot, slow_due_at FROM gameservers_gamesession"
    before = server.sql(row)

    server.start()
    assert 0 < (datetime.fromisoformat(game.session["due_at"]) - due_at).total_seconds() < 200
    socket = game.first.connect(game.id)
    assert socket.expect("frame")["clocks"]["0"] > (DAY - 200) * 1000
    assert server.sql(row) == before
    assert game.move()["seq"] == 1
