"""A proxy on loopback that behaves like slow 4G, and counts all that passes through it.

The browser's own throttling and counting leave out what a service worker fetches.
"""

import asyncio
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

ROUND_TRIP_SECONDS = 0.15
DOWN_BYTES_PER_SECOND = 1_600_000 / 8
UP_BYTES_PER_SECOND = 750_000 / 8
PACKET_BYTES = 1460

REQUEST_LINE = re.compile(rb"[A-Z]+ \S+(?= HTTP/1\.1\r\n)")


class Direction:
    """One way of the link. All connections share its bandwidth."""

    def __init__(self, bytes_per_second: float) -> None:
        self._bytes_per_second = bytes_per_second
        self._free_at = 0.0

    async def carry(
        self,
        source: asyncio.StreamReader,
        target: asyncio.StreamWriter,
        count: Callable[[bytes], None],
    ) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await source.read(PACKET_BYTES):
                count(packet)
                start = max(self._free_at, time.monotonic())
                self._free_at = sent_at = start + len(packet) / self._bytes_per_second
                loop.call_at(sent_at + ROUND_TRIP_SECONDS / 2, _deliver, target, packet)
                # The wait ends a little early, so that the timer's lateness costs no bandwidth.
                await asyncio.sleep(sent_at - time.monotonic() - 0.005)
        await asyncio.sleep(ROUND_TRIP_SECONDS)
        target.close()


def _deliver(target: asyncio.StreamWriter, packet: bytes) -> None:
    if not target.is_closing():
        target.write(packet)


class SlowLink:
    def __init__(self, server_port: int) -> None:
        self.url = ""
        self.requests: list[str] = []
        """The method and path of each. Opening a socket is a request too."""
        self.bytes_received = 0
        """By the browser, with headers and socket messages."""
        self._server_port = server_port
        self._up, self._down = Direction(UP_BYTES_PER_SECOND), Direction(DOWN_BYTES_PER_SECOND)

    def reset_counts(self) -> None:
        self.requests, self.bytes_received = [], 0

    async def connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
        # Connections that are still open when the link closes are cancelled.
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._up.carry(reader, to_server, self._count_request),
                self._down.carry(from_server, writer, self._count_bytes),
            )

    def _count_request(self, packet: bytes) -> None:
        if line := REQUEST_LINE.match(packet):
            self.requests.append(line[0].decode())

    def _count_bytes(self, packet: bytes) -> None:
        self.bytes_received += len(packet)


@contextmanager
def slow_link_to(server_port: int) -> Iterator[SlowLink]:
    link, is_listening, is_done = SlowLink(server_port), threading.Event(), threading.Event()

    async def serve() -> None:
        listener = await asyncio.start_server(link.connected, "127.0.0.1", 0)
        link.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        is_listening.set()
        await asyncio.to_thread(is_done.wait)
        listener.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()))
    thread.start()
    is_listening.wait()
    try:
        yield link
    finally:
        is_done.set()
        thread.join()
