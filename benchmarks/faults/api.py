"""The REST API, asked again and again while the site is down."""

import asyncio
import itertools
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx

from benchmarks.faults.client import RETRY_SECONDS


class Api:
    def __init__(self, ports: Sequence[int], seed: int) -> None:
        self._ports, self._rng = ports, random.Random(f"{seed} workers")
        self._http = httpx.AsyncClient(trust_env=False, timeout=10, headers={"Connection": "close"})
        self._names = (f"Player{number}" for number in itertools.count())

    async def sign_up(self, password: str = "") -> Any:
        """Return a new guest's or, given a password, a new member's `token` and `user`."""
        path, fields = ("accounts/", {"password": password}) if password else ("guests/", {})
        # A name may have gone to a request whose reply was lost, so each attempt has its own.
        while True:
            body = {"name": next(self._names), **fields}
            if reply := await self._try("POST", path, None, body):
                return reply.raise_for_status().json()

    async def get(self, path: str) -> Any:
        return (await self.request("GET", path)).raise_for_status().json()

    async def post(self, path: str, token: str | None = None, body: Any = None) -> Any:
        return (await self.request("POST", path, token, body)).raise_for_status().json()

    async def request(
        self, method: str, path: str, token: str | None = None, body: Any = None
    ) -> httpx.Response:
        while not (reply := await self._try(method, path, token, body)):
            pass
        return reply

    async def close(self) -> None:
        await self._http.aclose()

    async def _try(
        self, method: str, path: str, token: str | None, body: Any
    ) -> httpx.Response | None:
        """Ask any worker. If it gives no answer, wait a little and return None."""
        url = f"http://127.0.0.1:{self._rng.choice(self._ports)}/api/v1/{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with suppress(httpx.TransportError):
            reply = await self._http.request(method, url, headers=headers, json=body)
            if not reply.is_server_error:
                return reply
        await asyncio.sleep(RETRY_SECONDS)
        return None
