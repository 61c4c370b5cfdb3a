from typing import Any
from urllib.parse import urlsplit

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from accounts.first_admin import invitation_path
from config import environment
from config.data_folder import SHORTEST_KEY
from config.environment import BadSetting
from config.launcher import address, launch
from config.launcher.banner import banner
from config.launcher.site import Site
from gameservers.live.runtime import runtime


class Command(BaseCommand):
    help = "Migrates the database, then serves the pages, the API and the sockets."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        launch.add_arguments(parser, settings.PARLOUR_HOST, settings.PARLOUR_PORT)
        parser.add_argument("--workers", default="1", help="Server processes (only 1 so far).")

    def handle(self, *, host: str, port: str, workers: str, server: str, **options: Any) -> None:
        if workers != "1":
            raise BadSetting(
                "--workers must be 1: processes cannot yet tell each other of moves and presence."
            )
        _publish_address(host.strip("[]") or "0.0.0.0", environment.port("--port", port))
        run = launch.load_server(server)
        with launch.port_and_database(settings.PARLOUR_HOST, settings.PARLOUR_PORT) as listener:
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
