"""The measures. The two sites take turns, so that a drift in the machine's speed affects both."""

import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import TypeVar

from benchmarks.sleeping.filling import fill
from benchmarks.stalls.rig import Figure
from tests.support.clients import Guest, Table
from tests.support.cookies import CookieUser
from tests.support.servers.push_service import PushService
from tests.support.servers.server import Server
from tests.support.slow import DAY, SlowGame

T = TypeVar("T")

MAX_RATIO = 1.5
MAX_PUSH_SECONDS = 2
RESTARTS = 5
# This is long enough for one clean-up.
IDLE_SECONDS = 70
SAMPLES = 300
PUSHES = 30
MAX_OWN_GAMES = 200


def run(empty: Server, full: Server, games: int) -> list[Figure]:
    original = SlowGame(full.start(), turn_seconds=3 * DAY)
    original.move()
    full.kill()
    fill(full, original.id, games - 1)
    sites, written = (empty.start(), full), "SELECT SUM(revision) FROM gameservers_gamesession"

    [(revisions,)] = full.sql(written)
    figures = _compare("Start-up after a kill", "s", _take_turns(sites, _restart, RESTARTS))
    rewritten = full.sql(written)[0][0] - revisions
    figures.append(Figure("Sessions written to by those restarts", rewritten, limit=0))

    before = [_cpu_seconds(site) for site in sites]
    time.sleep(IDLE_SECONDS)
    used = [_cpu_seconds(site) - start for site, start in zip(sites, before, strict=True)]
    figures += _compare("Idle CPU", "%", [100 * seconds / IDLE_SECONDS for seconds in used])

    for who, own_games in (("a visitor", 0), ("a player of 5 slow games", 5)):
        browsers = [_browser(site, own_games) for site in sites]
        figures += _compare(f"Front page, for {who}", "ms", _time_ms(browsers, _load_front_page))
    tables = [Table(site, turn_seconds=3600, options={"target": 100_000}) for site in sites]
    figures += _compare("A live move", "ms", _time_ms(tables, Table.step))
    figures += _compare("Memory", "MiB", [_resident_mib(site) for site in sites])

    [slowest] = _time_ms([_browser(full, MAX_OWN_GAMES)], _load_front_page, samples=20)
    figures.append(Figure(f"Front page, for a player of {MAX_OWN_GAMES}", slowest, "ms"))
    return figures + _push_figures(full)


def _compare(name: str, unit: str, values: Sequence[float]) -> list[Figure]:
    empty, full = values
    return [
        Figure(f"{name}: empty", empty, unit),
        Figure(f"{name}: full", full, unit),
        Figure(f"{name}: ratio", full / empty, "×", MAX_RATIO),
    ]


def _take_turns(subjects: Sequence[T], measure: Callable[[T], float], times: int) -> list[float]:
    rounds = [[measure(subject) for subject in subjects] for _ in range(times)]
    return [median(values) for values in zip(*rounds, strict=True)]


def _time_ms(subjects: Sequence[T], act: Callable[[T], object], samples: int = 0) -> list[float]:
    def milliseconds(subject: T) -> float:
        began = time.perf_counter()
        act(subject)
        return 1000 * (time.perf_counter() - began)

    return _take_turns(subjects, milliseconds, samples or SAMPLES)


def _restart(site: Server) -> float:
    site.kill()
    began = time.perf_counter()
    site.start()
    return time.perf_counter() - began


def _proc(site: Server) -> Path:
    assert site.process is not None
    return Path(f"/proc/{site.process.pid}")


def _cpu_seconds(site: Server) -> float:
    """Add up the scheduler's nanoseconds for every thread, which are finer than its ticks."""
    threads = _proc(site).glob("task/*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def _resident_mib(site: Server) -> float:
    status = (_proc(site) / "status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def _browser(site: Server, own_games: int) -> CookieUser:
    browser, rival = CookieUser(site), Guest(site)
    if own_games:
        browser.submit("/account/nickname/", name=f"Player of {own_games}")
    for _ in range(own_games):
        SlowGame(site, browser, rival)
    return browser


def _load_front_page(browser: CookieUser) -> None:
    browser.http.get("/").raise_for_status()


def _push_figures(site: Server) -> list[Figure]:
    """Time from before a move is sent until the push service has its push."""
    waits = []
    with PushService() as service:
        for _ in range(PUSHES):
            game = SlowGame(site)
            device, socket = service.subscribe(game.second), game.first.connect(game.id)
            socket.reach(0)
            began = time.monotonic()
            socket.move()
            waits.append(device.expect("your_turn")["arrived_at"] - began)
            socket.close()
    return [
        Figure("From a move to its push: median", median(waits), "s"),
        Figure("From a move to its push: slowest", max(waits), "s", MAX_PUSH_SECONDS),
    ]
