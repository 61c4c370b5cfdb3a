"""The work that one move may take, shared out between its searches.

The budget counts positions, so a move is the same on every machine. The time limit is a fallback
for a machine that is too slow or too busy.
"""

import math
from collections.abc import Callable

from games.engine import thinking_time

MAX_SECONDS = 0.9
WORK_PER_READING = 64


class Spent(Exception):
    """The search must stop, and play the best move that it has found."""


class Budget:
    """Make one for each move, and call `spend` for each position that is searched."""

    def __init__(self, work: int, clock: Callable[[], float] = thinking_time.now) -> None:
        self.hurried = False
        """Whether the clock has cut a search short, so that the move may not repeat."""
        self._work, self._clock = work, clock
        self._start, self._seconds = clock(), thinking_time.allowed(MAX_SECONDS)
        self._done = self._next_reading = 0
        self.allow(1)

    def allow(self, share: float) -> None:
        """Let searches run until this share of the whole work is done."""
        self._limit = share * self._work
        # A search may take more than its share of the time, so that a short stall changes nothing.
        # It may not take all of it, so that a slow machine still reaches the later searches.
        self._deadline = self._start + math.sqrt(share) * self._seconds

    def spend(self, work: int = 1) -> None:
        """Count one position searched, and raise Spent past the allowance."""
        self._done += work
        if self._done > self._limit:
            raise Spent
        if self._done >= self._next_reading:
            if self._clock() >= self._deadline:
                self.hurried = True
                raise Spent
            self._next_reading = self._done + WORK_PER_READING
