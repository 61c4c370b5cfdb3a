"""The medians beside their targets, as Markdown."""

import os
import platform
import re
import sqlite3
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.rig import Figures, Rig

GROWTH = {"lists": "10,000 to 100,000 finished", "members": "5,000 to 50,000 members"}
TITLES = {"boardgameio": "boardgame.io, in memory", "colyseus": "Colyseus", "disk": "None"}
# The least that Parlour must do in a CPU second, as a multiple of what boardgame.io does.
TIMES_BOARDGAMEIO = {
    "100 matches": {"daphne": 1.0, "uvicorn": 1.5},
    "whole games": {"daphne": 0.6, "uvicorn": 0.75},
}
# The most that memory may grow from the 1,000th finished game to the 5,000th, and count as flat.
FLAT = 1.05


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None


class Report:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._medians = {
            key: {figure: statistics.median(run[figure] for run in runs) for figure in runs[0]}
            for key, runs in rig.measured.items()
        }

    def __str__(self) -> str:
        rig = self._rig
        lines = [f"{_machine()} Medians of {rig.runs}; memory is measured once."]
        if rig.scale != 1:
            lines.append(f"**At {rig.scale:g} times the stated counts: no target is judged.**")
        lines += ["", "| Measure | Server | Result | Target | Met | Other CPU |", "|---" * 6 + "|"]
        order = list(dict.fromkeys(measure for measure, _ in self._medians))
        for measure, name in sorted(self._medians, key=lambda key: order.index(key[0])):
            figures = self._medians[measure, name]
            noise = f"{figures['other_pct']:.0f}%" if "other_pct" in figures else ""
            server = TITLES.get(name, f"Parlour, {name}")
            if measure in GROWTH:
                server = "SQLite"
            for row in self._rows(measure, name, figures):
                met = "" if row.met is None or rig.scale != 1 else "yes" if row.met else "**no**"
                cells = (row.measure, server, row.result, row.target, met, noise)
                lines.append(f"| {' | '.join(cells)} |")
        return "\n".join([*lines, "", "Other CPU is what other processes took, of one core."])

    def _rows(self, measure: str, name: str, got: Figures) -> Iterator[Row]:
        match measure:
            case "100 matches":
                yield Row("CPU per move, 100 matches", _throughput(got))
                yield from self._against_the_peer("Moves", measure, name)
            case "whole games":
                yield Row("CPU per whole game of 42 moves", f"{got['cpu_us'] / 1000:.1f} ms")
                yield from self._against_the_peer("Whole games", measure, name)
            case "1,000 matches":
                times = got["cpu_us"] / self._medians["100 matches", name]["cpu_us"]
                label = "CPU per move, 1,000 matches against 100"
                yield Row(label, f"{times:.2f}×: {_throughput(got)}", "within 1.3×", times <= 1.3)
            case "paced":
                label = "Move to opponent, 500 matches at one move a second"
                yield Row(label, _latency(got), "p99 under 25 ms", got["p99_ms"] < 25)
            case "paced beside lobby" | "paced beside bots":
                who, what = ("1,000 in the lobby", "lists")
                if measure.endswith("bots"):
                    who, what = (f"ten hard {self._rig.bot_game} bots", "moves against them")
                times = got["p99_ms"] / self._medians["paced", name]["p99_ms"]
                result = f"{times:.2f}×: {_latency(got)}; {got['company_per_s']:,.0f} {what}/s"
                yield Row(f"The same, beside {who}", result, "p99 at most 2×", times <= 2)
            case "disk":
                result = f"{got['stalled_pct']:.1f}%; the longest {got['worst_ms']:.0f} ms"
                yield Row("Time that the disk alone spends in syncs of over 10 ms", result)
            case "spectators":
                result = f"{got['p50_ms']:.0f} ms; the worst of ten {got['worst_ms']:.0f} ms"
                label = "Until the last of 1,000 spectators has the frame"
                yield Row(label, result, "within 200 ms", got["worst_ms"] <= 200)
            case "idle":
                size, label = got["kib_per_socket"], "Memory per idle socket, at 10,000"
                yield Row(label, f"{size:.1f} KiB", "under 50 KiB", size < 50)
            case "finished":
                result = ", ".join(f"{size:.1f}" for size in got.values()) + " MiB"
                label = "Memory after each 1,000 finished games"
                met = got["mib_5"] <= FLAT * got["mib_1"]
                yield Row(label, result, f"flat: within {FLAT - 1:.0%}", met)
            case "skirmish":
                result = f"{got['cpu_us'] / 1000:.2f} ms; {got['steps_per_game']:.0f} steps a game"
                yield Row("CPU per Skirmish step", result, "under 3 ms", got["cpu_us"] < 3000)
            case "stored":
                for when, size in (("at its last step", "running_kb"), ("once ended", "ended_kb")):
                    label = f"A Skirmish game as stored, {when}"
                    yield Row(label, f"{got[size]:.1f} KB", "under 60 KB", got[size] < 60)
            case "workers":
                parts = (f"{part} {got[f'{part}_cpu_us']:,.0f}" for part in ("postgres", "redis"))
                label = "Two workers on PostgreSQL and Redis, on all cores"
                yield Row(label, f"{_throughput(got)}; of those µs, {' and '.join(parts)}")
            case "lists" | "members":
                times = got["ms_many"] / got["ms_few"]
                result = (
                    f"{times:.2f}×: {got['ms_few']:.1f} to {got['ms_many']:.1f} ms; "
                    f"{got['queries_few']:.0f} to {got['queries_many']:.0f} queries"
                )
                met = times <= 2 and got["queries_few"] == got["queries_many"]
                target = "fixed queries, within 2×"
                yield Row(f"{name}: {GROWTH[measure]}", result, target, met)

    def _against_the_peer(self, what: str, measure: str, name: str) -> Iterator[Row]:
        peer = self._medians.get((measure, "boardgameio"))
        if peer and (least := TIMES_BOARDGAMEIO[measure].get(name)):
            times = peer["cpu_us"] / self._medians[measure, name]["cpu_us"]
            label = f"{what} per CPU second, against boardgame.io"
            yield Row(label, f"{times:.2f}×", f"at least {least:g}×", times >= least)


def _throughput(got: Figures) -> str:
    return f"{got['cpu_us']:,.0f} µs, {got['moves_per_s']:,.0f} moves/s"


def _latency(got: Figures) -> str:
    return f"p99 {got['p99_ms']:.1f} ms, median {got['p50_ms']:.1f} ms"


def _machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    node = subprocess.check_output(["node", "--version"], text=True).strip().removeprefix("v")
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{memory:.0f} GiB; Python {platform.python_version()}, Node {node}, "
        f"SQLite {sqlite3.sqlite_version}."
    )
