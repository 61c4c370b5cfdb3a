"""Sets the interpreter up for many sockets and short pauses."""

import sys
from contextlib import suppress

from django.urls import get_resolver

from config.server import garbage_collection

# This is how long another thread can keep the event loop waiting for the interpreter. Python's
# default is 5 ms, and the loop waits again after every system call.
SWITCH_SECONDS = 0.0002


def tune() -> None:
    """Call it last before serving."""
    sys.setswitchinterval(SWITCH_SECONDS)
    _allow_many_sockets()
    # Import the views now, so that the first visitor does not wait and `gc.freeze` covers them.
    get_resolver().check()
    garbage_collection.start()


if sys.platform == "win32":

    def _allow_many_sockets() -> None:
        """Windows has no such limit."""

else:
    import resource

    def _allow_many_sockets() -> None:
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
