from gameservers.sessions import pacing, transitions
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.records import Player
from gameservers.sessions.state import SessionState, Snapshot, Terms


def after_a_move(paced):
    """The first disc dropped at 100, on a clock of 20 s."""
    players = (Player(1, "Anna", None), Player(2, "Ben", None))
    terms = Terms("id", "connect_four", {}, TimeControl(20), players, (None, None), bytes(32))
    state = transitions.open_ready_check(SessionState(terms, 0, "open", Snapshot()), 90)
    for seat in paced:
        state = pacing.set_paced(state, 90, seat=seat, paced=True)
    for seat in (0, 1):
        state = transitions.mark_ready(state, 90, seat=seat, seed="")
    assert state.due_at == 110
    return transitions.play(state, 100, seat=0, prompt=state.match.prompt_id(0), move={"column": 1})


def test_a_clock_waits_only_for_paced_seats_and_only_briefly():
    assert after_a_move(paced=()).due_at == 120
    state = after_a_move(paced=(0,))
    assert state.due_at == 123
    assert pacing.step_shown(state, 104, seat=0, seq=1) is None
    assert pacing.set_paced(state, 101, seat=0, paced=False).due_at == 121


def test_the_clock_starts_when_the_last_seat_has_caught_up_and_repeats_gain_nothing():
    state = pacing.step_shown(after_a_move(paced=(0, 1)), 101, seat=0, seq=1)
    assert state.due_at == 123
    assert pacing.step_shown(state, 101, seat=1, seq=0) is None
    state = pacing.step_shown(state, 102, seat=1, seq=1)
    assert state.due_at == 122
    assert pacing.step_shown(state, 102.5, seat=1, seq=1) is None
    for paced in (False, True):
        state = pacing.set_paced(state, 102.5, seat=1, paced=paced)
    assert state.due_at == 122


def test_a_step_has_one_more_pause_at_most():
    state = pacing.delay_again(after_a_move(paced=(0,)), 103, seq=1)
    assert state.due_at == 126
    assert pacing.delay_again(state, 104, seq=1) is None
    state = pacing.step_shown(state, 104, seat=0, seq=1, is_repeat=True)
    assert state.due_at == 124
    assert pacing.delay_again(state, 105, seq=1) is None
