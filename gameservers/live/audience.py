"""Sends a session's frames and notices to the sockets that are connected to it in this process."""

import asyncio
import time
from collections.abc import Sequence
from typing import Protocol

from gameservers.live import messages
from gameservers.sessions.state import SessionState
from gameservers.sessions.steps import StoredStep
from gameservers.workers.presence import Presence

# Presence is sent after this delay, so that many arrivals at once make only one message.
PRESENCE_DELAY_SECONDS = 0.15


class Viewer(Protocol):
    seat: int | None
    wants_presence: bool

    def push(self, text: str) -> None: ...


class Audience:
    def __init__(self, state: SessionState) -> None:
        self.state = state
        """The latest revision that the viewers have been sent."""
        self.viewers: dict[Viewer, None] = {}
        self._elsewhere = Presence()
        self._announcing = False

    @property
    def here(self) -> Presence:
        seats = [viewer.seat for viewer in self.viewers]
        return Presence(frozenset(seat for seat in seats if seat is not None), seats.count(None))

    @property
    def everywhere(self) -> Presence:
        return self.here.plus(self._elsewhere)

    def add(self, viewer: Viewer, missed: Sequence[StoredStep]) -> None:
        """Send a new viewer what it missed and how things stand."""
        state, now = self.state, time.time()
        self.viewers[viewer] = None
        if state.snapshot.agreements and state.is_running and viewer.wants_presence:
            viewer.push(messages.agreements(state, now))
        times = messages.Times.of(state, now)
        for step in (*missed, state.step) if state.step else ():
            viewer.push(messages.frame(state, step, viewer.seat, times))
        if notice := messages.stopped(state):
            viewer.push(notice)
        self._announce_soon()

    def remove(self, viewer: Viewer) -> None:
        self.viewers.pop(viewer, None)
        self._announce_soon()

    def advance(self, state: SessionState, missed: Sequence[StoredStep] = ()) -> None:
        """Send a committed revision to every viewer, after any steps that were missed."""
        before, self.state = self.state, state
        is_news = state.snapshot.agreements != before.snapshot.agreements
        if is_news and state.is_running:
            self._tell_interested(messages.agreements(state, time.time()))
        for step in missed:
            self._send_step(step)
        if state.step is None:
            self._announce_soon()
        elif state.seq > before.seq or (state.is_running and not before.is_running):
            self._send_step(state.step)
        elif state.is_running and (not is_news or _clocks_differ(before, state)):
            # Only the clocks have changed. Each step's frame is sent once, so a pong carries them.
            self.tell(messages.pong(state, time.time()))
        if not state.is_running and (notice := messages.stopped(state)):
            self.tell(notice)

    def tell(self, text: str) -> None:
        for viewer in self.viewers:
            viewer.push(text)

    def set_elsewhere(self, presence: Presence) -> None:
        """Note who follows the session through other workers."""
        if presence != self._elsewhere:
            self._elsewhere = presence
            self._announce_soon()

    def _send_step(self, step: StoredStep) -> None:
        times = messages.Times.of(self.state, time.time())
        encoded: dict[int | None, str] = {}
        for viewer in self.viewers:
            if (text := encoded.get(viewer.seat)) is None:
                text = encoded[viewer.seat] = messages.frame(self.state, step, viewer.seat, times)
            viewer.push(text)

    def _tell_interested(self, text: str) -> None:
        for viewer in self.viewers:
            if viewer.wants_presence:
                viewer.push(text)

    def _announce_soon(self) -> None:
        if not self._announcing:
            self._announcing = True
            asyncio.get_running_loop().call_later(PRESENCE_DELAY_SECONDS, self._announce)

    def _announce(self) -> None:
        self._announcing = False
        if any(viewer.wants_presence for viewer in self.viewers):
            self._tell_interested(messages.presence(self.state, *self.everywhere, time.time()))


def _clocks_differ(before: SessionState, after: SessionState) -> bool:
    return messages.time_left(before, 0) != messages.time_left(after, 0)
