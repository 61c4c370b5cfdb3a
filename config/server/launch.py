"""The steps from a command line to a running server, for a lobby and a host alike."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pkgutil import resolve_name

from django.core.management.base import CommandParser

from config.env.variables import BadSetting
from config.server import address
from config.server.database import ready_database
from config.server.site import Site
from config.server.tuning import tune

# These are imported only when chosen. uvicorn may be missing, and importing daphne installs a
# reactor.
SERVERS = {"daphne": "config.server.on_daphne:run", "uvicorn": "config.server.on_uvicorn:run"}


def add_arguments(parser: CommandParser, host: str, port: int) -> None:
    parser.add_argument(
        "--host",
        default=host,
        help="Address to listen on; 0.0.0.0 lets your network in (default: %(default)s).",
    )
    parser.add_argument(
        "--port", default=str(port), help="Port to listen on (default: %(default)s)."
    )
    parser.add_argument(
        "--server",
        default="daphne",
        metavar="{daphne,uvicorn}",
        help="uvicorn needs the extra `fast` (default: %(default)s).",
    )


def load_server(name: str) -> Callable[[Site], None]:
    """Return a function that runs the server.

    It imports the server only then, because daphne creates an event loop on import, and forked
    workers must not share one.
    """
    if name not in SERVERS:
        raise BadSetting(f"--server must be daphne or uvicorn, not {name!r}.")
    if name == "uvicorn" and find_spec("uvicorn") is None:
        raise BadSetting("--server uvicorn needs the extra `fast`: pip install '.[fast]'")

    def tuned(site: Site) -> None:
        run: Callable[[Site], None] = resolve_name(SERVERS[name])
        tune()
        run(site)

    return tuned


@contextmanager
def port_and_database(host: str, port: int) -> Iterator[socket.socket]:
    """Bind the port and prepare the database for the block.

    Ctrl-C and SIGTERM end the block quietly.
    """
    # Either signal ends start-up cleanly; the server then installs handlers of its own.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        with address.listen(host, port) as listener, ready_database(), suppress(KeyboardInterrupt):
            yield listener
    except KeyboardInterrupt:
        raise SystemExit from None
