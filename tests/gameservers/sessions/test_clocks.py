"""The clocks, with the time handed in."""

import pytest

from gameservers.sessions import clock_transitions, transitions
from tests.support.timed_session import Session


def test_one_clock_runs_through_a_whole_turn():
    session = Session()
    session.wait(25)
    session.play("roll")
    assert (session.turn, session.time_left) == (0, 35)
    session.play("bank")
    assert (session.turn, session.time_left) == (1, 60)


def test_a_time_out_comes_at_the_deadline_and_is_one_step():
    session = Session()
    session.wait(59.9)
    assert session.state.seq == 0
    session.wait(0.2)
    assert (session.state.seq, session.state.step.cause, session.turn) == (1, "timeout", 1)


def test_the_third_time_out_running_forfeits():
    session = Session()
    session.go_on_without(0)
    assert session.state.outcome.ranks == (2, 1)
    assert session.state.step.cause == "forfeit"
    assert session.now == 1000 + 3 * 60


def test_a_move_wipes_out_earlier_time_outs():
    session = Session()
    for away in (True, True, False, True, True, False):
        while session.turn != 0:
            session.play()
        session.wait(60) if away else session.play()
    assert session.state.is_running


@pytest.mark.parametrize(
    ("bots", "target"), [((None, None), 100_000), ((None, "easy"), 100_000), ((None, None), 50)]
)
def test_when_every_human_is_timing_out_there_is_no_result(bots, target):
    session = Session(bots, target)
    session.go_on_without(*session.state.terms.humans)
    state = session.state
    assert (state.status, state.end_reason, state.outcome) == ("aborted", "abandoned", None)


def test_a_session_that_has_not_begun_in_two_minutes_is_aborted():
    session = Session(begin=False)
    session.do(transitions.mark_ready, seat=0, seed="")
    session.wait(119)
    assert session.state.is_running
    session.wait(1)
    assert (session.state.status, session.state.end_reason) == ("aborted", "not_ready")


def test_an_outage_is_given_back_once_however_many_workers_notice_it():
    session = Session()
    session.wait(20)
    since, session.now = session.now, session.now + 3600
    for _ in range(3):
        session.do(clock_transitions.give_back_time, since=since)
    assert session.time_left == 40


def test_after_an_outage_there_is_time_to_reconnect():
    session = Session()
    session.wait(59.5)
    since, session.now = session.now, session.now + 10
    session.do(clock_transitions.give_back_time, since=since)
    assert session.time_left == 5
