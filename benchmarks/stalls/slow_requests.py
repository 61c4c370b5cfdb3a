"""1,200 HTTP connections that are silent, stop halfway, or send a byte every few seconds."""

import selectors
import socket
import time
from contextlib import suppress

from benchmarks.stalls.rig import Rig

CONNECTIONS = 1200
TRICKLE = b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Slow: "
STARTS = (
    b"",
    b"GET / HT",
    b"POST /api/v1/guests/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\n{",
    TRICKLE,
)
MAX_OPEN_SECONDS = 35
GIVE_UP_SECONDS = 60


def run(rig: Rig) -> None:
    server = rig.start_server()
    still_open = rig.cleanup.enter_context(selectors.DefaultSelector())
    with rig.watching():
        for number in range(CONNECTIONS):
            connection = socket.create_connection(("127.0.0.1", server.port))
            rig.cleanup.enter_context(connection)
            connection.sendall(start := STARTS[number % len(STARTS)])
            still_open.register(connection, selectors.EVENT_READ, (start, connection))
        began = time.monotonic()
        while still_open.get_map() and time.monotonic() - began < GIVE_UP_SECONDS:
            time.sleep(2)
            for key, _ in still_open.select(0):
                still_open.unregister(key.fileobj)
            for start, connection in [key.data for key in still_open.get_map().values()]:
                with suppress(ConnectionError):
                    connection.sendall(b"a" if start == TRICKLE else b"")
        rig.note("Until the last was closed", time.monotonic() - began, "s", MAX_OPEN_SECONDS)
