"""The things that go wrong. Each strikes at once, and returns when what it broke is up again."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from benchmarks.faults.client import Client
from benchmarks.faults.site import Site

# Too short for a worker's silence to be noticed, and still a large part of a turn.
MAX_PURGE_SECONDS = 2


class Scene(NamedTuple):
    site: Site
    players: list[Client]
    mover: Client
    """The player that the fault is aimed at, who has a move in flight if anybody has."""
    turn_seconds: int
    rng: random.Random


async def cut_sockets(scene: Scene) -> None:
    for player in scene.players:
        if player is scene.mover or scene.rng.random() < 0.5:
            player.cut()


async def resend_moves(scene: Scene) -> None:
    for player in scene.players:
        await player.resend()


async def move_on_two_sockets(scene: Scene) -> None:
    await asyncio.gather(*(player.play_on_two_sockets(1) for player in scene.players))


async def kill_worker(scene: Scene) -> None:
    next(worker for worker in scene.site.workers if worker.port == scene.mover.port).kill()
    await scene.site.start_workers()


async def kill_all_workers(scene: Scene) -> None:
    for worker in scene.site.workers:
        worker.kill()
    await asyncio.sleep(scene.turn_seconds)
    await scene.site.start_workers()


async def roll_workers(scene: Scene) -> None:
    for worker in sorted(scene.site.workers, key=lambda worker: worker.port != scene.mover.port):
        await asyncio.to_thread(worker.stop)
        await scene.site.start_workers()


async def restart_redis(scene: Scene) -> None:
    scene.site.redis.kill()
    await asyncio.sleep(scene.rng.choice((0, 0, MAX_PURGE_SECONDS)))
    await asyncio.to_thread(scene.site.redis.start)


async def restart_postgresql(scene: Scene) -> None:
    await asyncio.to_thread(scene.site.postgresql.restart)


async def halt_postgresql(scene: Scene) -> None:
    await asyncio.to_thread(scene.site.postgresql.kill)
    await asyncio.sleep(MAX_PURGE_SECONDS)
    await asyncio.to_thread(scene.site.postgresql.start)


async def crash_postgresql(scene: Scene) -> None:
    scene.site.crash_postgresql()
    await asyncio.sleep(scene.turn_seconds)
    await asyncio.to_thread(scene.site.postgresql.start)


async def lose_commit_answers(scene: Scene) -> None:
    await asyncio.to_thread(scene.site.lose_commit_answers, 0.5)


class Fault(NamedTuple):
    title: str
    strike: Callable[[Scene], Awaitable[None]]
    share: int
    """How many of it a round has."""
    needs_services: bool = False


FAULTS = {
    fault.strike.__name__: fault
    for fault in (
        Fault("Cut half of the sockets", cut_sockets, 2),
        Fault("Resend moves", resend_moves, 2),
        Fault("Send each move on two sockets", move_on_two_sockets, 2),
        Fault("SIGKILL a worker", kill_worker, 3),
        Fault("SIGKILL all workers, for longer than a turn", kill_all_workers, 1),
        Fault("SIGTERM each worker in turn", roll_workers, 1),
        Fault("SIGKILL Redis", restart_redis, 3, needs_services=True),
        Fault("Lose the answer to a commit", lose_commit_answers, 2, needs_services=True),
        Fault("Restart PostgreSQL", restart_postgresql, 2, needs_services=True),
        Fault("Stop PostgreSQL in immediate mode", halt_postgresql, 1, needs_services=True),
        Fault(
            "SIGKILL PostgreSQL, for longer than a turn", crash_postgresql, 1, needs_services=True
        ),
    )
}


def schedule(count: int, seed: int, *, sqlite: bool) -> list[str]:
    """The names of `count` faults, in shuffled rounds."""
    usable = [name for name, fault in FAULTS.items() if not (sqlite and fault.needs_services)]
    one_round = [name for name in usable for _ in range(FAULTS[name].share)]
    rng, names = random.Random(seed), list[str]()
    while len(names) < count:
        names += rng.sample(one_round, len(one_round))
    return names[:count]
