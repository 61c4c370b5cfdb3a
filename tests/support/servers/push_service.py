"""A push service on loopback, which checks each push's signature and decrypts it."""

import json
import queue
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from tests.support.servers.processes import PATIENCE


class Device:
    """One subscription. Set `status` to refuse its pushes, or `hangs` never to answer them."""

    def __init__(self, endpoint):
        self.endpoint = endpoint
        self.private_key = ec.generate_private_key(ec.SECP256R1())
        self.secret = secrets.token_bytes(16)
        self.status, self.hangs = 201, False
        self.attempts = 0
        self.accepted = []
        self._unread = queue.Queue()

    def as_json(self):
        point = self.private_key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(self.secret)}
        return {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}

    def accept(self, body, **seen):
        text = http_ece.decrypt(body, private_key=self.private_key, auth_secret=self.secret)
        self.accepted.append(push := json.loads(text) | seen)
        self._unread.put(push)

    def expect(self, kind):
        """The next push of this kind."""
        while (push := self._unread.get(timeout=PATIENCE))["kind"] != kind:
            pass
        return push

    @property
    def kinds(self):
        return [push["kind"] for push in self.accepted]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        body = self.rfile.read(int(self.headers["Content-Length"]))
        hangs, status = device.hangs, device.status
        device.attempts += 1
        if hangs:
            self.server.closing.wait()
            return
        if status == 201:
            assert self.headers["Content-Encoding"] == "aes128gcm" and int(self.headers["TTL"]) > 0
            device.accept(body, arrived_at=time.monotonic(), **self._sender())
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _sender(self):
        scheme, _, fields = self.headers["Authorization"].partition(" ")
        vapid = dict(field.strip().split("=", 1) for field in fields.split(","))
        point = urlsafe_base64_decode(vapid["k"])
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(vapid["t"], key, ["ES256"], audience=self.server.url)
        assert scheme == "vapid" and claims["exp"] < time.time() + 86400
        return {"vapid_key": vapid["k"], "contact": claims["sub"]}

    def log_message(self, *args):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.devices = {}
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def device(self, path=None):
        path = path or f"/push/{secrets.token_urlsafe()}"
        self.devices[path] = Device(self.url + path)
        return self.devices[path]

    def subscribe(self, user, path=None):
        """A new device, registered through the API."""
        device = self.device(path)
        assert user.post("push/subscriptions/", **device.as_json()).status_code == 201
        return device

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()
