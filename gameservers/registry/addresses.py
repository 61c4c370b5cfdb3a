"""Which addresses a game server may have. Nothing here touches the network."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal, NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.addresses.client import client_address
from accounts.refusal import Refusal

MAX_URL_LENGTH = 200
DEFAULT_PORTS = {"http": 80, "https": 443}

# A URL goes into a content security policy and a request line, so only this much is allowed.
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_URL = re.compile(
    rf"(?P<scheme>https?)://(?P<host>{_LABEL}(?:\.{_LABEL})*)"
    r"(?::(?P<port>[0-9]{1,5}))?(?P<path>(?:/(?!\.\.?(?:/|$))[a-z0-9._~-]+)*)/*",
    re.ASCII | re.IGNORECASE,
)
_UNNAMEABLE_HOST = re.compile(r"https?://[^/]*[\[_]", re.IGNORECASE)
# Browsers and resolvers read a host that ends like this as IPv4, and do not all read it alike.
_ENDS_IN_NUMBER = re.compile(r"(?:^|\.)(?:[0-9]+|0x[0-9a-f]*)$")

_NAT64 = ip_network("64:ff9b::/96")
_USABLE_IPV6 = [ip_network("2000::/3"), ip_network("fc00::/7")]
_NEVER = [
    ip_network(network)
    for network in (
        *("0.0.0.0/8", "169.254.0.0/16", "192.0.0.0/24", "224.0.0.0/3"),
        # Teredo and 6to4, which carry an IPv4 address inside.
        *("2001::/32", "2002::/16"),
        # Clouds' metadata services that are not link-local.
        *("100.100.100.200/32", "168.63.129.16/32", "fd00:ec2::/32", "fd20:ce::254/128"),
    )
]
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")

IP = IPv4Address | IPv6Address


class Address(NamedTuple):
    scheme: str
    host: str
    port: int
    path: str

    @property
    def authority(self) -> str:
        return self.host if self.port == DEFAULT_PORTS[self.scheme] else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        """The canonical form, which is what is stored. It has no slash at the end."""
        return f"{self.scheme}://{self.authority}{self.path}"


def refusal(code: str, message: str) -> Refusal:
    return Refusal(code, message, 400, {"url": [message]})


def parse(url: str) -> Address:
    problem = Refusal.invalid(
        "url",
        _(
            "Give an address like https://games.example.org or http://192.168.1.20:8091, "
            "with no password, query or fragment."
        ),
    )
    parts = _URL.fullmatch(url) if len(url) <= MAX_URL_LENGTH else None
    if parts is None:
        if _UNNAMEABLE_HOST.match(url):
            message = _(
                "A page's security policy cannot name an IPv6 address or a host with “_”, so "
                "browsers could not connect. Use another host name, or an IPv4 address."
            )
            raise Refusal.invalid("url", message)
        raise problem
    scheme, host = parts["scheme"].lower(), parts["host"].lower()
    port = int(parts["port"] or DEFAULT_PORTS[scheme])
    try:
        if _ENDS_IN_NUMBER.search(host):
            IPv4Address(host)
    except ValueError:
        raise problem from None
    address = Address(scheme, host, port, parts["path"])
    if not 0 < port < 65536 or len(address.url) > MAX_URL_LENGTH:
        raise problem
    return address


def require_usable_scheme(address: Address) -> None:
    if address.scheme == "http" and _lobby_is_https():
        message = _(
            "This lobby uses HTTPS, so browsers will not connect from it to a plain-HTTP server. "
            "Put the server behind HTTPS and register its https:// address."
        )
        raise refusal("https_required", message)


def caller_of(request: HttpRequest) -> str:
    """Return the caller's IP address.

    Behind a proxy, return "", so that nobody can claim the proxy's.
    """
    proxied = _lobby_is_https() or any(name in request.headers for name in _PROXY_HEADERS)
    return "" if proxied else client_address(request)


def require_allowed(resolved: str, caller: str) -> None:
    """Refuse an IP address to which this caller may not make the lobby connect."""
    address = _unmapped(resolved)
    match _kind(address):
        case "never":
            message = _("A link-local, multicast or reserved address cannot be registered.")
        case "loopback" if not _lobby_is_local():
            message = _(
                "This is a loopback address, which other players could not reach. "
                "Register the address by which they reach your machine."
            )
        case "private" if not (
            settings.PARLOUR_SERVER_PRIVATE_ADDRESSES or (caller and _unmapped(caller) == address)
        ):
            message = _(
                "This is a private address, and not the one that you are calling from. "
                "Register a public one, or ask the lobby's operator to allow private addresses."
            )
        case _:
            return
    raise refusal("address_not_allowed", message)


def _kind(address: IP) -> Literal["public", "private", "loopback", "never"]:
    if address.is_loopback:
        return "loopback"
    if address in _NAT64:
        return "public" if _kind(IPv4Address(address.packed[-4:])) == "public" else "never"
    if address.version == 6 and not any(address in network for network in _USABLE_IPV6):
        return "never"
    if any(address in network for network in _NEVER):
        return "never"
    return "public" if address.is_global else "private"


def _unmapped(text: str) -> IP:
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _lobby_is_https() -> bool:
    return bool(settings.PARLOUR_PUBLIC_URL.startswith("https:"))


def _lobby_is_local() -> bool:
    if settings.PARLOUR_PUBLIC_URL:
        return False
    try:
        return _unmapped(settings.PARLOUR_HOST).is_loopback
    except ValueError:
        return bool(settings.PARLOUR_HOST.lower() == "localhost")
