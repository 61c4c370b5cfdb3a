"""Banks of time, with the time handed in."""

from gameservers.sessions import agreement_transitions, clock_transitions
from tests.support.timed_session import Session


def banks(session):
    return session.state.banks_left(session.now)


def test_a_bank_is_drawn_on_only_after_the_turn_has_run_out():
    session = Session(clock=(60, 100))
    seat = session.turn
    assert session.time_left == 160
    session.wait(59)
    assert banks(session) == {0: 100, 1: 100}
    session.wait(31)
    assert (banks(session)[seat], session.state.seq) == (70, 0)
    session.play()
    session.wait(10)
    assert banks(session) == {seat: 70, 1 - seat: 100}
    while session.turn != seat:
        session.play()
    assert session.time_left == 130


def test_a_live_seat_whose_bank_is_spent_is_moved_for_and_keeps_its_turns():
    session = Session(clock=(60, 100))
    seat = session.turn
    session.wait(160)
    assert (session.state.step.cause, banks(session)[seat]) == ("timeout", 0)
    while session.turn != seat:
        session.play()
    assert session.time_left == 60


def test_neither_a_pause_nor_an_outage_is_taken_from_a_bank():
    session = Session(clock=(60, 100))
    seat = session.turn
    session.wait(70)
    for kind, lasting in (("pause", 200), ("resume", 0)):
        for each in (0, 1):
            session.do(agreement_transitions.propose, seat=each, kind=kind)
        session.wait(lasting)
        assert banks(session)[seat] == 90
    session.now += 500
    session.do(clock_transitions.give_back_time, since=session.now - 500)
    session.play()
    assert banks(session)[seat] == 90
