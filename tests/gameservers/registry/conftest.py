import hmac
import json
import threading
from contextlib import ExitStack, suppress
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db.models import F
from rest_framework.test import APIClient

from accounts.models import User
from gameservers.models import GameServer
from gameservers.registry import address_check, server_keys
from lobby.tables import seating
from tests.support.clients import PATIENCE

_numbers = count(1)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.outsider.asked.append((self.headers["Host"], self.path))
        with suppress(ConnectionError):
            self.server.outsider.answer(self)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Outsider:
    """Someone's game server: it answers the address check on loopback, and calls the API."""

    def __init__(self, owner):
        row, self.key = server_keys.create(owner, "Attic")
        self.id, self.asked = row.pk, []
        self.api = APIClient(headers={"Authorization": f"Bearer {self.key}"})
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.outsider = self
        self.url = f"http://127.0.0.1:{self.http.server_port}"

    @property
    def row(self):
        return GameServer.objects.get(pk=self.id)

    def answer(self, request):
        nonce = parse_qs(urlsplit(request.path).query)["nonce"][0]
        proof = hmac.digest(self.key.encode(), nonce.encode(), "sha256").hex()
        request.reply(200, json.dumps({"proof": proof}).encode())

    def register(self, **fields):
        told = {"name": "Attic", "url": self.url, "capacity": 10, "games": [{"slug": "dice"}]}
        return self.api.post("/api/v1/servers/", told | fields)

    def beat(self, **fields):
        told = {"players": 0, "sessions": []} | fields
        return self.api.post(f"/api/v1/servers/{self.id}/heartbeat/", told)

    def report(self, session, **fields):
        told = {"status": "finished", "outcome": {"ranks": [1, 2], "reason": "target"}} | fields
        return self.api.post(f"/api/v1/servers/{self.id}/results/", {"session": session.id, **told})

    def deregister(self):
        return self.api.delete(f"/api/v1/servers/{self.id}/")

    def fall_silent(self, seconds):
        earlier = F("heard_at") - timedelta(seconds=seconds)
        GameServer.objects.filter(pk=self.id).update(heard_at=earlier)

    def seat_two(self):
        first, second = (User.objects.create_guest(f"Guest {next(_numbers)}") for _ in range(2))
        return seating.join(seating.create_session(first, game="dice", server=self.id).id, second)


@pytest.fixture
def owner(db):
    return User.objects.create_user("Owner")


@pytest.fixture
def make_outsider(owner, monkeypatch):
    monkeypatch.setattr(address_check, "PROOF_TIMEOUT_SECONDS", PATIENCE)
    with ExitStack() as running:

        def make(registered=True):
            made = Outsider(owner)
            threading.Thread(target=made.http.serve_forever, args=[0.01], daemon=True).start()
            running.callback(made.http.server_close)
            running.callback(made.http.shutdown)
            if registered:
                assert made.register().status_code == 201
            return made

        yield make


@pytest.fixture
def outsider(make_outsider):
    return make_outsider()


@pytest.fixture
def listed(db):
    """Gives the ids on the public list."""
    return lambda: [server["id"] for server in APIClient().get("/api/v1/servers/").data["results"]]
