"""Turns `DATABASE_URL` and `REDIS_URL` into Django's settings."""

import os
import re
import warnings
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from urllib.parse import unquote, urlsplit

import environ

from config.env.variables import BadSetting, text

# This limit is for each worker. A thread holds one connection at most, and the pool opens them as
# needed.
MAX_CONNECTIONS = 24

ESCAPING = "In a password or a path, write / as %2F, ? as %3F, # as %23 and % as %25."


def redis_url(name: str) -> str:
    if not (value := text(name)):
        return ""
    # By name, since most sites have no Redis and need not import its client.
    parse_url = resolve_name("redis.connection:parse_url")
    problem = BadSetting(f"{name} must look like redis://:password@host:6379/0. {ESCAPING}")
    try:
        parse_url(value)
    except ValueError:
        raise problem from None
    url = urlsplit(value)
    # An @ after the host is the end of a password that a bare /, ? or # has cut in two.
    after_host = url.query.partition("=")[0] + ("" if url.scheme == "unix" else url.path)
    if "@" in after_host or url.fragment:
        raise problem
    return value


def database(name: str, default_file: Path) -> dict[str, Any]:
    """Django's settings for the database at a URL, or for a SQLite file when there is none."""
    if not (url := text(name)):
        return sqlite(default_file)
    try:
        if url.lower().startswith("sqlite:"):
            return sqlite(_sqlite_file(url))
        settings = _postgresql(url)
    except (ValueError, KeyError, RuntimeError):
        raise BadSetting(
            f"{name} must look like postgres://user:password@host/name or "
            f"sqlite:////path/to/file. {ESCAPING}"
        ) from None
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting(f"{name} names PostgreSQL, which needs: pip install '.[postgres]'")
    return settings


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, because a move that was acknowledged must survive a power cut. On macOS that
            # also takes fullfsync, since a plain fsync leaves the data in the drive's cache.
            # The cache, in KiB, holds all the pages that the largest group commit changes.
            # A statement with many rows keeps a journal of its own, which needs no file.
            # Moves change the same pages again and again, so rarer checkpoints copy fewer.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
                " PRAGMA cache_size=-8192; PRAGMA temp_store=MEMORY; PRAGMA wal_autocheckpoint=4000"
            ),
            # A transaction that reads and then writes would fail at once, rather than wait, if
            # another had written in between. This one takes the write lock before it reads.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def _sqlite_file(value: str) -> Path:
    url = urlsplit(value)
    path = unquote(url.path[1:])
    # In each of these, a part of what was meant as the path would be dropped.
    is_cut = url.fragment or (url.query and "=" not in url.query)
    if is_cut or url.netloc not in ("", "localhost") or not url.path.startswith("/"):
        raise ValueError
    if path in ("", ":memory:"):
        raise ValueError
    return Path(path).expanduser().resolve()


def _postgresql(value: str) -> dict[str, Any]:
    # A bare / in the password would leave the rest of it in the database's name.
    if re.match(r"[^/]*//[^/]*/[^?]*@[^?]*/", value):
        raise ValueError
    # django-environ would read a + in the database's name as a space.
    if path := re.match(r"([^/]*//[^/?#]*)(/[^?]*)(.*)", value):
        value = path[1] + path[2].replace("+", "%2B") + path[3]
    with warnings.catch_warnings(action="ignore"):
        parsed: dict[str, Any] = environ.Env.db_url_config(value)
    if parsed["ENGINE"] != "django.db.backends.postgresql" or not parsed["NAME"]:
        raise ValueError
    options = {
        "connect_timeout": 5,
        **_client_certificate(),
        **parsed.get("OPTIONS", {}),
        "pool": {
            "min_size": 2,
            "max_size": MAX_CONNECTIONS,
            "timeout": 10,
            # Try again every second. Left alone, the pool waits twice as long after each failure.
            "reconnect_timeout": 1,
            "reconnect_failed": lambda pool: pool.check(),
        },
    }
    # No health checks: each is a round trip, and the pool sleeps after every one that fails. The
    # scheduler finds a dead connection within a tick, and then has them all checked.
    return {
        **parsed,
        # A socket's folder is written with %2F, which django-environ leaves as it is.
        "HOST": unquote(parsed["HOST"]),
        "OPTIONS": options,
        "CONN_MAX_AGE": 0,
        # A server-side cursor outlives its transaction, after which PgBouncer may switch to another
        # connection.
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }


def _client_certificate() -> dict[str, str]:
    """libpq gives up on TLS if it may not look for a certificate in the user's home folder."""
    try:
        Path("~/.postgresql/postgresql.crt").expanduser().stat()
    except (FileNotFoundError, NotADirectoryError, RuntimeError):
        pass
    except OSError:
        # It goes on without a certificate when the file that it is given does not exist.
        return {"sslcert": text("PGSSLCERT", f"{os.devnull}/none")}
    return {}
