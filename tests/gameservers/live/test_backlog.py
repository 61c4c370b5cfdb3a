"""Thousands of sessions, or of bots, at once."""

import asyncio
import time
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from games.engine import Match
from gameservers.live import bots
from gameservers.live.deadlines import OverdueQueue
from gameservers.models import Worker
from gameservers.sessions import outages, store
from gameservers.tasks import Tasks
from gameservers.workers import heartbeat
from tests.support import stored


def test_the_time_that_giving_back_takes_is_given_back_too(db, monkeypatch):
    session_ids = [stored.begun("connect_four", turn_seconds=5) for _ in range(6)]
    now, apply = time.time(), store.apply
    Worker.objects.create(pk="killed", started_at=now - 100, beat_at=now)
    now += 60

    def slowly(*args):
        nonlocal now
        now += 3
        return apply(*args)

    monkeypatch.setattr(time, "time", lambda: now)
    monkeypatch.setattr(store, "apply", slowly)
    monkeypatch.setattr(outages, "SESSIONS_PER_COMMIT", 1)
    heartbeat.Heartbeat(outages.give_back_time).beat()

    assert min(store.load(session_id).due_at for session_id in session_ids) >= now + 4


def test_time_that_could_not_be_given_back_is_not_logged(db, monkeypatch, caplog):
    stored.begun("connect_four")
    outage = heartbeat.Outage("killed", time.time() - 60, True)
    caplog.set_level("INFO", outages.logger.name)

    with monkeypatch.context() as full_disk, pytest.raises(OperationalError):
        full_disk.setattr(store, "apply", Mock(side_effect=OperationalError))
        outages.give_back_time(outage, lambda: None)
    assert not caplog.messages

    outages.give_back_time(outage, lambda: None)
    assert [message[:20] for message in caplog.messages] == ["Gave 1 sessions back"]


async def test_overdue_sessions_are_tended_a_few_at_a_time_and_in_the_latest_order():
    begun, may_finish = [], asyncio.Event()

    async def tend(session_id):
        begun.append(session_id)
        await may_finish.wait()

    queue = OverdueQueue(tend, Tasks(), at_once=2)
    queue.replace("abcd")
    await asyncio.sleep(0)
    queue.replace("eabd")
    assert begun == ["a", "b"]
    may_finish.set()
    while len(begun) < 4:
        await asyncio.sleep(0)
    assert begun == list("abed")


@pytest.fixture
async def crowded(monkeypatch):
    """Bots whose processes are all taken, and a game in which one of them is to move."""
    monkeypatch.setattr(bots, "MAX_WAIT_SECONDS", 0.01)
    pool = bots.Bots(None, None)
    for _ in range(bots.PROCESSES):
        await pool._free_processes.acquire()
    match = Match.start("connect_four", 2, {})
    yield pool, SimpleNamespace(state=SimpleNamespace(match=match, bots_to_move=[0])), match
    pool.stop()


async def test_a_bot_that_gets_no_process_in_time_still_moves(crowded):
    pool, live, match = crowded
    assert match.play(0, await pool._choose(live, match, 0, "hard")).seq == 1


async def test_a_bot_whose_game_has_ended_meanwhile_does_not_think(crowded):
    pool, live, match = crowded
    live.state.bots_to_move = []
    with pytest.raises(bots.NoLongerOwed):
        await pool._choose(live, match, 0, "hard")
