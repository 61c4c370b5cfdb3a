"""A lobby that knows only the published contract, and shares no code with Parlour's own."""

import hmac
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from jwt.algorithms import OKPAlgorithm

from tests.support.clients import Socket, http

SERVER_ID = 7


class PlainLobby(ThreadingHTTPServer):
    """While `down`, it hangs up on every request. `refuse(action, body)` may return an error."""

    key = "-a-key-for-the-plain-lobby"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.down = False
        self.refuse = lambda action, body: None
        self.orders = {"banned": [], "end": []}
        self.taken = {"register": [], "heartbeat": [], "results": [], "delete": [], "jwks": []}
        self.rotate()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def rotate(self):
        self.key_id, self.signer = secrets.token_urlsafe(), Ed25519PrivateKey.generate()
        jwk = OKPAlgorithm.to_jwk(self.signer.public_key(), as_dict=True)
        self.jwks = {"keys": [jwk | {"kid": self.key_id}]}

    def session(self, game="connect_four", bots=(), **options):
        users = [f"user-{secrets.token_hex(4)}" for _ in range(2 - len(bots))]
        seats = [{"user": user, "name": user, "bot": None} for user in users]
        seats += [{"user": None, "name": "Bot", "bot": level} for level in bots]
        terms = {"game": game, "options": options, "turn_seconds": 60, "seats": seats}
        return {"id": secrets.token_hex(16), **terms}

    def ticket(self, session, seat, headers=None, **changes):
        user = "watcher" if seat is None else session["seats"][seat]["user"]
        claims = {"iss": self.url, "aud": str(SERVER_ID), "sub": user, "name": user, "seat": seat}
        claims |= {"exp": int(time.time()) + 60, "loadout": None, "session": session, **changes}
        headers = {"kid": self.key_id} if headers is None else headers
        return jwt.encode(claims, self.signer, "EdDSA", headers)

    @property
    def socket_url(self):
        return self.taken["register"][-1]["url"].replace("http", "ws", 1) + "/ws/play/"

    def connect(self, session, seat, **changes):
        socket = Socket(self.socket_url, origin=self.url)
        return socket.hello(ticket=self.ticket(session, seat, **changes))

    def begin(self, session):
        humans = [seat for seat, player in enumerate(session["seats"]) if not player["bot"]]
        sockets = [self.connect(session, seat) for seat in humans]
        for socket in sockets:
            socket.send("ready", seed="ab")
        for socket in sockets:
            socket.reach(0)
        return sockets

    def results_of(self, session):
        return [result for result in self.taken["results"] if result["session"] == session["id"]]

    def answer(self, action, body, authorization):
        if action != "jwks" and authorization != f"Bearer {self.key}":
            return 401, {"code": "bad_key", "message": f"Nobody has {authorization}."}
        if status := self.refuse(action, body):
            return status, {"code": "refused", "message": f"No {action} today."}
        if action == "register":
            proof = http.get(f"{body['url']}/.well-known/parlour-server?nonce=n1").json()["proof"]
            assert proof == hmac.new(self.key.encode(), b"n1", "sha256").hexdigest()
        self.taken[action].append(body)
        return {
            "register": (201, {"id": SERVER_ID, "heartbeat_seconds": 0.3}),
            "heartbeat": (200, self.orders),
            "results": (200, {}),
            "delete": (204, None),
            "jwks": (200, self.jwks),
        }[action]


class _Handler(BaseHTTPRequestHandler):
    ACTIONS = {
        "GET /.well-known/jwks.json": "jwks",
        "POST /api/v1/servers/": "register",
        f"POST /api/v1/servers/{SERVER_ID}/heartbeat/": "heartbeat",
        f"POST /api/v1/servers/{SERVER_ID}/results/": "results",
        f"DELETE /api/v1/servers/{SERVER_ID}/": "delete",
    }

    def respond(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        if self.server.down:
            return
        action = self.ACTIONS[f"{self.command} {self.path}"]
        status, reply = self.server.answer(action, body, self.headers["Authorization"])
        self.send_response(status)
        self.end_headers()
        if reply is not None:
            self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_DELETE = respond

    def log_message(self, *args):
        pass
