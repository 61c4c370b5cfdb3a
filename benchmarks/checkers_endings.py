"""Plays the hard Checkers bot's three kings against one king that defends perfectly.

Run it from the project's folder: `python -m benchmarks.checkers_endings`. It first solves every
such ending, backwards from the last move, which takes some seconds.
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import combinations

from games.checkers import bot
from games.checkers.bot.evaluation import DOUBLE_CORNERS
from games.checkers.positions import ALL, BIT, Position, after, as_text, each, routes
from games.checkers.rules import Checkers
from games.checkers.types import Move, State
from games.engine import Chance, Context, thinking_time

HUNTER, PREY = 0, 1


def endings(max_kings: int) -> Iterator[Position]:
    """Every position of up to this many kings against one."""
    for count in range(1, max_kings + 1):
        for hunters in map(sum, combinations(BIT.values(), count)):
            for lone in each(ALL ^ hunters):
                yield Position(HUNTER, hunters, lone, hunters | lone)
                yield Position(PREY, lone, hunters, hunters | lone)


def solve(max_kings: int) -> dict[Position, int]:
    """The positions in which the hunter's kings beat one king, with the moves that takes.

    The moves of both sides are counted, and both play their best.
    """
    parents: defaultdict[Position, list[Position]] = defaultdict(list)
    # The hunter needs one move that wins. The prey has lost only when all of its moves lose.
    needed: dict[Position, int] = {}
    for position in endings(max_kings):
        choices = routes(position)
        needed[position] = 1 if position.seat == HUNTER else len(choices)
        for route in choices:
            parents[after(position, route)].append(position)

    lengths = {end: 0 for end in parents if end.seat == PREY and not routes(end)}
    queue = deque(lengths)
    while queue:
        position = queue.popleft()
        for parent in parents[position]:
            needed[parent] -= 1
            if needed[parent] == 0:
                lengths[parent] = lengths[position] + 1
                queue.append(parent)
    return lengths


def play(start: Position, lengths: Mapping[Position, int], rng: random.Random) -> int | None:
    """The moves that the bot takes to win under the game's rules, or None if it does not."""
    game, state, context = Checkers(), State(start), Context(Chance(b""))
    while not (outcome := game.outcome(state)):
        seat = state.position.seat
        if seat == HUNTER:
            move = bot.hard(game.view(state, seat), rng)
        else:
            move = longest_defence(state.position, lengths, rng)
        state = game.apply(state, seat, move, context)
    return state.turn_number if outcome.result_of(HUNTER) == "won" else None


def longest_defence(
    position: Position, lengths: Mapping[Position, int], rng: random.Random
) -> Move:
    choices = list(routes(position))
    rng.shuffle(choices)
    return Move(max(choices, key=lambda route: lengths.get(after(position, route), math.inf)).path)


def choose_starts(
    lengths: Mapping[Position, int], count: int, rng: random.Random
) -> dict[str, list[Position]]:
    """Won positions of three kinds, with the three kings to move."""
    won = [start for start in lengths if start.seat == HUNTER and start.own.bit_count() == 3]
    won.sort(key=as_text)
    rng.shuffle(won)
    cornered = [start for start in won[count:] if start.other & DOUBLE_CORNERS]
    return {
        "at random": won[:count],
        "in a double corner": cornered[:count],
        "the longest": sorted(won, key=lengths.__getitem__, reverse=True)[:count],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Play three kings against a perfect one.")
    parser.add_argument("--positions", type=int, default=30, help="of each kind (default: 30)")
    parser.add_argument("--seed", type=int, default=0, help="default: 0")
    given = parser.parse_args()
    if given.positions < 1:
        parser.error("--positions must be at least 1")
    lengths, rng, failed = solve(3), random.Random(given.seed), []
    for kind, starts in choose_starts(lengths, given.positions, rng).items():
        with thinking_time.timed_by(time.process_time):
            played = {start: play(start, lengths, rng) for start in starts}
        won = {start: moves for start, moves in played.items() if moves}
        failed += [start for start in starts if start not in won]
        print(f"{kind}: won {len(won)} of {len(starts)}", flush=True)
        if won:
            mean, best = statistics.mean(won.values()), statistics.mean(lengths[s] for s in won)
            print(f"  in {mean:.1f} moves of both sides, where perfect play takes {best:.1f}")
            print(f"  and in {max(won.values())} at the most", flush=True)
    for start in failed:
        print(f"not won: {as_text(start)}")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
