"""What start-up tells the person who ran the command."""

from pathlib import Path

from config.launcher.address import EVERY_INTERFACE, local_url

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
    table = [f"  {label + ':':<25} {value}" for label, value in rows]
    return "\n".join([f"Parlour is running at {here}", "", *table, "", "Press Ctrl+C to stop."])
