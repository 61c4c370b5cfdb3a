"""What every process that a test starts has in common."""

import ctypes
import signal
import socket
import sys
import threading

PATIENCE = 90
PR_SET_PDEATHSIG = 1


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def dying_with_us(how=signal.SIGKILL):
    """A `preexec_fn` by which a test run that is killed leaves no process behind, on Linux."""
    # The signal comes when the starting thread ends, and only the main one lasts as long as we do.
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(how))
