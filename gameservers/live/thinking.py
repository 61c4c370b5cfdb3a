"""What runs in a bot's process. It imports no Django, so that a process starts quickly."""

import multiprocessing
import os
import random
import signal
import threading
from contextlib import suppress
from typing import Any

from games.engine import Decision, all_games, bot, get_game


def think(game: str, decision: Decision[Any, Any, Any], guess: bytes | None, level: str) -> Any:
    return bot.choose(get_game(game), decision, guess, level, random.Random())


def prepare_process() -> None:
    # Ctrl-C reaches the whole process group, and the server stops its pool itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    all_games()
    _give_way()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _give_way() -> None:
    """Think behind the server. Not only when idle, or on a busy machine a bot would never move."""
    with suppress(OSError):
        if hasattr(os, "nice"):
            os.nice(10)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
