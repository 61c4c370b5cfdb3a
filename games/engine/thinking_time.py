"""How long a bot may search. A server on which many bots are waiting gives each of them less."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_limit: ContextVar[float] = ContextVar("thinking_time", default=math.inf)
_clock: ContextVar[Callable[[], float]] = ContextVar("thinking_clock", default=time.monotonic)


def now() -> float:
    """A reading, in seconds, of the clock that searches are timed by."""
    return _clock.get()()


def allowed(usual_seconds: float) -> float:
    """The time that a search should take, which is its usual time unless the server is busy."""
    return min(usual_seconds, _limit.get())


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    token = _limit.set(seconds)
    try:
        yield
    finally:
        _limit.reset(token)


@contextmanager
def timed_by(clock: Callable[[], float]) -> Iterator[None]:
    """Time searches by another clock, such as processor time on a machine that is shared."""
    token = _clock.set(clock)
    try:
        yield
    finally:
        _clock.reset(token)
