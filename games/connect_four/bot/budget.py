"""The time that one move may take, shared out between its searches."""

from collections.abc import Callable

Clock = Callable[[], float]

NODES_PER_READING = 32


class OutOfTime(Exception):
    pass


class Budget:
    def __init__(self, seconds: float, clock: Clock) -> None:
        self._seconds, self._clock = seconds, clock
        self._start = clock()
        self._end = self._start + seconds
        self._nodes = 0

    def allow(self, share: float) -> None:
        """Let searches run until this share of the whole time has passed."""
        self._end = self._start + share * self._seconds

    def spend(self) -> None:
        """Count one position searched, and raise OutOfTime past the allowance."""
        self._nodes += 1
        if not self._nodes % NODES_PER_READING and self._clock() >= self._end:
            raise OutOfTime
