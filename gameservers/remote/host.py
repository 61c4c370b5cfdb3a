"""Runs a host, which registers with the lobby, sends heartbeats and delivers results."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gameservers.live.runtime import runtime
from gameservers.models import HEARTBEAT_SECONDS
from gameservers.remote import hosted, outbox
from gameservers.remote.gate import HostGate
from gameservers.remote.lobby_client import SHORT_TIMEOUT_SECONDS, LobbyClient, LobbyError
from gameservers.remote.offered_games import OfferedGames, as_announced
from gameservers.remote.ticket_verifier import TicketVerifier
from gameservers.signals import session_ended
from gameservers.tasks import Tasks
from gameservers.threads import in_thread
from gameservers.workers import bus

logger = logging.getLogger(__name__)

FIRST_RETRY_SECONDS = 0.5
MAX_RETRY_SECONDS = 8
MIN_BEAT_SECONDS = 0.1


class Host:
    def __init__(
        self,
        lobby: LobbyClient,
        details: dict[str, Any],
        offered: OfferedGames,
        say: Callable[[str], None],
    ) -> None:
        self._lobby = lobby
        self._details = {**details, **as_announced(offered)}
        self._say = say
        self._verifier = TicketVerifier(lobby)
        self._gate = HostGate(self._verifier, offered)
        self._tasks = Tasks()
        self._outbox_due = asyncio.Event()
        self._beat_seconds = float(HEARTBEAT_SECONDS)
        self._registered = self._is_connected = self._retry_due = False
        self._last_status = ""

    async def start(self) -> None:
        session_ended.connect(outbox.add)
        await self._verifier.load()
        await runtime.start(self._gate)
        bus.subscribe(outbox.FILLED, lambda _: self._outbox_due.set())
        # Registering now is safe. The port is bound, so the lobby's call back waits in the listen
        # backlog until the server accepts it.
        self._tasks.start("lobby", self._keep_checking_in())
        self._tasks.start("outbox", self._keep_delivering())

    async def stop(self) -> None:
        """Deregister from the lobby. The sessions stay stored, and go on at the next start."""
        await self._tasks.stop()
        await runtime.stop()
        if self._is_connected:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._deliver(), SHORT_TIMEOUT_SECONDS)
        if server_id := self._verifier.server_id:
            try:
                await self._lobby.deregister(server_id)
                self._say("Stopped, and no longer listed.")
            except LobbyError as failure:
                self._say(f"Stopped without telling the lobby. {failure}")
        await self._lobby.close()

    async def _keep_checking_in(self) -> None:
        retry = FIRST_RETRY_SECONDS
        while True:
            began = time.monotonic()
            try:
                await self._check_in()
            except Exception as error:
                self._check_in_failed(error)
                wait, retry = retry, min(2 * retry, MAX_RETRY_SECONDS)
            else:
                wait, retry = self._beat_seconds, FIRST_RETRY_SECONDS
            await asyncio.sleep(began + wait - time.monotonic())

    async def _check_in(self) -> None:
        if not self._registered:
            await self._register()
        self._tasks.start("keys", self._verifier.keep_fresh())
        sessions = await in_thread(hosted.unsettled)
        orders = await self._lobby.heartbeat(
            self._verifier.server_id, _connected_players(), sessions
        )
        self._is_connected = True
        self._gate.mute(orders.muted)
        await self._gate.ban(orders.banned)
        await self._gate.revoke(orders.revoked)
        await in_thread(hosted.end, list(map(str, orders.end)))
        self._retry_due = True
        self._outbox_due.set()
        if orders.listed:
            self._report_status(f"Listed at {self._lobby.url} as {self._details['name']!r}.")
        else:
            self._report_status(
                f"Not listed: {self._lobby.printable(orders.message or 'no reason given.')}"
            )

    async def _register(self) -> None:
        reply = await self._lobby.register(self._details)
        await self._verifier.set_id(str(reply.id))
        seconds = reply.heartbeat_seconds
        self._beat_seconds = min(max(seconds, MIN_BEAT_SECONDS), HEARTBEAT_SECONDS)
        self._registered = True

    def _check_in_failed(self, error: Exception) -> None:
        self._is_connected = False
        if not isinstance(error, LobbyError):
            logger.error("Checking in with the lobby failed.", exc_info=error)
            return
        if error.is_refusal:
            # A lobby that has forgotten this server may take a new registration.
            self._registered = False
        if error.status == 401:
            why = "the lobby does not accept the key. Check it, or make a new one there."
        elif error.is_refusal:
            why = "the lobby refused this server."
        else:
            why = f"cannot reach the lobby at {self._lobby.url}. Games here go on."
        # An unreachable lobby gives a different error from one try to the next, which is not worth
        # a new line.
        self._report_status(
            f"Not listed: {why} {error}", repeat_key=None if error.is_refusal else why
        )

    def _report_status(self, line: str, repeat_key: str | None = None) -> None:
        if self._last_status != (repeat_key or line):
            self._last_status = repeat_key or line
            self._say(line)

    async def _keep_delivering(self) -> None:
        """Deliver results in their own task, so that a slow upload cannot delay a heartbeat."""
        while True:
            await self._outbox_due.wait()
            self._outbox_due.clear()
            try:
                if self._is_connected:
                    await self._deliver()
                await in_thread(outbox.forget_settled)
            except Exception:
                logger.exception("Delivering results failed.")

    async def _deliver(self) -> None:
        retry, self._retry_due = self._retry_due, False
        for line in await outbox.deliver(self._lobby, self._verifier.server_id, retry):
            self._say(line)


def _connected_players() -> int:
    """How many people are connected to a seat in a running session."""
    followed = runtime.cache.sessions.values()
    return sum(len(live.audience.here.seats) for live in followed if not live.state.has_ended)
