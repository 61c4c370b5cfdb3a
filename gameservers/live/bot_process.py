"""What runs in a bot's process. It imports no Django, so that a process starts quickly."""

import math
import multiprocessing
import os
import random
import signal
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

from games.engine import Decision, bot, catalog, get_game, thinking_time

YIELD_EVERY_SECONDS = 0.001


class Question(NamedTuple):
    game: str
    decision: Decision[Any, Any, Any]
    guess: bytes | None
    level: str


def think(question: Question, seconds: float = math.inf) -> Any:
    game, decision, guess, level = question
    with thinking_time.limited_to(seconds):
        return bot.choose(get_game(game), decision, guess, level, random.Random())


def think_in_process(question: Question, seconds: float) -> Any:
    """`think`, in a process of the pool.

    A low-priority process still runs for a whole time slice, so it yields every millisecond.
    """
    if not hasattr(signal, "setitimer"):
        return think(question, seconds)
    signal.signal(signal.SIGALRM, _yield_core)
    signal.setitimer(signal.ITIMER_REAL, YIELD_EVERY_SECONDS)
    try:
        return think(question, seconds)
    finally:
        # With SIG_IGN, Python would print a traceback for a signal that had just arrived.
        signal.signal(signal.SIGALRM, lambda *_: None)
        signal.setitimer(signal.ITIMER_REAL, 0)


def _yield_core(*_: object) -> None:
    time.sleep(0.000_001)
    # Set a one-shot timer each time. A repeating one could fire again while this handler waits for
    # the core.
    signal.setitimer(signal.ITIMER_REAL, YIELD_EVERY_SECONDS)


def prepare_process(slug_owners: dict[str, bool]) -> None:
    # Ctrl-C reaches the whole process group, and the server stops its pool itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    catalog.set_slug_owners(slug_owners)
    # Load the games now, while this process still has the server's priority.
    catalog.all_games()
    _lower_priority()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _lower_priority() -> None:
    """Run below the server's priority.

    With idle priority, a bot on a busy machine would never move.
    """
    with suppress(OSError):
        if hasattr(os, "nice"):
            os.nice(10)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
