"""One run: start the site and the load, strike with each fault, play out, and gather the facts."""

import asyncio
import logging
import random
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from benchmarks.faults.checker import Finding, Stored, check, check_pushes, check_tournament
from benchmarks.faults.client import Client
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.faults import FAULTS, Scene
from benchmarks.faults.load import Load
from benchmarks.faults.site import Site
from tests.support.servers.push_service import PushService

logger = logging.getLogger(__name__)

RECOVERY_TIMEOUT_SECONDS = 60
# A move is in flight for some milliseconds, and a fault should meet it at any stage.
LATEST_STRIKE_SECONDS = 0.005
ATTEMPTS_TO_AIM = 5


class Plan(NamedTuple):
    faults: Sequence[str]
    seed: int = 1
    tables: int = 9
    turn_seconds: int = 6
    sqlite: bool = False
    careless: bool = False


class Strike(NamedTuple):
    fault: str
    moves_in_flight: int


class Result(NamedTuple):
    strikes: list[Strike]
    sessions: list[Evidence]
    stored: dict[str, Stored]
    tournaments: list[dict[str, Any]]
    pushes: dict[int, list[dict[str, Any]]]
    """By every user who has a device."""

    def findings(self) -> list[Finding]:
        endings = {
            user: {urlsplit(push["url"]).path for push in pushes if push["kind"] == "game_ended"}
            for user, pushes in self.pushes.items()
        }
        found = []
        for session in self.sessions:
            found += check(session, self.stored.get(session.session_id))
        for session_id, stored in self.stored.items():
            found += check_pushes(session_id, stored, endings)
        for tournament in self.tournaments:
            found += check_tournament(tournament, self.stored)
        return found


async def run(plan: Plan, folder: Path) -> Result:
    """The workers' folders and logs go in `folder`."""
    with ExitStack() as running:
        site = Site(running, folder, sqlite=plan.sqlite, careless=plan.careless)
        await site.start_workers()
        ports = [worker.port for worker in site.workers]
        load = Load(ports, running.enter_context(PushService()), plan.turn_seconds, plan.seed)
        # A careless server would only leave a tournament stuck, and the run waiting for it.
        await load.start(plan.tables, not plan.careless, RECOVERY_TIMEOUT_SECONDS)
        strikes, rng = [], random.Random(plan.seed)
        for name in plan.faults:
            # Every fault meets a site that is at work again after the one before.
            if not await _play_goes_on(load, 2 * plan.tables):
                logger.error("Play has stopped, so the remaining faults are left out.")
                break
            strikes.append(await _strike(name, site, load, plan, rng))
        await load.finish(RECOVERY_TIMEOUT_SECONDS)
        await _until(lambda: not site.has_jobs(), 0.25)
        for worker in site.workers:
            await asyncio.to_thread(worker.stop)
        pushes = {user: device.accepted for user, device in load.devices.items()}
        return Result(strikes, load.sessions, site.stored(), load.tournaments, pushes)


async def _strike(name: str, site: Site, load: Load, plan: Plan, rng: random.Random) -> Strike:
    def movers() -> list[Client]:
        return [player for player in load.players if player.has_move_in_flight]

    for delay in [rng.uniform(0, LATEST_STRIKE_SECONDS) for _ in range(ATTEMPTS_TO_AIM)]:
        await _until(lambda: bool(movers()), 0.001)
        await asyncio.sleep(delay)
        if movers():
            break
    await _until(lambda: bool(load.players), 0.001)
    moving = movers()
    logger.info("%.1f %s, with %d in flight", time.time(), FAULTS[name].title, len(moving))
    scene = Scene(site, load.players, (moving or load.players)[0], plan.turn_seconds, rng)
    await FAULTS[name].strike(scene)
    return Strike(name, len(moving))


async def _play_goes_on(load: Load, moves: int) -> bool:
    enough = acknowledged(load.sessions) + moves
    return await _until(lambda: acknowledged(load.sessions) >= enough, 0.1)


async def _until(condition: Callable[[], bool], interval: float) -> bool:
    deadline = time.monotonic() + RECOVERY_TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(interval)
    return True


def acknowledged(sessions: Sequence[Evidence]) -> int:
    return sum(answer.acknowledged for session in sessions for answer in session.answers)
