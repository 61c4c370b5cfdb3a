"""A loopback TCP proxy that can lose traffic without a word, as a bad network does."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class LossyProxy(socketserver.ThreadingTCPServer):
    """While `dropping`, bytes vanish and nothing is closed. A stream with a gap stays dead."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream = ("127.0.0.1", server.port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.dropping = False
        self.closing = False

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing = True
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, dead = self.server, False
        with suppress(OSError), socket.create_connection(proxy.upstream) as upstream:
            peers = {self.request: upstream, upstream: self.request}
            while not proxy.closing:
                for source in select.select(list(peers), [], [], 0.1)[0]:
                    data = source.recv(65536)
                    dead = dead or proxy.dropping
                    if data and not dead:
                        peers[source].sendall(data)
                    elif not data and dead and source is upstream:
                        del peers[upstream]
                    elif not data:
                        return
