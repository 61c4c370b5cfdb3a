import asyncio
from copy import deepcopy

import pytest

from benchmarks.faults import report, trial
from benchmarks.faults.checker import Breach, check
from benchmarks.faults.faults import FAULTS, schedule

# The last outage is longer than a turn, so time that was not given back would show.
SHORT = (
    "resend_moves",
    "move_on_two_sockets",
    "cut_sockets",
    "lose_commit_answers",
    "restart_redis",
    "kill_worker",
    "roll_workers",
    "crash_postgresql",
)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    # A bot that an outage interrupts waits 3 s, and a busy machine may stall for as long again.
    plan = trial.Plan(SHORT, seed=1, tables=4, turn_seconds=10)
    return asyncio.run(trial.run(plan, tmp_path_factory.mktemp("faults")))


def test_nothing_is_lost_and_nobody_times_out_under_faults(result):
    findings = result.findings()
    assert not findings, "\n".join(report.lines(result, findings))
    assert tuple(strike.fault for strike in result.strikes) == SHORT
    assert any(strike.moves_in_flight for strike in result.strikes)
    played = {session.game for session in result.sessions if trial.acknowledged([session])}
    assert played == {"connect_four", "dice", "skirmish"}


def test_the_checker_catches_a_server_that_acknowledges_before_it_commits(tmp_path):
    plan = trial.Plan(["kill_worker"], seed=1, tables=3, sqlite=True, careless=True)
    findings = asyncio.run(trial.run(plan, tmp_path)).findings()
    assert {Breach.LOST, Breach.DISAGREES} <= {finding.breach for finding in findings}


def first_move(evidence):
    return next(answer for answer in evidence.answers if answer.acknowledged)


TAMPERINGS = {
    Breach.LOST: lambda seen, record: record["steps"].pop(),
    Breach.UNSENT: lambda seen, record: seen.answers.remove(first_move(seen)),
    Breach.REFUSED: lambda seen, record: setattr(first_move(seen), "refused_at", float("inf")),
    Breach.DISAGREES: lambda seen, record: seen.frames[None, 1].add(b"another version"),
    Breach.REPLAY: lambda seen, record: record["replay"][1].update(record["replay"][2]),
    Breach.TIMED_OUT: lambda seen, record: record["steps"][0].update(cause="timeout"),
}


@pytest.mark.parametrize("breach", TAMPERINGS, ids=lambda breach: breach.name)
def test_each_check_fails_on_a_session_that_was_tampered_with(result, breach):
    seen = deepcopy(next(session for session in result.sessions if session.game == "skirmish"))
    stored = deepcopy(result.stored[seen.session_id])
    TAMPERINGS[breach](seen, stored.record)
    assert breach in {finding.breach for finding in check(seen, stored)}


def test_a_lost_notification_push_or_pairing_is_found(result):
    def breaches(**changes):
        return {finding.breach for finding in result._replace(**changes).findings()}

    assert any(push["kind"] == "game_ended" for each in result.pushes.values() for push in each)
    assert breaches(pushes=dict.fromkeys(result.pushes, ())) == {Breach.PUSH}
    without_turns = {
        key: each._replace(notifications=[n for n in each.notifications if n[1] != "your_turn"])
        for key, each in result.stored.items()
    }
    assert breaches(stored=without_turns) == {Breach.NOTIFICATION}
    event = deepcopy(result.tournaments[0])
    event["rounds"][0]["tables"].pop()
    assert breaches(tournaments=[event]) == {Breach.PAIRING}


def test_a_session_that_never_ended_counts_as_stuck(result):
    seen = result.sessions[0]
    stored = result.stored[seen.session_id]._replace(status="playing", outcome=None, record=None)
    assert [finding.breach for finding in check(seen, stored)] == [Breach.STUCK]


def test_a_seed_fixes_the_order_of_a_run_that_has_every_fault():
    faults = schedule(100, seed=1, sqlite=False)
    assert faults == schedule(100, seed=1, sqlite=False) != schedule(100, seed=2, sqlite=False)
    assert (len(faults), set(faults)) == (100, set(FAULTS))
