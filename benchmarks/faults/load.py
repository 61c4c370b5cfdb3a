"""Tables that play one session after another, live and slow, and one tournament after another."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from benchmarks.faults.api import Api
from benchmarks.faults.client import RETRY_SECONDS, Client
from benchmarks.faults.evidence import Evidence
from tests.support.servers.push_service import Device, PushService

# Short games, so that faults also meet sessions that are beginning and ending.
GAMES: list[dict[str, Any]] = [
    {"game": "connect_four", "options": {"rounds": 1}},
    {"game": "dice", "options": {"target": 500}},
    {"game": "skirmish"},
]
THINK_SECONDS = 0.15
# Of every four tables, the second is slow and the last is against a bot.
SLOW_TABLE, BOT_TABLE, KINDS_OF_TABLE = 1, 3, 4
SLOW_TURN_SECONDS = 86400
SWISS = {"name": "Swiss", "format": "swiss", "rounds": 2, "break_seconds": 0, **GAMES[0]}
SWISS_PLAYERS = 4


class Load:
    def __init__(
        self, ports: Sequence[int], pushes: PushService, turn_seconds: int, seed: int
    ) -> None:
        self.sessions: list[Evidence] = []
        self.clients: list[Client] = []
        self.tournaments: list[dict[str, Any]] = []
        """Each as the API gave it at its end, with its `sessions`."""
        self.devices: dict[int, Device] = {}
        """By user. The players of slow games and tournaments have one."""
        self._ports, self._pushes = ports, pushes
        self._turn_seconds, self._seed = turn_seconds, seed
        self._api = Api(ports, seed)
        self._closing = False
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def players(self) -> list[Client]:
        """Those who are seated and connected."""
        return [client for client in self.clients if client.seat is not None and client.port]

    async def start(self, tables: int, with_tournaments: bool, seconds: float) -> None:
        """Start playing, and wait until as many sessions have begun as are played at a time."""
        self._tasks = [asyncio.create_task(self._keep_table(index)) for index in range(tables)]
        if with_tournaments:
            self._tasks.append(asyncio.create_task(self._hold_tournaments()))
            tables += SWISS_PLAYERS // 2
        async with asyncio.timeout(seconds):
            while sum(bool(session.frames) for session in self.sessions) < tables:
                for task in self._tasks:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.05)

    async def finish(self, seconds: float) -> None:
        """Play out the sessions under way, and give up on those that do not end in time."""
        self._closing = True
        for client in self.clients:
            client.think_seconds = 0
        await asyncio.wait(self._tasks, timeout=seconds)
        for task in self._tasks:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        await self._api.close()

    async def _keep_table(self, index: int) -> None:
        rng = random.Random(f"{self._seed} table {index}")
        is_slow, has_bot = (index % KINDS_OF_TABLE == kind for kind in (SLOW_TABLE, BOT_TABLE))
        terms = {
            **GAMES[index % len(GAMES)],
            "turn_seconds": SLOW_TURN_SECONDS if is_slow else self._turn_seconds,
            "bots": ["easy"] if has_bot else [],
        }
        tokens = [*(await self._new_players(1 if has_bot else 2, with_push=is_slow)).values()]
        while not self._closing:
            session_id = (await self._api.post("sessions/", tokens[0], terms))["id"]
            for token in tokens[1:]:
                await self._api.post(f"sessions/{session_id}/join/", token)
            await self._play(rng, Evidence(session_id, terms["game"]), tokens)

    async def _hold_tournaments(self) -> None:
        rng = random.Random(f"{self._seed} tournaments")
        organiser = (await self._api.sign_up(password="a long club night"))["token"]
        tokens = await self._new_players(SWISS_PLAYERS, with_push=True)
        while not self._closing:
            terms = {**SWISS, "turn_seconds": self._turn_seconds}
            self.tournaments.append(event := await self._api.post("tournaments/", organiser, terms))
            path = f"tournaments/{event['id']}/"
            for token in tokens.values():
                await self._api.post(f"{path}join/", token)
            # This is refused if an earlier attempt took effect and its reply was lost.
            await self._api.request("POST", f"{path}start/", organiser)
            played: list[str] = []
            while not event["ended_at"]:
                await asyncio.sleep(RETRY_SECONDS)
                event |= await self._api.get(path)
                async with asyncio.TaskGroup() as games:
                    for table in (table for each in event["rounds"] for table in each["tables"]):
                        if table["session"] not in played:
                            played.append(table["session"])
                            evidence = Evidence(table["session"], event["game"])
                            seated = [tokens[user] for user in table["players"]]
                            games.create_task(self._play(rng, evidence, seated))
            event["sessions"] = [await self._api.get(f"sessions/{each}/") for each in played]

    async def _new_players(self, count: int, with_push: bool) -> dict[int, str]:
        """Return their tokens by user id."""
        guests = [await self._api.sign_up() for _ in range(count)]
        tokens = {guest["user"]["id"]: guest["token"] for guest in guests}
        for user_id, token in tokens.items() if with_push else ():
            self.devices[user_id] = device = self._pushes.device()
            await self._api.post("push/subscriptions/", token, device.as_json())
        return tokens

    async def _play(self, rng: random.Random, evidence: Evidence, tokens: list[str]) -> None:
        self.sessions.append(evidence)
        clients = []
        viewers: list[tuple[int | None, str | None]] = [*enumerate(tokens), (None, None)]
        for seat, token in viewers:
            connection = await self._api.post(f"sessions/{evidence.session_id}/connect/", token)
            think = 0 if self._closing else THINK_SECONDS
            own = random.Random(rng.random())
            clients.append(Client(evidence, seat, connection["ticket"], self._ports, own, think))
        self.clients += clients
        await asyncio.gather(*(client.play() for client in clients))
        self.clients = [client for client in self.clients if client not in clients]
