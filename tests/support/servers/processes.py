"""What every process that a test starts has in common."""

import atexit
import ctypes
import errno
import secrets
import signal
import socket
import sys
import threading
from contextlib import ExitStack

PATIENCE = 90
PR_SET_PDEATHSIG = 1
PORTS = range(20_000, 32_000)

_claims = ExitStack()
atexit.register(_claims.close)


def free_port():
    """A TCP port that stays ours while nothing listens on it, as when a server restarts.

    The system gives out only higher ones unasked, and the UDP port of the same number is held as
    a claim against the other test processes.
    """
    while True:
        address = ("127.0.0.1", secrets.choice(PORTS))
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(address)
            socket.create_server(address).close()
        except OSError as error:
            claim.close()
            if error.errno != errno.EADDRINUSE:
                raise
        else:
            _claims.enter_context(claim)
            return address[1]


def dying_with_us(how=signal.SIGKILL):
    """A `preexec_fn` by which a test run that is killed leaves no process behind, on Linux."""
    # The signal comes when the starting thread ends, and only the main one lasts as long as we do.
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(how))
