"""Stored snapshots keep the keys of 0.1.0, whatever the fields are called in Python."""

import json

import msgspec

from gameservers.models import GameSession
from gameservers.sessions.progress import progress_of
from gameservers.sessions.state import Snapshot

STORED = {
    "clocks": {"1": {"turn": 4, "since": 90.0, "deadline": 150.0}},
    "pause": {"until": 93.0, "awaited": [0], "again": True},
    "running": {"began_at": 10.0, "excused": 7.0, "excused_until": 50.0},
    "agreements": {
        "recess": {"since": 100.0, "until": 700.0},
        "held": [0],
        "asked": {"1.draw": {"times": 1, "again_at": 130.0}},
    },
}


def test_a_stored_snapshot_is_read_and_written_back_whole():
    snapshot = msgspec.json.decode(json.dumps(STORED), type=Snapshot)
    assert snapshot.pacing_delay.is_repeat
    assert (snapshot.agreements.pause.until, snapshot.agreements.stand_ins) == (700, {0})
    assert json.loads(msgspec.json.encode(snapshot)) == STORED


def test_a_paused_session_waits_for_nobody_and_its_clocks_stand_still():
    progress = progress_of(GameSession(turn_seconds=60, snapshot=json.dumps(STORED)), now=500)
    assert (progress.owed_by(1), progress.seconds_left) == (None, {1: 50})
