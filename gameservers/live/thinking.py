"""What runs in a bot's process. It imports no Django, so that a process starts quickly."""

import multiprocessing
import os
import random
import signal
import threading
from typing import Any

from games.engine import Decision, get_game


def think(game: str, decision: Decision[Any, Any, Any], level: str) -> Any:
    return get_game(game).bot_move(decision, level, random.Random())


def prepare_process() -> None:
    # Ctrl-C reaches the whole process group, and the server stops its pool itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
