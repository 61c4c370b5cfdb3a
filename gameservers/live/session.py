"""The write path of live play: apply a transition, commit it, and only then send the frames."""

import asyncio
import time
from collections.abc import Callable

from django.db import Error
from msgspec.structs import replace

from accounts.refusal import Refusal
from gameservers.database_health import Unavailable
from gameservers.live.audience import Audience, Viewer
from gameservers.live.writer import Writer
from gameservers.models import GameSession, Seat
from gameservers.sessions import downtime, store, transitions
from gameservers.sessions.records import Player
from gameservers.sessions.state import SessionState
from gameservers.sessions.steps import StoredStep
from gameservers.threads import in_thread
from gameservers.workers import metrics

MAX_MISSED_STEPS = 100


class LiveSession:
    """A session in this process's memory. Its state is only a cache of what the database holds."""

    def __init__(
        self, state: SessionState, writer: Writer, committed: Callable[["LiveSession"], None]
    ) -> None:
        self.id = state.terms.id
        self.audience = Audience(state)
        self.holders = 0
        self._writer = writer
        self._committed = committed
        self._lock = asyncio.Lock()

    @property
    def state(self) -> SessionState:
        return self.audience.state

    async def act(self, transition: transitions.Transition) -> bool:
        """Commit a transition and tell the viewers. Returns whether anything changed."""
        began = time.perf_counter()
        async with self._lock:
            try:
                after = await self._commit(transition)
            except store.CommitUncertain:
                # A refusal would promise that nothing changed, which may be untrue. Raising closes
                # the socket instead, and the client reconnects and sees what was stored.
                raise
            except Error as error:
                raise Unavailable() from error
            if after is not None:
                is_step = after.step is not self.state.step
                self.audience.advance(after)
                self._committed(self)
                if is_step:
                    metrics.move_seconds.observe(time.perf_counter() - began)
            return after is not None

    async def admit(
        self,
        viewer: Viewer,
        greeting: Callable[[SessionState], str],
        since: int | None = None,
        brief: bool = False,
    ) -> None:
        """Greet a viewer and start sending it frames, with those it missed after `since`."""
        # The lock keeps a new step from overtaking the ones being read.
        async with self._lock:
            # A viewer who comes from another worker may be ahead of this one.
            if since is not None and since > self.state.seq:
                await self._reload()
            if self.state.has_ended:
                self.audience.state = await in_thread(_with_current_names, self.state)
            seq, missed = self.state.seq, []
            if since is not None and since + 1 < seq:
                first = max(since + 1, seq - MAX_MISSED_STEPS + 1)
                missed = await in_thread(store.steps_between, self.id, first, seq - 1)
            if brief:
                missed[:-1] = [step.without_views() for step in missed[:-1]]
            viewer.push(greeting(self.state))
            self.audience.add(viewer, missed)

    async def catch_up(self) -> None:
        """Read what other processes have committed, and send it to the viewers."""
        async with self._lock:
            await self._reload()

    async def apply_peer_revision(
        self, revision: int, build: Callable[[SessionState], SessionState]
    ) -> None:
        """Send a revision from another worker to the viewers.

        If one was missed, read the database instead.
        """
        async with self._lock:
            if revision == self.state.revision + 1:
                self.audience.advance(build(self.state))
            elif revision > self.state.revision:
                await self._reload()

    async def settled(self) -> None:
        """Wait for the queued calls to `act` to finish."""
        async with self._lock:
            pass

    async def _commit(self, transition: transitions.Transition) -> SessionState | None:
        while True:
            before = self.state
            try:
                after = transitions.attempt(transition, before, time.time())
            except Refusal as refusal:
                # The player may have seen, through another worker, a step that this one has not.
                if refusal.code == "stale_prompt" and await self._reload():
                    continue
                raise
            if after is None:
                return None
            if store.needs_packing(after):
                after = await in_thread(store.with_record, store.Change(before, after))
            try:
                await self._writer.commit(store.Change(before, after))
            except store.WriteConflict:
                if not await self._reload():
                    raise Unavailable() from None
            else:
                return after

    async def _reload(self) -> bool:
        newer = await in_thread(_read_newer, self.state)
        if newer is not None:
            self.audience.advance(*newer)
        return newer is not None


def _with_current_names(state: SessionState) -> SessionState:
    """An ended session gets no more revisions, but its players can still be renamed."""
    players = tuple(map(Player.of, Seat.objects.filter(session=state.terms.id)))
    return replace(state, terms=replace(state.terms, players=players or state.terms.players))


def _is_current(known: SessionState) -> bool:
    # An outage moves a slow session's deadlines without making a new revision.
    if known.terms.is_slow and known.snapshot.downtime != downtime.total():
        return False
    return GameSession.objects.filter(pk=known.terms.id, revision=known.revision).exists()


def _read_newer(known: SessionState) -> tuple[SessionState, list[StoredStep]] | None:
    session_id = known.terms.id
    if known.has_ended or _is_current(known):
        return None
    try:
        state = store.load(session_id)
    except GameSession.DoesNotExist:
        return replace(known, status="aborted", end_reason="deleted"), []
    skipped = state.seq - known.seq > 1
    return state, store.steps_between(session_id, known.seq + 1, state.seq - 1) if skipped else []
