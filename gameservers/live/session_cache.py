"""Keeps a session in memory for as long as a socket, a bot or the scheduler is using it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from gameservers.live.session import LiveSession
from gameservers.live.writer import Writer
from gameservers.sessions import store
from gameservers.threads import in_thread


class SessionCache:
    def __init__(self, writer: Writer, committed: Callable[[LiveSession], None]) -> None:
        self.sessions: dict[str, LiveSession] = {}
        self._writer = writer
        self._committed = committed

    async def hold(self, session_id: str) -> LiveSession:
        """Load a session and keep it until `release`. Raises `GameSession.DoesNotExist`."""
        live = self.sessions.get(session_id)
        if live is None:
            state = await in_thread(store.load, session_id)
            # Another socket may have loaded it in the meantime.
            loaded = LiveSession(state, self._writer, self._committed)
            live = self.sessions.setdefault(session_id, loaded)
        live.holders += 1
        return live

    def release(self, live: LiveSession) -> None:
        live.holders -= 1
        if not live.holders:
            del self.sessions[live.id]

    @asynccontextmanager
    async def holding(self, session_id: str) -> AsyncIterator[LiveSession]:
        live = await self.hold(session_id)
        try:
            yield live
        finally:
            self.release(live)
