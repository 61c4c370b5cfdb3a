"""A client that knows only the tables of the classic protocol."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.clients import PATIENCE, unique_name

PASSWORD = "four discs in a row"


class Classic:
    def __init__(self, server, path="/gameplay"):
        self.name = unique_name("Classic")
        self.url = f"ws{server.url[4:]}{path}"
        self.http = httpx.Client(
            base_url=server.url,
            verify=getattr(server, "tls", False),
            trust_env=False,
            timeout=PATIENCE,
            headers={"Connection": "close"},
        )
        fields = {"name": self.name, "password": PASSWORD}
        assert self.http.post("/register", data={**fields, "email": "a@example.org"}).json()[
            "signup"
        ]
        assert self.http.post("/login", json=fields).json()["auth"]

    def connect(self, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        self.socket = connect(
            self.url,
            additional_headers={"Cookie": cookie},
            proxy=None,
            max_queue=None,
            legacy=True,
            open_timeout=PATIENCE,
            **options,
        )
        return self

    def send(self, status, **fields):
        self.socket.send(json.dumps({"status": status, **fields}))

    def expect(self, status, **fields):
        """The next message must be this one. Only the countdown is passed over."""
        while True:
            message = json.loads(self.socket.recv(PATIENCE))
            if status == "run" or message["status"] != "run":
                assert {"status": status, **fields}.items() <= message.items(), message
                return message

    def count_down(self):
        """The seconds of each `run`, and the message that follows them."""
        seconds = []
        while (message := json.loads(self.socket.recv(PATIENCE)))["status"] == "run":
            seconds.append(message["turnTime"])
        return seconds, message

    def answer(self, status, **fields):
        message = self.expect(status, **fields)
        self.send("ready")
        return message

    def expect_close(self):
        with pytest.raises(ConnectionClosed):
            self.socket.recv(PATIENCE)

    def close(self):
        self.socket.close()


def begin_round(starter, other, number=1):
    starter.answer("ready", isMyTurn=True, roundNum=number, enemyName=other.name)
    other.answer("ready", isMyTurn=False, roundNum=number, enemyName=starter.name)


def pair(blue, red):
    blue.connect().expect("wait")
    red.connect()
    begin_round(blue, red)


def play(mover, other, columns):
    """Take turns dropping discs, and return the cells that they filled."""
    cells = []
    for column in columns:
        mover.expect("run")
        mover.send("collumnChoosed", collumn=column)
        cells.append(mover.answer("changeTurn", isMyTurn=False)["filledCell"])
        other.answer("changeTurn", isMyTurn=True, filledCell=cells[-1])
        mover, other = other, mover
    return cells
