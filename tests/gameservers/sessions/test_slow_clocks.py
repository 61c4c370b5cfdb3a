"""What differs in a slow game, with the time handed in."""

import pytest

from accounts.refusal import Refusal
from gameservers.sessions.agreement_transitions import answer, propose
from gameservers.sessions.news import news_of
from tests.support.slow import DAY
from tests.support.timed_session import Session

HOUR = 3600


@pytest.mark.parametrize(
    ("clock", "warning"), [((DAY,), 6 * HOUR), ((14 * DAY,), DAY), ((DAY, 2 * DAY), 6 * HOUR)]
)
def test_a_seat_is_warned_once_and_then_forfeits_with_no_move_made_for_it(clock, warning):
    session = Session(clock=clock)
    seat, before = session.turn, session.state
    assert before.due_at == session.now + sum(clock) - warning
    session.wait(sum(clock) - warning - 1)
    assert session.state is before
    session.wait(1)
    assert news_of(before, warned := session.state).warned == {seat}
    assert warned.due_at == session.now + warning
    session.wait(warning - 1)
    assert session.state is warned
    session.wait(1)
    step = session.state.step
    assert (step.seq, step.cause, step.seat, step.moves) == (1, "forfeit", seat, ())
    assert session.state.outcome.result_of(seat) == "lost"


def test_three_play_on_after_one_has_forfeited():
    session = Session(bots=(None, None, None), clock=(DAY,))
    late = session.turn
    session.wait(DAY)
    assert session.state.is_running and session.state.match.saved.forfeited == (late,)
    assert session.time_left == DAY


def test_when_both_must_decide_at_once_and_neither_does_nobody_wins():
    session = Session(game="skirmish", clock=(DAY,))
    assert len(session.state.match.prompts) == 2
    session.wait(DAY)
    assert (session.state.status, session.state.end_reason) == ("aborted", "abandoned")


def test_no_bot_stands_in():
    session = Session(clock=(DAY,))
    with pytest.raises(Refusal, match="No bot stands in"):
        session.do(propose, seat=0, kind="stand_in", absentee=1)


def test_an_offer_waits_for_days_even_when_a_turn_is_two_hours():
    session = Session(clock=(2 * HOUR, 14 * DAY))
    session.do(propose, seat=0, kind="draw")
    session.wait(2 * DAY)
    session.do(answer, seat=1, kind="draw", agrees=True)
    assert session.state.outcome.reason == "agreement"


@pytest.mark.parametrize(("asked", "days"), [(None, 30), (7, 7)])
def test_a_rated_game_is_paused_for_a_holiday_which_one_player_cannot_cut_short(asked, days):
    session = Session(clock=(DAY,), rated=True)
    session.wait(HOUR)
    session.do(propose, seat=0, kind="pause", days=asked)
    with pytest.raises(Refusal, match="another length"):
        session.do(propose, seat=1, kind="pause", days=3)
    session.do(answer, seat=1, kind="pause", agrees=True)
    session.do(propose, seat=1, kind="resume")
    session.wait(days * DAY - 1)
    paused = session.state
    assert paused.agreements.pause and not paused.agreements.proposals
    session.wait(1)
    assert news_of(paused, session.state).turns_begun == {session.turn}
    assert session.time_left >= DAY - HOUR


def test_a_holiday_ends_early_if_both_agree_and_the_other_may_say_no():
    session = Session(clock=(DAY,))
    for seat in (0, 1):
        session.do(propose, seat=seat, kind="pause")
    session.do(propose, seat=0, kind="resume")
    session.do(answer, seat=1, kind="resume", agrees=False)
    assert session.state.agreements.pause
    session.do(propose, seat=1, kind="resume")
    session.do(answer, seat=0, kind="resume", agrees=True)
    assert (session.state.agreements.pause, session.time_left) == (None, DAY)


def test_a_pause_that_was_agreed_in_the_last_minute_ends_with_time_to_notice_that():
    session = Session(clock=(DAY,))
    session.wait(DAY - 60)
    for kind in ("pause", "resume"):
        for seat in (0, 1):
            session.do(propose, seat=seat, kind=kind)
    assert session.time_left == 6 * HOUR
