"""Binds the listening port, and works out the addresses by which people reach it."""

import errno
import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from config.env.variables import BadSetting, bracketed

EVERY_INTERFACE = ("0.0.0.0", "::")
BACKLOG = 2048
# These adapters belong to containers, virtual machines and tunnels, so they are unlikely to be the
# LAN.
VIRTUAL_ADAPTERS = ("docker", "br-", "bridge", "veth", "vir", "vbox", "vmnet", "lxc", "lxd")
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt")


def listen(host: str, port: int) -> socket.socket:
    """Bind the port. Connections wait in its queue until a server accepts them."""
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=BACKLOG,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError, ValueError) as error:
        raise BadSetting(explain(getattr(error, "errno", None), host, port)) from None
    listener.setblocking(False)
    # Accepted sockets inherit this. Without it a frame can wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def explain(code: int | None, host: str, port: int) -> str:
    if code == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use. Stop what is using it, or choose another with --port."
        )
    if code == errno.EACCES:
        return f"You may not listen on port {port}. Choose one above 1023 with --port."
    return f"Cannot listen on {host!r}. Give --host an address of this machine, or 0.0.0.0 for all."


def local_url(host: str, port: int) -> str:
    """The address to open on this machine."""
    return f"http://{'127.0.0.1' if host in EVERY_INTERFACE else bracketed(host)}:{port}"


def lan_url(host: str, port: int) -> str:
    """The address for friends on the same network, or "" when there is none to give."""
    if host not in EVERY_INTERFACE:
        return ""
    address = likeliest_lan_address(
        [
            (adapter.nice_name, address.ip)
            for adapter in ifaddr.get_adapters()
            for address in adapter.ips
            if isinstance(address.ip, str)
        ]
    )
    return f"http://{address}:{port}" if address else ""


def url_seen_from(peer_url: str, host: str, port: int) -> str:
    """Return this server's URL for a peer.

    With several interfaces, use the one that leads to the peer.
    """
    if host in EVERY_INTERFACE:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            # This only looks up the route: a datagram socket sends nothing on connecting.
            probe.connect((urlsplit(peer_url).hostname, port))
            return local_url(probe.getsockname()[0], port)
    return lan_url(host, port) or local_url(host, port)


def likeliest_lan_address(adapters: list[tuple[str, str]]) -> str | None:
    """Of (adapter name, IPv4 address) pairs, the one most like a home or club network."""

    def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
        name, address = adapter[0].lower(), ipaddress.ip_address(adapter[1])
        return (
            name.startswith(VIRTUAL_ADAPTERS),
            name.startswith(TUNNELS),
            address.is_link_local,
            not address.is_private,
        )

    usable = [pair for pair in adapters if not ipaddress.ip_address(pair[1]).is_loopback]
    return min(usable, key=unlikeliness)[1] if usable else None
