"""Takes the bots' turns, thinking off the event loop.

Bots that search share a few processes. The more of them wait, the less time each is given, and
one that has waited too long for a process plays at a level that needs none.
"""

import asyncio
import multiprocessing
import os
import random
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from typing import Any

from django.conf import settings

from accounts.refusal import Refusal
from games.engine import Match, bot, catalog
from gameservers.live import bot_process
from gameservers.live.session import LiveSession
from gameservers.live.session_cache import SessionCache
from gameservers.sessions import transitions
from gameservers.tasks import Tasks

MAX_EVENTS_WAITED_FOR = 4
PROCESSES = min(4, os.cpu_count() or 1)
MAX_WAIT_SECONDS = 1.5
MIN_THINKING_SECONDS = 0.01


class NoLongerOwed(Exception):
    """The game ended, was paused or moved on while its bot waited for a process."""


class Bots:
    def __init__(self, cache: SessionCache, tasks: Tasks) -> None:
        self._cache = cache
        self._tasks = tasks
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self._processes = _process_pool()
        # Bots wait here and not in the pool's own queue, from which a search could not be
        # withdrawn.
        self._free_processes = asyncio.Semaphore(PROCESSES)
        self._waiting = 0

    def wake(self, live: LiveSession) -> None:
        """Start a task for each bot that owes a move and has none yet."""
        for seat in live.state.bots_to_move:
            prompt = live.state.match and live.state.match.prompt_id(seat)
            self._tasks.start(("bot", live.id, prompt), self._take_turn(live.id, seat))

    def stop(self) -> None:
        for executor in (self._thread, self._processes):
            executor.shutdown(wait=False, cancel_futures=True)

    async def _take_turn(self, session_id: str, seat: int) -> None:
        async with self._cache.holding(session_id) as live:
            match, level = live.state.match, live.state.bot_level(seat)
            if match is None or level is None or (prompt := match.prompt_id(seat)) is None:
                return
            loop = asyncio.get_running_loop()
            earliest = loop.time() + _move_delay(live)
            try:
                move = await self._choose(live, match, seat, level)
            except (BrokenExecutor, NoLongerOwed):
                # If a move is still owed, the scheduler wakes the bot again.
                return
            except Exception as error:
                await live.act(partial(transitions.set_aside, error=error))
                return
            await asyncio.sleep(earliest - loop.time())
            try:
                await live.act(
                    partial(transitions.play, seat=seat, prompt=prompt, move=move, by_bot=True)
                )
            except Refusal as refusal:
                # Another seat's move may have made an unlisted one illegal while the bot thought.
                # The scheduler then wakes the bot again.
                if refusal.code == "illegal_move" and live.state.seq == match.seq:
                    await live.act(partial(transitions.set_aside, error=refusal))

    async def _choose(self, live: LiveSession, match: Match, seat: int, level: str) -> Any:
        loop = asyncio.get_running_loop()
        if bot.is_slow(match.game, level):
            due_at = loop.time() + MAX_WAIT_SECONDS
            quick_level = bot.best_quick_level(match.game, level)
            if await self._wait_for_process(due_at if quick_level else None):
                try:
                    _check_still_owed(live, match, seat)
                    return await self._search(match, seat, level, due_at - loop.time())
                finally:
                    self._free_processes.release()
            _check_still_owed(live, match, seat)
            level = quick_level or level
        question = _question(match, seat, level)
        return await loop.run_in_executor(self._thread, bot_process.think, question)

    async def _wait_for_process(self, until: float | None) -> bool:
        self._waiting += 1
        try:
            async with asyncio.timeout_at(until):
                return await self._free_processes.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1

    async def _search(self, match: Match, seat: int, level: str, seconds_left: float) -> Any:
        share = max(seconds_left * PROCESSES / (self._waiting + 1), MIN_THINKING_SECONDS)
        processes = self._processes
        try:
            return await asyncio.get_running_loop().run_in_executor(
                processes, bot_process.think_in_process, _question(match, seat, level), share
            )
        except BrokenExecutor:
            if processes is self._processes:
                self._processes = _process_pool()
            raise


def _question(match: Match, seat: int, level: str) -> bot_process.Question:
    guess = match.guess(seat, level, random.Random())
    return bot_process.Question(match.game.slug, match.decision(seat), guess, level)


def _check_still_owed(live: LiveSession, asked_in: Match, seat: int) -> None:
    match = live.state.match
    is_same_prompt = match is not None and match.prompt_id(seat) == asked_in.prompt_id(seat)
    if not (is_same_prompt and seat in live.state.bots_to_move):
        raise NoLongerOwed


def _move_delay(live: LiveSession) -> float:
    """Return how long a bot waits before it moves.

    That is longer after a step with many events, so that a person can follow several bots in a row.
    """
    step, delay = live.state.step, float(settings.PARLOUR_BOT_DELAY)
    if step and any(viewer.wants_presence for viewer in live.audience.viewers):
        return delay * min(max(len(step.public.events), 1), MAX_EVENTS_WAITED_FOR)
    return delay


def _process_pool() -> Executor:
    """The processes start when first needed.

    They are spawned, because forking with threads is unsafe.
    """
    context = multiprocessing.get_context("spawn")
    owners = catalog.slug_owners()
    return ProcessPoolExecutor(PROCESSES, context, bot_process.prepare_process, (owners,))
