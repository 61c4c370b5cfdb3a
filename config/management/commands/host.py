import re
import socket
import time
from pathlib import Path
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from config.env import variables
from config.env.data_folder import open_host_folder, stored_secret_key
from config.env.variables import BadSetting
from config.server import address, launch
from config.server.banner import host_banner
from config.server.site import Site
from gameservers import slugs
from gameservers.remote.host import Host
from gameservers.remote.lobby_client import LobbyClient
from gameservers.remote.offered_games import BadOffer, OfferedGames, compose

DEFAULT_PORT = 8091
DEFAULT_CAPACITY = 100
MAX_PLAYERS = 100_000


class Command(BaseCommand):
    help = "Runs a game server for another Parlour's lobby."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--lobby", required=True, metavar="URL", help="The lobby's address.")
        add("--key", help="From the lobby's Host a server page (default: PARLOUR_SERVER_KEY).")
        add("--name", help="The name in the lobby's list (default: this computer's).")
        launch.add_arguments(parser, "127.0.0.1", DEFAULT_PORT)
        add("--url", help="The address that players reach (default: the one listened on).")
        add(
            "--capacity",
            default=str(DEFAULT_CAPACITY if settings.PARLOUR_RATE_LIMITS else MAX_PLAYERS),
            help="The most players at once (default: %(default)s).",
        )
        add(
            "--game",
            action="append",
            default=[],
            metavar="SLUG",
            help="A game to offer; repeat it for more (default: all).",
        )
        add(
            "--set",
            action="append",
            default=[],
            metavar="OPTION=VALUE",
            help="Fix an option, such as rounds=1 or connect_four.rounds=1; repeat it for more.",
        )

    def run_from_argv(self, argv: list[str]) -> None:
        # argparse would take a key that starts with a dash for an option.
        if "--key" in argv[:-1] and not argv[(at := argv.index("--key")) + 1].startswith("--"):
            argv = [*argv[:at], f"--key={argv[at + 1]}", *argv[at + 2 :]]
        super().run_from_argv(argv)

    def handle(self, **options: Any) -> None:
        lobby = variables.as_origin("--lobby", options["lobby"])
        key = _key(options["key"])
        interface = options["host"].strip("[]") or "0.0.0.0"
        port = variables.port("--port", options["port"])
        url = options["url"] or address.url_seen_from(lobby, interface, port)
        details = {
            "name": _name(options["name"]),
            "url": variables.as_origin("--url" if options["url"] else "--host", url),
            "capacity": variables.whole_number("--capacity", options["capacity"], 1, MAX_PLAYERS),
        }
        self.check(tags=["games"])
        # Refuse a bad offer before a folder is made. Its database may then take a game away.
        _offered(options)
        run = launch.load_server(options["server"])
        folder = _use_host_folder(key)
        with launch.port_and_database(interface, port) as listener:
            for line in slugs.notices():
                print(line, flush=True)
            offered = _offered(options)
            host = Host(LobbyClient(lobby, key), details, offered, _say)
            greeting = host_banner(interface, port, url, lobby, offered, folder)
            run(
                Site(
                    application=get_default_application(),
                    listener=listener,
                    start=host.start,
                    announce=lambda: print(greeting, flush=True),
                    stop=host.stop,
                )
            )


def _offered(options: dict[str, Any]) -> OfferedGames:
    try:
        return compose(options["game"], options["set"])
    except BadOffer as error:
        raise BadSetting(str(error)) from None


def _key(given: str | None) -> str:
    key = (given or variables.text("PARLOUR_SERVER_KEY")).strip()
    if not key:
        raise BadSetting(
            "Give --key or set PARLOUR_SERVER_KEY. The lobby's Host a server page makes a key."
        )
    if not re.fullmatch(r"[!-~]+", key):
        raise BadSetting("The key has a space or a character that no key has. Copy it again.")
    return key


def _name(given: str | None) -> str:
    name = (given or socket.gethostname().partition(".")[0][:24] or "Parlour").strip()
    if not (name and name.isprintable()):
        raise BadSetting("--name must be one line of visible text.")
    return name


def _use_host_folder(key: str) -> Path:
    """Point the settings at this key's own folder, before anything has opened the database."""
    folder = open_host_folder(key)
    settings.PARLOUR_SERVER_KEY = key
    settings.SECRET_KEY = stored_secret_key(folder)
    connection.settings_dict["NAME"] = folder / "parlour.sqlite3"
    return folder


def _say(line: str) -> None:
    print(f"{time.strftime('%H:%M:%S')} {line}", flush=True)
