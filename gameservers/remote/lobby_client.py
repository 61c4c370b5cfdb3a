"""A host's requests to its lobby."""

import asyncio
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
import msgspec
from msgspec import Struct

from gameservers.models import HEARTBEAT_SECONDS

Reply = TypeVar("Reply")

# Longer than the lobby's address check, and shorter than the gap between heartbeats.
REQUEST_TIMEOUT_SECONDS = 8
SHORT_TIMEOUT_SECONDS = 3
UPLOAD_TIMEOUT_SECONDS = 60
MAX_MESSAGE_LENGTH = 400


class Registered(Struct):
    id: str | int
    heartbeat_seconds: float = HEARTBEAT_SECONDS


class Orders(Struct):
    """The reply to a heartbeat."""

    banned: list[str | int] = []
    muted: list[str | int] = []
    revoked: list[str] = []
    end: list[str | int] = []
    listed: bool = True
    message: str | None = None
    """Why the server is not listed."""


class LobbyError(Exception):
    """A request that did not succeed. `status` is None when nothing answered."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def is_refusal(self) -> bool:
        """Whether the lobby understood and said no, rather than being away or busy."""
        return self.status in range(400, 500) and self.status not in (408, 429)


class LobbyClient:
    def __init__(self, url: str, key: str) -> None:
        self.url = url
        self._key = key
        self._http = httpx.AsyncClient(
            base_url=url,
            timeout=None,
            verify=httpx.create_ssl_context(),
            # Through a proxy, the lobby would not see that the address is the caller's own.
            trust_env=False,
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    async def register(self, details: dict[str, Any]) -> Registered:
        return _read(await self._call("POST", "", details), Registered)

    async def heartbeat(self, server_id: str, players: int, sessions: list[str]) -> Orders:
        body = {"players": players, "sessions": sessions}
        return _read(await self._call("POST", f"{quote(server_id)}/heartbeat/", body), Orders)

    async def report(self, server_id: str, result: dict[str, Any]) -> None:
        await self._call("POST", f"{quote(server_id)}/results/", result, UPLOAD_TIMEOUT_SECONDS)

    async def deregister(self, server_id: str) -> None:
        await self._call("DELETE", f"{quote(server_id)}/", None, SHORT_TIMEOUT_SECONDS)

    async def jwks(self) -> dict[str, Any]:
        request = self._http.build_request("GET", "/.well-known/jwks.json")
        return _read(await self._send(request, SHORT_TIMEOUT_SECONDS), dict[str, Any])

    async def close(self) -> None:
        await self._http.aclose()

    async def _call(
        self, method: str, path: str, body: Any, seconds: float = REQUEST_TIMEOUT_SECONDS
    ) -> httpx.Response:
        request = self._http.build_request(
            method,
            f"/api/v1/servers/{path}",
            content=None if body is None else msgspec.json.encode(body),
            headers={"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"},
        )
        return await self._send(request, seconds)

    async def _send(self, request: httpx.Request, seconds: float) -> httpx.Response:
        try:
            async with asyncio.timeout(seconds):
                response = await self._http.send(request)
        except TimeoutError:
            raise LobbyError("It did not answer in time.") from None
        except httpx.HTTPError as error:
            raise LobbyError(self.printable(str(error) or "The connection broke.")) from None
        if not response.is_success:
            raise LobbyError(self.printable(_complaint(response)), response.status_code)
        return response

    def printable(self, text: str) -> str:
        """Make text from the lobby safe to print in a terminal or a log."""
        text = text.replace(self._key, "[key]")[:MAX_MESSAGE_LENGTH]
        return "".join(letter if letter.isprintable() else " " for letter in text)


def _read(response: httpx.Response, shape: type[Reply]) -> Reply:
    try:
        return msgspec.json.decode(response.content, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise LobbyError("Its reply is not a Parlour lobby's.", response.status_code) from None


def _complaint(response: httpx.Response) -> str:
    if response.has_redirect_location:
        return f"It redirects to {response.headers['Location']}; give --lobby its final address."
    try:
        body = response.json()
        message = str(body["message"])
        details = [f"{name}: {problems}" for name, problems in body.get("fields", {}).items()]
    except (ValueError, LookupError, TypeError, AttributeError):
        return f"It answered {response.status_code} {response.reason_phrase}."
    return " ".join([message, *(detail for detail in details if message[:20] not in detail)])
