import signal
from collections.abc import Callable
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any
from urllib.parse import urlsplit

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from accounts.first_admin import invitation_path
from config import environment
from config.data_folder import SHORTEST_KEY
from config.environment import BadSetting
from config.launcher import address
from config.launcher.banner import banner
from config.launcher.site import Site
from config.launcher.storage import ready_database
from gameservers.live.runtime import runtime

# Named rather than imported: uvicorn may be missing, and importing daphne installs a reactor.
SERVERS = {"daphne": "config.launcher.on_daphne:run", "uvicorn": "config.launcher.on_uvicorn:run"}


class Command(BaseCommand):
    help = "Migrates the database, then serves the pages, the API and the sockets."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=settings.PARLOUR_HOST,
            help="Address to listen on; 0.0.0.0 lets your network in (default: %(default)s).",
        )
        parser.add_argument(
            "--port",
            default=str(settings.PARLOUR_PORT),
            help="Port to listen on (default: %(default)s).",
        )
        parser.add_argument("--workers", default="1", help="Server processes (only 1 so far).")
        parser.add_argument(
            "--server",
            default="daphne",
            metavar="{daphne,uvicorn}",
            help="uvicorn needs the extra `fast` (default: %(default)s).",
        )

    def handle(self, *, host: str, port: str, workers: str, server: str, **options: Any) -> None:
        if workers != "1":
            raise BadSetting(
                "--workers must be 1: processes cannot yet tell each other of moves and presence."
            )
        _publish_address(host.strip("[]") or "0.0.0.0", environment.port("--port", port))
        run = _load_server(server)
        # Either signal ends start-up cleanly; the server then installs handlers of its own.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        with (
            suppress(KeyboardInterrupt),
            address.listen(settings.PARLOUR_HOST, settings.PARLOUR_PORT) as listener,
            ready_database(),
        ):
            self.check()
            if len(settings.SECRET_KEY) < SHORTEST_KEY:
                self.stderr.write(
                    f"parlour: PARLOUR_SECRET_KEY could be guessed. Use {SHORTEST_KEY} or more "
                    "random characters."
                )
            greeting = banner(
                host=settings.PARLOUR_HOST,
                port=settings.PARLOUR_PORT,
                lan_url=settings.PARLOUR_LAN_URL,
                public_url=settings.PARLOUR_PUBLIC_URL,
                data_dir=settings.PARLOUR_DATA_DIR,
                env_file=settings.PARLOUR_ENV_FILE,
                admin_path=invitation_path(),
            )
            run(
                Site(
                    application=get_default_application(),
                    listener=listener,
                    start=runtime.start,
                    announce=lambda: print(greeting, flush=True),
                    stop=runtime.stop,
                )
            )


def _publish_address(host: str, port: int) -> None:
    """Tell the apps where the site really is, since the command line outranks the settings."""
    settings.PARLOUR_HOST, settings.PARLOUR_PORT = host, port
    settings.PARLOUR_LAN_URL = address.lan_url(host, port)
    settings.ALLOWED_HOSTS.append(environment.bracketed(host))
    if lan_host := urlsplit(settings.PARLOUR_LAN_URL).hostname:
        settings.ALLOWED_HOSTS.append(lan_host)


def _load_server(name: str) -> Callable[[Site], None]:
    if name not in SERVERS:
        raise BadSetting(f"--server must be daphne or uvicorn, not {name!r}.")
    try:
        run: Callable[[Site], None] = resolve_name(SERVERS[name])
    except ModuleNotFoundError as error:
        if error.name != "uvicorn":
            raise
        raise BadSetting("--server uvicorn needs the extra `fast`: pip install '.[fast]'") from None
    return run
