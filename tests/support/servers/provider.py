"""An OpenID Connect provider, run as a process on loopback."""

import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx

from tests.support.clients import eventually, http
from tests.support.servers.processes import dying_with_us, free_port
from tests.support.servers.server import ROOT

NAME = "Club ID"


class IdentityProvider:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"

    def is_up(self):
        with suppress(httpx.TransportError):
            return http.get(f"{self.url}/.well-known/openid-configuration").is_success

    def register(self, callback_url):
        """Make a client there, and return the fields of the admin's form for it."""
        made = http.post(f"{self.url}/oauth2/clients", json={"redirect_uris": [callback_url]})
        client = {field: made.json()[field] for field in ("client_id", "client_secret")}
        return {"is_enabled": True, "name": NAME, "issuer": self.url, **client}

    def add(self, subject, **claims):
        http.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def answer(self, authorization_url, **form):
        """Fill in the provider's page, and return where it sends the browser."""
        return http.post(authorization_url, data=form).headers["Location"]


@contextmanager
def identity_provider():
    port = free_port()
    strict = ["--require-registration", "true", "--require-nonce", "true"]
    process = subprocess.Popen(
        [sys.executable, "-m", "tests.support.servers.run_provider", "--port", str(port), *strict],
        cwd=ROOT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=dying_with_us(),
    )
    try:
        provider = IdentityProvider(port)
        eventually(provider.is_up)
        yield provider
    finally:
        process.kill()
        process.wait()
