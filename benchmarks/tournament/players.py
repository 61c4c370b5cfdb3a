"""Programs that play a tournament through the public protocol, and outlast a dead server."""

import random
import threading
import time
from contextlib import closing, suppress

import httpx
from websockets.exceptions import WebSocketException

from tests.support.clients import Guest, Socket
from tests.support.servers.server import Server

CONNECTION_LOST = (OSError, WebSocketException, httpx.HTTPError)
RETRY_SECONDS = 0.2
# A round can be long over for one table before the last one ends.
PATIENCE_SECONDS = 120


class Player(threading.Thread):
    """It learns of each pairing from the notifications socket alone."""

    def __init__(self, server: Server, tournament_id: int, seed: int) -> None:
        super().__init__(daemon=True)
        self.account = Guest(server)
        self.told_of: list[str] = []
        self.moves_sent = 0
        self._path = f"tournaments/{tournament_id}/"
        self._random = random.Random(seed)
        self._latest = 0
        self._gives_up_at = time.monotonic() + 5 * PATIENCE_SECONDS
        self.account.post(f"{self._path}join/").raise_for_status()

    def run(self) -> None:
        while time.monotonic() < self._gives_up_at:
            with suppress(*CONNECTION_LOST):
                self._listen()
                return
            time.sleep(RETRY_SECONDS)

    def _listen(self) -> None:
        url = self.account.server.url.replace("http", "ws", 1) + "/ws/notifications/"
        with closing(Socket(url).hello(token=self.account.token, after=self._latest)) as socket:
            while True:
                news = socket.expect("notification", PATIENCE_SECONDS)
                if news["kind"] == "game_started":
                    self._play(news["session"])
                    self.told_of.append(news["session"])
                elif news["kind"] == "tournament" and self._has_ended():
                    return
                self._latest = news["id"]

    def _has_ended(self) -> bool:
        return bool(self.account.get(self._path).raise_for_status().json()["ended_at"])

    def _play(self, session_id: str) -> None:
        if self.account.get(f"sessions/{session_id}/").raise_for_status().json()["ended_at"]:
            return
        with closing(self.account.connect(session_id)) as socket:
            socket.send("ready", seed=self._random.randbytes(8).hex())
            answered = None
            while not (message := socket.receive(PATIENCE_SECONDS)).get("outcome"):
                if (prompt := message.get("prompt")) and prompt["id"] != answered:
                    answered = prompt["id"]
                    socket.move(self._random.choice(prompt["moves"]))
                    self.moves_sent += 1
