"""The game socket, /ws/play/. It turns each client message into a transition of the session."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

import msgspec
from django.conf import settings
from django.db import Error
from django.utils.translation import activate
from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine.forms import asks_for_text
from gameservers.database_health import Unavailable
from gameservers.live import admission, messages
from gameservers.live.runtime import runtime
from gameservers.live.session import LiveSession
from gameservers.live.socket import CLOSE_LIMIT, CLOSE_REFUSED, Socket
from gameservers.live.takebacks import ask_for_takeback
from gameservers.models import GameSession
from gameservers.registry.tickets import BadTicket
from gameservers.sessions import agreement_transitions, transitions
from gameservers.sessions.state import SessionState
from gameservers.threads import in_thread

HELLO_TIMEOUT_SECONDS = 10


class PlayConsumer(Socket):
    seat: int | None = None
    wants_presence = False
    _live: LiveSession | None = None

    async def opened(self) -> bool:
        loop = asyncio.get_running_loop()
        self._hello_timer = loop.call_later(HELLO_TIMEOUT_SECONDS, self.close, CLOSE_LIMIT)
        return True

    async def received(self, text: str) -> None:
        try:
            message = _parse(text)
            # Nearly every message is a move, so that case comes first and skips the general
            # dispatch.
            if isinstance(message, messages.Play):
                live, seat = self._seated()
                prompt, move = str(message.prompt), message.move
                play = partial(transitions.play, seat=seat, prompt=prompt, move=move)
                if _may_be_typing(live.state, seat):
                    play = partial(play, muted=await _is_muted(live.state, seat))
                await live.act(play)
                self.exempt_from_rate_limit()
            else:
                await self._handle(message)
        except Refusal as refusal:
            self._refuse(refusal)

    def closed(self) -> None:
        self._hello_timer.cancel()
        self._leave()

    async def dismiss(self, code: str, why: str) -> None:
        # A ban also forfeits the seat, so send that frame before closing.
        if self._live is not None:
            await self._live.catch_up()
        self._refuse(BadTicket(why))

    def _refuse(self, refusal: Refusal) -> None:
        self.refuse(refusal.code, refusal.message)
        if isinstance(refusal, BadTicket):
            self.close(CLOSE_REFUSED)

    async def _handle(self, message: messages.ClientMessage) -> None:
        match message:
            case messages.Ping():
                self.push(messages.pong(self._live.state if self._live else None, time.time()))
            case messages.Ready(seed):
                await self._act_rate_exempt(partial(transitions.mark_ready, seed=seed))
            case messages.Resign():
                await self._act_rate_exempt(partial(transitions.forfeit, reason="resigned"))
            case messages.Propose("undo"):
                await ask_for_takeback(*self._seated())
            case messages.Propose(kind, absentee, days):
                connected = self._live.audience.everywhere.seats if self._live else frozenset()
                await self._act_rate_limited(
                    partial(
                        agreement_transitions.propose,
                        kind=kind,
                        absentee=absentee,
                        connected=connected,
                        days=days,
                    )
                )
            case messages.Answer(kind, agrees, absentee):
                await self._act_rate_limited(
                    partial(
                        agreement_transitions.answer, kind=kind, agrees=agrees, absentee=absentee
                    )
                )
            case messages.TakeBack():
                await self._act_rate_limited(agreement_transitions.reclaim_seat)
            case messages.Reading(is_open):
                await self._act_rate_limited(
                    partial(agreement_transitions.pause_for_reading, reading=is_open)
                )
            case messages.Hello() if self._live is None:
                await self._hello(message)
            case messages.Hello():
                raise Refusal("bad_message", _("This socket has already said hello."))

    async def _act_rate_exempt(self, transition: Callable[..., SessionState | None]) -> None:
        live, seat = self._seated()
        if await live.act(partial(transition, seat=seat)):
            self.exempt_from_rate_limit()

    async def _act_rate_limited(self, transition: Callable[..., SessionState | None]) -> None:
        """Apply a transition that a client could repeat for ever, and so is rate-limited.

        Unlike moves, these have no natural end.
        """
        live, seat = self._seated()
        await live.act(partial(transition, seat=seat))

    def _seated(self) -> tuple[LiveSession, int]:
        if self._live is None:
            raise Refusal("not_seated", _("Say hello with a ticket first."))
        if self.seat is None:
            raise Refusal("not_seated", _("You are watching this game."))
        return self._live, self.seat

    async def _hello(self, hello: messages.Hello) -> None:
        if hello.language in [code for code, _name in settings.LANGUAGES]:
            # This affects only this socket's task.
            activate(hello.language)
        try:
            identity = await admission.identify(runtime.gate, hello.ticket, hello.resume)
            self._live = live = await runtime.cache.hold(identity.session_id)
            if not identity.fits(live.state):
                raise BadTicket()
            self.credential = identity.credential
            self.is_anonymous = identity.user_id is None
            if identity.user_id is not None and not self.count_as(identity.user_id):
                return
            self.seat, self.wants_presence = identity.seat, hello.presence
            if not hello.presence and self.seat in live.state.agreements.stand_ins:
                # This client is never told that a bot has its seat, so connecting takes the seat
                # back.
                await self._act_rate_limited(agreement_transitions.reclaim_seat)
            if self.seat is not None and "stand_in" in live.state.agreements.proposals:
                await self._act_rate_limited(agreement_transitions.cancel_stand_in)
            greeting = partial(messages.welcome, seat=self.seat, resume=identity.resume_token())
            await live.admit(self, greeting, hello.since, hello.brief)
        except GameSession.DoesNotExist:
            raise BadTicket() from None
        except (Error, Refusal) as error:
            self._leave()
            raise error if isinstance(error, Refusal) else Unavailable() from None
        self._hello_timer.cancel()
        runtime.arrived(live)

    def _leave(self) -> None:
        if self._live is not None:
            runtime.leave(self._live, self)
            self._live = None


def _may_be_typing(state: SessionState, seat: int) -> bool:
    prompt = state.match.prompts.get(seat) if state.match else None
    return prompt is not None and asks_for_text(prompt.form)


async def _is_muted(state: SessionState, seat: int) -> bool:
    user_id = state.terms.players[seat].user
    try:
        return user_id is not None and await in_thread(runtime.gate.is_muted, user_id)
    except Error:
        raise Unavailable() from None


def _parse(text: str) -> messages.ClientMessage:
    try:
        message: messages.ClientMessage = messages.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        detail = str(error)[:200] if text else "Expected JSON in a text frame"
        problem = _("That message was not understood: %(problem)s") % {"problem": detail}
        raise Refusal("bad_message", problem) from None
    return message
