"""Small runs of the scenarios. Their timings are for the benchmark to judge."""

from contextlib import ExitStack

import pytest

from benchmarks.stalls import deletion, restart
from benchmarks.stalls.rig import Rig


@pytest.fixture
def rig(tmp_path):
    with ExitStack() as cleanup:
        yield Rig(cleanup, tmp_path, "daphne")


def figures(rig):
    return {figure.name: figure.value for figure in rig.figures}


def test_deleting_an_account_survives_a_kill(rig):
    deletion.run(rig, games=250)
    assert figures(rig)["Records that were missed"] == 0
    assert figures(rig)["Moves at the other table"] > 0


def test_a_restart_with_many_sessions_is_measured(rig, monkeypatch):
    monkeypatch.setattr(restart, "WATCH_SECONDS", 0)
    monkeypatch.setattr(restart, "TURN_SECONDS", 600)
    monkeypatch.setattr(restart, "RETURNING_PLAYERS", 2)
    restart.run(rig, sessions=100)
    assert figures(rig)["Returning players who timed out"] == 0
