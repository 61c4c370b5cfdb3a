"""Tables that play one session after another, seated through the REST API."""

import asyncio
import itertools
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx

from benchmarks.faults.client import RETRY_SECONDS, Client
from benchmarks.faults.evidence import Evidence

# Short games, so that faults also meet sessions that are beginning and ending.
GAMES: list[dict[str, Any]] = [
    {"game": "connect_four", "options": {"rounds": 1}},
    {"game": "dice", "options": {"target": 500}},
    {"game": "skirmish"},
]
THINK_SECONDS = 0.15
BOT_EVERY = 4


class Load:
    def __init__(self, ports: Sequence[int], tables: int, turn_seconds: int, seed: int) -> None:
        self.sessions: list[Evidence] = []
        self.clients: list[Client] = []
        self._ports, self._turn_seconds, self._seed = ports, turn_seconds, seed
        self._http = httpx.AsyncClient(trust_env=False, timeout=10, headers={"Connection": "close"})
        self._names = (f"Player{number}" for number in itertools.count())
        self._closing = False
        self._tables = [asyncio.create_task(self._keep_table(index)) for index in range(tables)]

    @property
    def players(self) -> list[Client]:
        """Those who are seated and connected."""
        return [client for client in self.clients if client.seat is not None and client.port]

    async def warm_up(self, seconds: float) -> None:
        """Wait until every table has begun."""
        async with asyncio.timeout(seconds):
            while sum(bool(session.frames) for session in self.sessions) < len(self._tables):
                for table in self._tables:
                    if table.done():
                        table.result()
                await asyncio.sleep(0.05)

    async def finish(self, seconds: float) -> None:
        """Play out the sessions under way, and give up on those that do not end in time."""
        self._closing = True
        for client in self.clients:
            client.think_seconds = 0
        await asyncio.wait(self._tables, timeout=seconds)
        for table in self._tables:
            table.cancel()
            with suppress(asyncio.CancelledError):
                await table
        await self._http.aclose()

    async def _keep_table(self, index: int) -> None:
        rng = random.Random(f"{self._seed} table {index}")
        terms = {**GAMES[index % len(GAMES)], "turn_seconds": self._turn_seconds}
        if index % BOT_EVERY == BOT_EVERY - 1:
            terms["bots"] = ["easy"]
        tokens = [
            (await self._post(rng, "guests/"))["token"] for _ in range(1 if "bots" in terms else 2)
        ]
        while not self._closing:
            await self._play_session(rng, terms, tokens)

    async def _play_session(
        self, rng: random.Random, terms: dict[str, Any], tokens: list[str]
    ) -> None:
        session_id = (await self._post(rng, "sessions/", tokens[0], terms))["id"]
        for token in tokens[1:]:
            await self._post(rng, f"sessions/{session_id}/join/", token)
        evidence, clients = Evidence(session_id, terms["game"]), []
        self.sessions.append(evidence)
        viewers: list[tuple[int | None, str | None]] = [*enumerate(tokens), (None, None)]
        for seat, bearer in viewers:
            ticket = (await self._post(rng, f"sessions/{session_id}/connect/", bearer))["ticket"]
            think = 0 if self._closing else THINK_SECONDS
            own = random.Random(rng.random())
            clients.append(Client(evidence, seat, ticket, self._ports, own, think))
        self.clients += clients
        await asyncio.gather(*(client.play() for client in clients))
        self.clients = [client for client in self.clients if client not in clients]

    async def _post(
        self, rng: random.Random, path: str, token: str | None = None, body: Any = None
    ) -> Any:
        """Ask any worker, again and again while the site is down."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            url = f"http://127.0.0.1:{rng.choice(self._ports)}/api/v1/{path}"
            # A name may have gone to a request whose reply was lost.
            sent = {"name": next(self._names)} if path == "guests/" else body
            with suppress(httpx.TransportError):
                reply = await self._http.post(url, headers=headers, json=sent)
                if not reply.is_server_error:
                    return reply.raise_for_status().json()
            await asyncio.sleep(RETRY_SECONDS)
