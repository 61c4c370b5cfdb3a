"""Translates one player's frames into the protocol of docs/authors/classic-protocol.md."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct

from accounts.refusal import Refusal
from games.connect_four.types import Dropped, RoundOver, RoundStart, View
from gameservers.live import messages as play_messages
from gameservers.live.session import LiveSession
from gameservers.sessions import agreement_transitions, pacing, takeback_transitions, transitions
from lobby.classic import messages

CLASSIC_EVENTS = {"drop": Dropped, "round_over": RoundOver, "round_start": RoundStart}


class Prompt(Struct):
    id: str


class GameMessage(Struct):
    """The parts of a game socket's message that this adapter reads. Only a frame has a view."""

    view: View | None = None
    events: list[dict[str, Any]] = []
    prompt: Prompt | None = None

    def classic_events(self) -> list[object]:
        """The events that the classic protocol has a message for."""
        known = (event for event in self.events if event["kind"] in CLASSIC_EVENTS)
        return [msgspec.convert(event, CLASSIC_EVENTS[event["kind"]]) for event in known]


_decode = msgspec.json.Decoder(GameMessage).decode


class Player:
    wants_presence = False

    def __init__(
        self, live: LiveSession, user_id: int, send: Callable[[str], None], wake: Callable[[], None]
    ) -> None:
        players = live.state.terms.players
        self._seat = [player.user for player in players].index(user_id)
        self.seat: int | None = self._seat
        self.live = live
        self.is_over = False
        """Whether `gameOver` has been sent."""
        self._enemy = players[1 - self._seat].name
        self._send, self._wake = send, wake
        self._backlog: list[GameMessage] | None = []
        self._wins = (0, 0)
        self._prompt: Prompt | None = None
        self._next_round: RoundStart | None = None
        """A round that has begun, held back while the client shows how the last one ended."""
        self._readies_pending = 0
        """How many `ready`s the client is yet to send for the latest messages."""
        self._last_countdown: tuple[int, int] | None = None
        self._begin_by = time.time() + pacing.MAX_PACING_DELAY_SECONDS

    @property
    def others_in_seat(self) -> list[object]:
        viewers = self.live.audience.viewers
        return [viewer for viewer in viewers if viewer is not self and viewer.seat == self.seat]

    async def sit_down(self) -> None:
        """Join the session's viewers, and send the moves of the current round."""
        # A match that an older release began has not been marked yet.
        await self.live.act(takeback_transitions.forbid)
        await self.live.admit(self, partial(play_messages.pong, now=time.time()), since=-1)
        backlog, self._backlog = self._backlog or [], None
        start, discs = RoundStart(1, 0), list[Dropped]()
        for frame in backlog:
            self._remember_frame(frame)
            for event in frame.classic_events():
                if isinstance(event, RoundStart):
                    start, discs = event, []
                elif isinstance(event, Dropped):
                    discs.append(event)
        self._announce(start)
        for disc in discs:
            self._send(messages.change_turn(self._seat, disc.seat, disc.cell))
        await self.live.act(partial(pacing.set_paced, seat=self._seat, paced=True))
        # The classic protocol has no messages for stand-ins or pauses. So connecting takes the seat
        # back, and asks to resume.
        await self.live.act(partial(agreement_transitions.reclaim_seat, seat=self._seat))
        if self.live.state.agreements.pause:
            with contextlib.suppress(Refusal):
                await self.live.act(
                    partial(agreement_transitions.propose, seat=self._seat, kind="resume")
                )

    async def stand_up(self) -> None:
        """Turn pacing off when the seat's last classic socket leaves."""
        if not any(isinstance(viewer, Player) for viewer in self.others_in_seat):
            await self.live.act(partial(pacing.set_paced, seat=self._seat, paced=False))

    def push(self, text: str) -> None:
        self._wake()
        frame = _decode(text)
        if frame.view is None:
            return
        if self._backlog is not None:
            self._backlog.append(frame)
            return
        if self._next_round:
            self._announce(self._next_round)
        self._remember_frame(frame)
        for event in frame.classic_events():
            if isinstance(event, Dropped):
                self._send(messages.change_turn(self._seat, event.seat, event.cell))
                self._readies_pending = 1
            elif isinstance(event, RoundOver) and event.round < frame.view.round:
                self._send(messages.round_over(self._seat, event.winner, event.wins))
                self._readies_pending += 1
            elif isinstance(event, RoundStart) and event.round > 1:
                self._next_round = event

    async def ready(self) -> bool:
        """Handle a `ready` message. Return whether the server was waiting for one."""
        if not self._readies_pending:
            return False
        self._readies_pending -= 1
        state = self.live.state
        if state.step is None:
            await self.live.act(partial(transitions.mark_ready, seat=self._seat, seed=""))
        elif not self._readies_pending:
            # The other player's socket may already have begun the wait for the next round.
            is_repeat = self._next_round is None and self._is_in_repeated_delay()
            await self.live.act(
                partial(pacing.step_shown, seat=self._seat, seq=state.seq, is_repeat=is_repeat)
            )
        return True

    async def drop_disc(self, move: dict[str, int]) -> None:
        if self._prompt is None or self._next_round:
            raise Refusal("stale_prompt", _("It is not your turn."))
        prompt = self._prompt.id
        await self.live.act(partial(transitions.play, seat=self._seat, prompt=prompt, move=move))

    async def send_due(self) -> float:
        """Send the messages that depend on time. Return the seconds until the next may be due."""
        state, now = self.live.state, time.time()
        delay = state.snapshot.pacing_delay
        delayed_for = delay.until - now if delay and delay.awaited else 0
        if state.has_ended:
            self._send(messages.game_over(self._seat, state.outcome, self._wins))
            self.is_over = True
        elif state.failure:
            raise Refusal("unavailable", _("This game has hit a fault and waits for a moderator."))
        elif state.step is None:
            return await self._begin(now)
        elif self._next_round:
            if delayed_for > 0 and not self._is_in_repeated_delay():
                return delayed_for
            with contextlib.suppress(Refusal):
                await self.live.act(partial(pacing.delay_again, seq=state.seq))
            if self._next_round and self.live.state.seq == state.seq:
                self._announce(self._next_round)
        else:
            return delayed_for if delayed_for > 0 else self._count_down(now)
        return 0

    async def _begin(self, now: float) -> float:
        """Start the match without the `ready`s that have not come in time."""
        if now < self._begin_by:
            return self._begin_by - now
        with contextlib.suppress(Refusal):
            for seat in self.live.state.terms.humans:
                await self.live.act(partial(transitions.mark_ready, seat=seat, seed=""))
            return 0
        return 1

    def _count_down(self, now: float) -> float:
        state = self.live.state
        left = min(state.seconds_left(now).values())
        run = (state.seq, min(math.ceil(left), state.terms.time_control.turn_seconds))
        if left > 0 and run != self._last_countdown:
            self._last_countdown = run
            self._send(messages.encode("run", turnTime=run[1]))
        return 1 if state.agreements.pause else left % 1

    def _is_in_repeated_delay(self) -> bool:
        delay = self.live.state.snapshot.pacing_delay
        return delay is not None and delay.is_repeat

    def _remember_frame(self, frame: GameMessage) -> None:
        self._prompt = frame.prompt
        if frame.view:
            self._wins = frame.view.wins

    def _announce(self, start: RoundStart) -> None:
        self._next_round, self._readies_pending = None, 1
        self._send(messages.ready(self._seat, start.round, start.starter, self._enemy))
