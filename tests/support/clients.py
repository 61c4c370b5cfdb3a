"""Players that reach a real server through its public REST API and game socket."""

import json
import secrets
import time
from contextlib import suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
http = httpx.Client(trust_env=False, timeout=PATIENCE, headers={"Connection": "close"})


def unique_name(prefix="Guest"):
    return f"{prefix}{secrets.randbelow(10**10)}"


def eventually(check, seconds=PATIENCE):
    """Wait until `check` returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return result


class Visitor:
    """Someone who has not signed in."""

    def __init__(self, server):
        self.server = server
        self.headers = {}

    def request(self, method, path, **body):
        url = f"{self.server.url}/api/v1/{path}"
        return http.request(method, url, headers=self.headers, json=body or None)

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **body):
        return self.request("POST", path, **body)

    def session(self, session_id):
        return self.get(f"sessions/{session_id}/").json()

    def record(self, session_id):
        return self.get(f"sessions/{session_id}/record/").raise_for_status().json()

    def connection(self, session_id):
        return self.post(f"sessions/{session_id}/connect/").raise_for_status().json()

    def connect(self, session_id, **hello):
        """A socket that has been welcomed."""
        connection = self.connection(session_id)
        return Socket(connection["url"]).hello(ticket=connection["ticket"], **hello)


class Guest(Visitor):
    def __init__(self, server, name=None):
        super().__init__(server)
        reply = self.sign_up(name or unique_name()).raise_for_status().json()
        self.token, self.id, self.name = reply["token"], reply["user"]["id"], reply["user"]["name"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def sign_up(self, name):
        return self.post("guests/", name=name)

    def create(self, game="dice", **terms):
        return self.post("sessions/", game=game, **terms).raise_for_status().json()["id"]

    def join(self, session_id, **body):
        return self.post(f"sessions/{session_id}/join/", **body)


class Socket:
    """One connection. `heard` keeps every message that was read, and `frame` the latest frame."""

    def __init__(self, url, **options):
        self.url = url
        self.connection = connect(
            url, proxy=None, max_queue=None, legacy=True, open_timeout=PATIENCE, **options
        )
        self.heard = []
        self.welcome = self.frame = None

    def send(self, type, **fields):
        self.connection.send(json.dumps({"type": type, **fields}))

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.connection.recv(timeout))
        self.heard.append(message)
        if message["type"] in ("welcome", "frame"):
            setattr(self, message["type"], message)
        return message

    def expect(self, type, timeout=PATIENCE, **fields):
        """The next message of this type that has these fields. An unexpected error fails."""
        deadline = time.monotonic() + timeout
        while True:
            message = self.receive(deadline - time.monotonic())
            if message["type"] == type and fields.items() <= message.items():
                return message
            assert message["type"] != "error", message

    def hello(self, **fields):
        self.send("hello", **fields)
        self.expect("welcome")
        return self

    def resumed(self, **hello):
        """A new socket for the same seat, without asking the lobby."""
        return Socket(self.url).hello(resume=self.welcome["resume"], **hello)

    def move(self, move=None):
        """Send a move, by default the prompt's first, and return the message sent."""
        prompt = self.frame["prompt"]
        message = {"prompt": prompt["id"], "move": move or prompt["moves"][0]}
        self.send("move", **message)
        return message

    def reach(self, seq):
        while self.frame is None or self.frame["seq"] < seq:
            self.expect("frame")
        return self.frame

    def drain(self):
        """Read all that the server has sent so far."""
        self.send("ping")
        while (message := self.receive())["type"] != "pong":
            pass
        return message

    def read_until_closed(self):
        with suppress(ConnectionClosed):
            while True:
                self.receive()
        return self.heard

    def close(self):
        self.connection.close()


class Table:
    """A session with a guest and a socket in every seat that no bot has."""

    def __init__(self, server, /, game="dice", players=None, begin=True, **terms):
        humans = terms.get("seats", 2) - len(terms.get("bots", ()))
        self.players = players or [Guest(server) for _ in range(humans)]
        self.id = self.players[0].create(game, **terms)
        for player in self.players[1:]:
            player.join(self.id).raise_for_status()
        self.sockets = [player.connect(self.id) for player in self.players]
        if begin:
            self.begin()

    def begin(self):
        for seat, socket in enumerate(self.sockets):
            socket.send("ready", seed=f"{seat}abc")
        self.reach(0)

    def reach(self, seq):
        return [socket.reach(seq) for socket in self.sockets][0]  # noqa: RUF015

    @property
    def frame(self):
        return self.sockets[0].frame

    @property
    def mover(self):
        return next(socket for socket in self.sockets if socket.frame["prompt"])

    @property
    def waiter(self):
        return next(socket for socket in self.sockets if not socket.frame["prompt"])

    def step(self, move=None):
        """Make one move, or wait for a bot's, and return seat 0's next frame."""
        seq = self.frame["seq"]
        if any(socket.frame["prompt"] for socket in self.sockets):
            self.mover.move(move)
        return self.reach(seq + 1)

    def have_everyone_move(self):
        """A rated game counts only from then on."""
        waiting = set(self.sockets)
        while waiting:
            waiting.discard(self.mover)
            self.step()

    def play_out(self):
        while self.frame["outcome"] is None:
            self.step()
        return self.frame["outcome"]

    def resume(self):
        """Reconnect every seat."""
        self.sockets = [socket.resumed() for socket in self.sockets]
        self.reach(0)

    def close(self):
        for socket in self.sockets:
            socket.close()
