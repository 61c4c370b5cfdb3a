"""The tournament benchmark, with a small field. On PostgreSQL it runs on two workers."""

from contextlib import ExitStack

import pytest

from benchmarks.stalls.rig import Rig
from benchmarks.tournament import checker, scenarios
from tests.support.servers import stack


@pytest.mark.long
def test_two_kills_neither_lose_nor_double_a_game(tmp_path, monkeypatch):
    monkeypatch.setattr(stack, "WITH_WORKERS", True)
    with ExitStack() as cleanup:
        rig = Rig(cleanup, tmp_path, "uvicorn" if stack.ON_UVICORN else "daphne")
        scenarios.whole_event(rig, players=13, rounds=3)

    figures = {figure.name: figure.value for figure in rig.figures}
    assert (figures["Games"], figures["Faults that the checker found"]) == (18, 0)


def test_the_checker_finds_wrong_standings_a_doubled_game_and_a_lost_notification():
    seats = [{"user": user} for user in (1, 2)]
    session = {"id": "a", "seats": seats, "outcome": {"results": ["won", "lost"]}}
    line = {"user": {"id": 1, "name": "One"}, "place": 1, "buchholz": 0, "sonneborn_berger": 0}

    def faults(points=1, sessions=(session,), told=("a",)):
        table = {"session": "a", "players": [1, 2], "note": ""}
        tournament = {
            "end_reason": "complete",
            "rounds": [{"number": 1, "tables": [table], "byes": []}],
            "standings": [line | {"points": points}],
        }
        return list(checker.faults(tournament, sessions, {1: ["a"], 2: told}))

    assert faults() == []
    assert faults(points=0.5) and faults(told=()) and faults(sessions=[session, {"id": "b"}])
