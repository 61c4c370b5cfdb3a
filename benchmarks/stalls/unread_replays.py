"""60 clients ask for a 7.5 MB replay and never read it, with rate limits off."""

import socket
import time

from benchmarks.stalls.reporter import Reporter, record_of
from benchmarks.stalls.rig import Rig
from tests.support.clients import http

CLIENTS = 60
WAIT_SECONDS = 10


def run(rig: Rig) -> None:
    server = rig.start_server()
    reporter = Reporter(rig)
    session_id, body = reporter.prepare(record_of(750, view="x" * 10_000))
    reporter.report(body)
    path = f"/api/v1/sessions/{session_id}/replay/"

    with rig.watching():
        for number in range(CLIENTS):
            client = rig.cleanup.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.connect(("127.0.0.1", server.port))
            # Three views of it, so that they cannot all share one reply.
            query = ("", "?seat=0", "?seat=1")[number % 3]
            client.sendall(f"GET {path}{query} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        time.sleep(WAIT_SECONDS)
        replay = http.get(server.url + path).raise_for_status()
    rig.note("What a client that reads then got", len(replay.content) / 10**6, "MB")
