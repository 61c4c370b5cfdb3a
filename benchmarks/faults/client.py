"""A player or spectator on the game socket, who reconnects and resends as a browser does."""

import asyncio
import json
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.faults.evidence import Answer, Evidence, is_latest

RETRY_SECONDS = 0.25
BROKEN = (OSError, TimeoutError, WebSocketException)


class Client:
    def __init__(
        self,
        evidence: Evidence,
        seat: int | None,
        ticket: str,
        ports: Sequence[int],
        rng: random.Random,
        think_seconds: float,
    ) -> None:
        self.seat = seat
        self.think_seconds = think_seconds
        self.port: int | None = None
        """Of the worker that it is connected to."""
        self._evidence, self._ports, self._rng = evidence, ports, rng
        self._credential = {"ticket": ticket}
        self._socket: ClientConnection | None = None
        self._twin: ClientConnection | None = None
        self._seq = -1
        self._answer: Answer | None = None
        self._acknowledged: dict[str, Answer] = {}
        self._in_flight = self._ended = False
        self._sending: asyncio.Task[None] | None = None

    @property
    def has_move_in_flight(self) -> bool:
        """Whether a move is on an open socket, and neither acknowledged nor refused."""
        return self._in_flight and self.port is not None

    async def play(self) -> None:
        """Stay with the session until it ends."""
        while not self._ended:
            # Any worker will do, as behind a plain load balancer.
            port = self._rng.choice(self._ports)
            try:
                with suppress(*BROKEN):
                    async with await self._open(port) as self._socket:
                        self.port = port
                        await self._listen(self._socket)
            finally:
                self.port, self._in_flight = None, False
                self._stop_sending()
            await asyncio.sleep(0 if self._ended else RETRY_SECONDS)

    def cut(self) -> None:
        """Drop the connection without a closing handshake."""
        if self._socket is not None:
            self._socket.transport.abort()

    async def resend(self) -> None:
        """Send again the move in flight, and some that were acknowledged long ago."""
        for answer in (self._answer, *list(self._acknowledged.values())[-3:]):
            if answer and answer.unanswered and self._socket:
                await _send(self._socket, answer)

    async def play_on_two_sockets(self, seconds: float) -> None:
        """For a while, send each move on a second socket too, if possible to another worker."""
        others = [port for port in self._ports if port != self.port] or self._ports
        with suppress(*BROKEN):
            async with asyncio.timeout(seconds), await self._open(self._rng.choice(others)) as twin:
                try:
                    async for text in twin:
                        message = json.loads(text)
                        if message["type"] == "welcome":
                            self._twin = twin
                        elif message["type"] == "frame":
                            self._evidence.saw(self.seat, message)
                finally:
                    self._twin = None

    async def _open(self, port: int) -> ClientConnection:
        url = f"ws://127.0.0.1:{port}/ws/play/"
        socket = await connect(url, proxy=None, compression=None, open_timeout=2, close_timeout=1)
        await socket.send(json.dumps({"type": "hello", "since": self._seq, **self._credential}))
        return socket

    async def _listen(self, socket: ClientConnection) -> None:
        welcomed = False
        async for text in socket:
            message = json.loads(text)
            match message["type"], message.get("code"):
                case "welcome", _:
                    welcomed, self._credential = True, {"resume": message["resume"]}
                    if self.seat is not None and "seeds" not in message:
                        await socket.send(json.dumps({"type": "ready", "seed": f"{self.seat}f"}))
                case "frame", _:
                    self._take(message)
                case "error", "unavailable" if not welcomed or self._seq < 0:
                    return
                case "error", "unavailable":
                    self._refused()
                case ("error", "stale_prompt") | ("pong", _):
                    pass
                case _:
                    self._evidence.surprises.append(f"seat {self.seat} was sent {message}")
                    self._ended = True
            if self._ended:
                return

    def _take(self, frame: dict[str, Any]) -> None:
        if frame["seq"] not in (self._seq, self._seq + 1):
            self._evidence.skips.append(f"seat {self.seat} went {self._seq} to {frame['seq']}")
        self._seq = max(self._seq, frame["seq"])
        self._evidence.saw(self.seat, frame)
        if not is_latest(frame):
            return
        self._ended = frame["outcome"] is not None
        prompt, answer = frame["prompt"], self._answer
        if answer and not (prompt and prompt["id"] == answer.prompt):
            # An older frame, from a server that has lost steps, acknowledges nothing.
            if frame["seq"] > answer.asked_at and (answer.unanswered or answer.refused_at):
                answer.acknowledged = True
                self._acknowledged[answer.prompt] = answer
            self._answer, self._in_flight = None, False
            self._stop_sending()
        if prompt and self._sending is None:
            delay = 0 if self._answer else self._rng.uniform(0, 2 * self.think_seconds)
            self._answer = self._answer or self._choose(prompt, frame["seq"])
            self._sending = asyncio.create_task(self._send_after(delay, self._answer))

    def _choose(self, prompt: dict[str, Any], seq: int) -> Answer:
        assert self.seat is not None
        moves = prompt["moves"]
        # Asked again after an acknowledgement: the same move would cover up a loss.
        if earlier := self._acknowledged.get(prompt["id"]):
            moves = [move for move in moves if move != earlier.move] or moves
        answer = Answer(self.seat, prompt["id"], seq, self._rng.choice(moves))
        self._evidence.answers.append(answer)
        return answer

    def _refused(self) -> None:
        if (answer := self._answer) and self._in_flight:
            answer.unanswered -= 1
            if not answer.unanswered:
                answer.refused_at = time.time()
            self._in_flight = False
            self._stop_sending()
            self._sending = asyncio.create_task(self._send_after(RETRY_SECONDS, answer))

    async def _send_after(self, delay: float, answer: Answer) -> None:
        await asyncio.sleep(delay)
        self._in_flight = True
        for socket in filter(None, (self._socket, self._twin)):
            await _send(socket, answer)

    def _stop_sending(self) -> None:
        if self._sending is not None:
            self._sending.cancel()
            self._sending = None


async def _send(socket: ClientConnection, answer: Answer) -> None:
    answer.unanswered += 1
    message = {"type": "move", "prompt": answer.prompt, "move": answer.move}
    with suppress(*BROKEN):
        await socket.send(json.dumps(message))
