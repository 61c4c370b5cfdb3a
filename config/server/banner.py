"""What start-up tells the person who ran the command."""

from pathlib import Path

from config.server.address import EVERY_INTERFACE, local_url
from gameservers.remote.offered_games import OfferedGames

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def banner(
    *,
    host: str,
    port: int,
    lan_url: str,
    public_url: str,
    data_dir: Path,
    env_file: Path | None,
    admin_path: str | None,
) -> str:
    here = local_url(host, port)
    rows = []
    if public_url:
        rows.append(("Public address", public_url))
    if lan_url:
        rows.append(("Friends on your network", lan_url))
    elif host in EVERY_INTERFACE:
        rows.append(("Friends on your network", "no network was found"))
    elif host in LOOPBACK and not public_url:
        rows.append(("Friends on your network", "start with --host 0.0.0.0 to let them in"))
    if admin_path:
        rows.append(("Create the admin (once)", f"{public_url or here}{admin_path}"))
    rows.append(("Data", str(data_dir)))
    if env_file and env_file.is_file():
        rows.append(("Settings", str(env_file)))
    return _laid_out(f"Parlour is running at {here}", rows)


def host_banner(
    host: str, port: int, url: str, lobby: str, offered: OfferedGames, data_dir: Path
) -> str:
    games = [
        " ".join([slug, *(f"{name}={value}" for name, value in listing.options.items())])
        for slug, listing in offered.items()
    ]
    rows = [("Lobby", lobby), ("Players connect to", url), ("Games", ", ".join(games))]
    if host in LOOPBACK and url == local_url(host, port):
        rows.append(("Other computers", "start with --host 0.0.0.0 to let them in"))
    rows.append(("Data", str(data_dir)))
    return _laid_out(f"A Parlour game server is running at {local_url(host, port)}", rows)


def _laid_out(headline: str, rows: list[tuple[str, str]]) -> str:
    table = [f"  {label + ':':<25} {value}" for label, value in rows]
    return "\n".join([headline, "", *table, "", "Press Ctrl+C to stop."])
