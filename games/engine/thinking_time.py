"""How long a bot may search. A server on which many bots are waiting gives each of them less."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_limit: ContextVar[float] = ContextVar("thinking_time", default=math.inf)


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
