"""A server on loopback that answers as a webhook, and as enough of each chat service."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

SECRET = "Zq7hushHUSH42"
MATRIX_ANSWER = {"access_token": "given", "user_id": "@site:club.test", "room_id": "!r:club.test"}


class Request(NamedTuple):
    path: str
    body: dict


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, hangs = service.status, service.hangs
        service.requests.append(Request(self.path, json.loads(body or "{}")))
        if hangs:
            service.released.wait()
        answer = json.dumps(MATRIX_ANSWER if "/_matrix/" in self.path else {})
        if status != 200:
            answer = json.dumps({"description": f"Nothing is at {self.path}"})
        elif self.path.startswith("/slack/"):
            answer = "ok"
        self.send_response(status)
        self.send_header("Content-Length", str(len(answer)))
        self.send_header("Location", "/elsewhere")
        if service.garbles_headers:
            self.send_header("Not a header\r\nNor", "this")
        self.end_headers()
        self.wfile.write(answer.encode())

    do_GET = do_PUT = do_POST

    def log_message(self, *args):
        pass


class ChatService(ThreadingHTTPServer):
    """Set `status` to refuse messages, or `hangs` to answer none until `released` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.webhook = f"http://{self.host}/hooks/{SECRET}"
        self.status, self.hangs, self.garbles_headers = 200, False, False
        self.requests = []
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def messages(self):
        """The texts that were posted to the plain webhook, whether or not it took them."""
        return [request.body["message"] for request in self.requests]

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()
