"""The classic socket: waiting for an opponent, then one match after another."""

import asyncio
import contextlib
import time

from django.db import Error
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.database_health import Unavailable
from gameservers.live.runtime import runtime
from gameservers.live.socket import CLOSE_FAULT, CLOSE_NORMAL, Socket
from gameservers.threads import in_thread
from gameservers.workers import bus
from lobby.classic import messages, pairing
from lobby.classic.player import Player
from lobby.matchmaking import rematch


class ClassicSocket(Socket):
    _user: User
    _player: Player | None = None
    _has_offered_rematch = False

    def __init__(self) -> None:
        super().__init__()
        self._woken = asyncio.Event()

    async def opened(self) -> bool:
        user = self.scope["user"]
        if not (user.is_authenticated and await in_thread(sanctions.may_play, user.pk)):
            return False
        self._user = user
        # Join the queue before accepting the socket, so that players are queued in the order that
        # they connect.
        place = None
        # A refusal can be sent only on an accepted socket, so it is ignored here and `_run` asks
        # again.
        with contextlib.suppress(Refusal):
            place = await in_thread(pairing.ask, user, None)
        runtime.tasks.start(self, self._run(place))
        return True

    async def received(self, text: str) -> None:
        try:
            await self._handle(messages.parse(text))
        except Refusal as refusal:
            self.push(messages.error(refusal.message))
        except Error:
            self.push(messages.error(Unavailable().message))

    def closed(self) -> None:
        self._woken.set()

    def refuse(self, code: str, message: str) -> None:
        self.push(messages.error(message))

    async def _handle(self, message: messages.ClientMessage) -> None:
        player = self._player
        match message:
            case messages.Ready():
                if player and await player.ready():
                    self.exempt_from_rate_limit()
            case messages.ColumnChosen():
                if player is None:
                    raise Refusal("not_seated", _("This table is still waiting for players."))
                await player.drop_disc(message.move())
                self.exempt_from_rate_limit()
            case messages.PlayAgain(wants):
                if player is None or not player.is_over:
                    raise Refusal("not_ended", _("The match is not over yet."))
                await in_thread(pairing.answer, player.live.id, self._user, wants)
                self._has_offered_rematch = wants and player is self._player
                if not wants:
                    self.close()
                self._woken.set()

    async def _run(self, place: pairing.Place | None) -> None:
        code = CLOSE_FAULT
        try:
            place = place or await in_thread(pairing.ask, self._user, None)
            session_id = await self._wait_for_opponent(place)
            while session_id and self.is_open:
                session_id = await self._play(session_id)
            code = CLOSE_NORMAL
        except Refusal as refusal:
            self.push(messages.error(refusal.message))
        except Error:
            self.push(messages.error(Unavailable().message))
        finally:
            self.close(code)

    async def _wait_for_opponent(self, place: pairing.Place) -> str | None:
        # If someone is already waiting, pairing follows at once, so `wait` is sent only after a
        # short delay.
        asked_at = time.monotonic()
        tell_by: float | None = asked_at + pairing.POLL_SECONDS
        unsubscribe = bus.subscribe(pairing.QUEUE, lambda _text: self._woken.set())
        # A hint may have come before there was a listener.
        self._woken.set()
        try:
            while place.waiter_id is not None:
                if tell_by is not None and (place.is_first or asked_at >= tell_by):
                    self.push(messages.encode("wait"))
                    tell_by = None
                await self._sleep(pairing.POLL_SECONDS)
                if not self.is_open:
                    await in_thread(pairing.give_up, place.waiter_id)
                    break
                # Take the time first, because a slow answer describes the queue as it was when
                # asked.
                asked_at = time.monotonic()
                place = await in_thread(pairing.ask, self._user, place.waiter_id)
        finally:
            unsubscribe()
        return place.session_id

    async def _play(self, session_id: str) -> str | None:
        """Play one match. Returns the rematch's id, if there is to be one."""
        live = await runtime.cache.hold(session_id)
        self._player = player = Player(live, self._user.pk, self.push, self._woken.set)
        self._has_offered_rematch = False
        try:
            await player.sit_down()
            runtime.arrived(live)
            while self.is_open and not player.is_over:
                await self._sleep(await player.send_due())
            if player.is_over:
                return await self._wait_for_answers(player)
            # Leave the audience first. Otherwise two sockets of one seat that close together would
            # each see the other, and neither would turn pacing off.
            live.audience.remove(player)
            await player.stand_up()
            return None
        finally:
            self._player = None
            runtime.leave(live, player)

    async def _wait_for_answers(self, player: Player) -> str | None:
        session_id = player.live.id

        def hinted(changed_id: str) -> None:
            if changed_id == session_id:
                self._woken.set()

        unsubscribe = bus.subscribe(bus.SESSIONS, hinted)
        try:
            while True:
                has_offered = self._has_offered_rematch
                standing = await in_thread(rematch.standing, session_id)
                if standing.successor or standing.declined:
                    await in_thread(pairing.adopt, standing.successor)
                    return standing.successor
                # The classic protocol has no message for a lapsed offer, so that counts as a no.
                if not self.is_open or (has_offered and player.seat not in standing.accepted):
                    break
                await self._sleep(pairing.POLL_SECONDS)
        finally:
            unsubscribe()
        # Leaving counts as a no, so that the opponent does not wait for ever. The exception is a
        # player who also has the table open in a browser.
        player.live.audience.remove(player)
        if not player.others_in_seat:
            await in_thread(pairing.answer, session_id, self._user, False)
        return None

    async def _sleep(self, seconds: float) -> None:
        """Sleep until something may have changed, and no longer than this."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()
