import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from accounts.signup.first_admin import invitation_path
from config.env import variables
from config.env.data_folder import MIN_KEY_LENGTH
from config.env.variables import BadSetting
from config.server import address, launch
from config.server.banner import banner
from config.server.site import Site
from config.server.supervisor import Supervisor
from gameservers import slugs
from gameservers.live.runtime import runtime
from gameservers.workers import compatibility
from gameservers.workers.heartbeat import HEARTBEAT_TIMEOUT_SECONDS

MAX_WORKERS = 256


class Command(BaseCommand):
    help = "Migrates the database, then serves the pages, the API and the sockets."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        launch.add_arguments(parser, settings.PARLOUR_HOST, settings.PARLOUR_PORT)
        parser.add_argument(
            "--workers",
            default="1",
            help="Server processes; several need DATABASE_URL and REDIS_URL (default: 1).",
        )

    def handle(self, *, host: str, port: str, workers: str, server: str, **options: Any) -> None:
        count = _worker_count(workers)
        _publish_address(host.strip("[]") or "0.0.0.0", variables.port("--port", port))
        run = launch.load_server(server)
        with launch.port_and_database(settings.PARLOUR_HOST, settings.PARLOUR_PORT) as listener:
            self.check()
            for line in slugs.notices():
                print(line, flush=True)
            if connection.vendor != "sqlite" and (
                conflict := compatibility.conflict_at_start_up(HEARTBEAT_TIMEOUT_SECONDS)
            ):
                raise BadSetting(conflict)
            if len(settings.SECRET_KEY) < MIN_KEY_LENGTH:
                self.stderr.write(
                    f"parlour: PARLOUR_SECRET_KEY could be guessed. Use {MIN_KEY_LENGTH} or more "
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
            application = get_default_application()
            notice = settings.PARLOUR_DRAIN_SECONDS
            connection.close()

            def announce() -> None:
                print(greeting, flush=True)

            def work(ready: Callable[[], None]) -> None:
                run(Site(application, listener, runtime.start, ready, runtime.stop, notice))

            if count == 1:
                work(announce)
            else:
                # Neither the pool's threads nor its connections would survive a fork.
                connection.close_pool()  # type: ignore[attr-defined]
                Supervisor(work, count, notice).run(announce, listener.close)


def _worker_count(workers: str) -> int:
    if workers not in map(str, range(1, MAX_WORKERS + 1)):
        raise BadSetting(f"--workers must be a number from 1 to {MAX_WORKERS}, not {workers!r}.")
    if workers == "1":
        return 1
    needs = {
        "PostgreSQL (DATABASE_URL) to share the games": connection.vendor == "postgresql",
        "Redis (REDIS_URL) to tell each other of moves": bool(settings.REDIS_URL),
        "a system that can fork, such as Linux": hasattr(os, "fork"),
    }
    if missing := [need for need, met in needs.items() if not met]:
        raise BadSetting(f"--workers {workers}: several workers need {' and '.join(missing)}.")
    return int(workers)


def _publish_address(host: str, port: int) -> None:
    """Put the real address into the settings, since the command line overrides them."""
    settings.PARLOUR_HOST, settings.PARLOUR_PORT = host, port
    settings.PARLOUR_LAN_URL = address.lan_url(host, port)
    settings.ALLOWED_HOSTS.append(variables.bracketed(host))
    if lan_host := urlsplit(settings.PARLOUR_LAN_URL).hostname:
        settings.ALLOWED_HOSTS.append(lan_host)
