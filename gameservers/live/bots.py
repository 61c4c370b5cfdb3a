"""Takes the bots' turns, thinking off the event loop."""

import asyncio
import multiprocessing
import os
import random
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

from django.conf import settings

from games.engine import bot
from gameservers.live import thinking, transitions
from gameservers.live.followed import Followed
from gameservers.live.session import LiveSession
from gameservers.live.tasks import Tasks
from gameservers.refusal import Refusal

MOST_EVENTS_WAITED_FOR = 4


class Bots:
    def __init__(self, followed: Followed, tasks: Tasks) -> None:
        self._followed = followed
        self._tasks = tasks
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="bot")
        self._processes = _process_pool()

    def wake(self, live: LiveSession) -> None:
        """Set thinking every bot that owes a move and is not thinking yet."""
        for seat in live.state.bots_to_move:
            prompt = live.state.match and live.state.match.prompt_id(seat)
            self._tasks.start(("bot", live.id, prompt), self._take_turn(live.id, seat))

    def stop(self) -> None:
        for executor in (self._thread, self._processes):
            executor.shutdown(wait=False, cancel_futures=True)

    async def _take_turn(self, session_id: str, seat: int) -> None:
        async with self._followed.holding(session_id) as live:
            match, level = live.state.match, live.state.bot_level(seat)
            if match is None or level is None or (prompt := match.prompt_id(seat)) is None:
                return
            loop = asyncio.get_running_loop()
            earliest = loop.time() + _pause(live)
            is_slow = bot.is_slow(match.game, level)
            executor = self._processes if is_slow else self._thread
            think = thinking.think_aside if is_slow else thinking.think
            try:
                decision, guess = match.decision(seat), match.guess(seat, level, random.Random())
                move = await loop.run_in_executor(
                    executor, think, match.game.slug, decision, guess, level
                )
            except BrokenExecutor:
                if executor is self._processes:
                    self._processes = _process_pool()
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
                if refusal.code == "illegal_move":
                    await live.act(partial(transitions.set_aside, error=refusal))


def _pause(live: LiveSession) -> float:
    """Longer after a step that takes a page longer to show, so a row of bots can be followed."""
    step, delay = live.state.step, float(settings.PARLOUR_BOT_DELAY)
    if step and any(viewer.wants_presence for viewer in live.audience.viewers):
        return delay * min(max(len(step.public.events), 1), MOST_EVENTS_WAITED_FOR)
    return delay


def _process_pool() -> Executor:
    """Its processes start when first needed. They are spawned, since forking threads is unsafe."""
    size = min(4, os.cpu_count() or 1)
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), thinking.prepare_process)
