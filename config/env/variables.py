"""Reads and checks what the operator set in the environment."""

import math
import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

import idna

YES, NO = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
DEFAULT_PORTS = {"http": 80, "https": 443}


class BadSetting(Exception):
    """Something the operator must put right. The message is one line and holds no password."""


def text(name: str, default: str = "") -> str:
    """A variable's value. An empty one counts as unset."""
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def hosts(name: str) -> list[str]:
    try:
        return [_in_ascii(word) for word in words(name)]
    except ValueError as error:
        raise BadSetting(f"{name} must list host names: {error}.") from None


def token(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[!-~]{16,}", value):
        raise BadSetting(f"{name} must be 16 or more ASCII characters, with no spaces.")
    return value


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in YES + NO:
        raise BadSetting(f"{name} must be on or off, not {text(name)!r}.")
    return value in YES if value else default


def choice(name: str, choices: tuple[str, ...]) -> str:
    """One of these words, in any case; "" when unset."""
    if text(name).lower() not in ("", *choices):
        raise BadSetting(f"{name} must be {' or '.join(choices)}, not {text(name)!r}.")
    return text(name).lower()


def whole_number(name: str, value: str, lowest: int, highest: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,9}", value) and lowest <= int(value) <= highest):
        raise BadSetting(f"{name} must be a number from {lowest} to {highest}, not {value!r}.")
    return int(value)


def port(name: str, value: str) -> int:
    return whole_number(name, value, 1, 65535)


def number(name: str, default: int, lowest: int, highest: int) -> int:
    return whole_number(name, text(name, str(default)), lowest, highest)


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name)]
    except ValueError as error:
        raise BadSetting(f"{name} must list addresses or networks: {error}.") from None


def socket_path(name: str, default: str) -> str:
    value = "/" + text(name, default).removeprefix("/")
    if not re.fullmatch(r"[A-Za-z0-9/._~-]+", value) or value in ("/ws/play/", "/ws/lobby/"):
        raise BadSetting(f"{name} must be an unused path like {default}, not {text(name)!r}.")
    return value


def seconds(name: str, default: float, highest: float) -> float:
    try:
        value = float(text(name, str(default)))
    except ValueError:
        value = math.nan
    if not 0 <= value <= highest:
        raise BadSetting(f"{name} must be from 0 to {highest:g} seconds, not {text(name)!r}.")
    return value


def origin(name: str) -> str:
    """The address in a variable; "" when unset."""
    return as_origin(name, text(name)) if text(name) else ""


def as_origin(name: str, value: str) -> str:
    """A site's address, spelt as a browser spells it in an Origin header."""
    problem = BadSetting(f"{name} must be an address with no path, like https://games.example.org.")
    try:
        url = urlsplit(value)
        host, number = _in_ascii(url.hostname or ""), url.port
    except ValueError:
        raise problem from None
    if url.scheme not in DEFAULT_PORTS or not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise problem
    if url.path.strip("/") or url.query or url.fragment or url.username is not None:
        raise problem
    suffix = "" if number in (None, DEFAULT_PORTS[url.scheme]) else f":{number}"
    return f"{url.scheme}://{bracketed(host)}{suffix}"


def bracketed(host: str) -> str:
    """A host as it is written in a URL."""
    return f"[{host}]" if ":" in host else host


def _in_ascii(host: str) -> str:
    """A host name as browsers send it. Python's own codec would turn straße into strasse."""
    labels = host.split(".")
    return ".".join(
        label if label.isascii() else idna.encode(label, uts46=True).decode() for label in labels
    )
