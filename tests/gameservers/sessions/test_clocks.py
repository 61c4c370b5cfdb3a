"""The clocks, with the time handed in."""

from functools import partial

import pytest

from gameservers.sessions import transitions
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.records import Player
from gameservers.sessions.state import SessionState, Snapshot, Terms


class Session:
    def __init__(self, bots=(None, None), target=100_000, begin=True):
        players = tuple(Player(None if bot else i + 1, f"P{i}", bot) for i, bot in enumerate(bots))
        terms = Terms(
            "id",
            "dice",
            {"target": target},
            TimeControl(60),
            players,
            (None,) * len(bots),
            bytes(32),
        )
        self.now, self.state = 1000.0, SessionState(terms, 0, "open", Snapshot())
        self.do(transitions.open_ready_check)
        for seat in terms.humans if begin else ():
            self.do(transitions.mark_ready, seat=seat, seed="")

    def do(self, transition, **arguments):
        after = transitions.attempt(partial(transition, **arguments), self.state, self.now)
        self.state = after or self.state
        assert not self.state.failure

    @property
    def turn(self):
        (seat,) = self.state.match.prompts
        return seat

    @property
    def time_left(self):
        return min(clock.deadline for clock in self.state.snapshot.clocks.values()) - self.now

    def wait(self, seconds):
        self.now += seconds
        self.do(transitions.expire_clock)

    def play(self, then="bank"):
        prompt = self.state.match.frame(self.turn)["prompt"]
        move = next(move for move in prompt["moves"] if move["then"] == then)
        self.do(transitions.play, seat=self.turn, prompt=prompt["id"], move=move)

    def go_on_without(self, *absent):
        while not self.state.has_ended:
            self.wait(60) if self.turn in absent else self.play()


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
        session.do(transitions.give_back_time, since=since)
    assert session.time_left == 40


def test_after_an_outage_there_is_time_to_reconnect():
    session = Session()
    session.wait(59.5)
    since, session.now = session.now, session.now + 10
    session.do(transitions.give_back_time, since=since)
    assert session.time_left == 5
