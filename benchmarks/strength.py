"""Plays seeded matches between two bot levels of any game.

Run it from the project's folder: `python -m benchmarks.strength skirmish medium easy`.
In a game of two teams, each level plays all the seats of one.
"""

import argparse
import hashlib
import json
import math
import random
import statistics
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import msgspec

from games.engine import BOT_LEVELS, BadSetup, Match, all_games, bot, get_game, thinking_time
from games.engine.sides import has_bots

Z_95 = statistics.NormalDist().inv_cdf(0.975)
# Stands for the generic search with all of its playouts, however long they take.
GENERIC = "generic"


@dataclass
class Tally:
    """Results for the first of two levels, and each level's seconds for every move."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))


def compare(
    game: str, levels: Sequence[str], seeds: range, options: Mapping[str, Any] | None = None
) -> Tally:
    """Play one match for each seed.

    An even seed and the next share their draws and loadouts, with the levels in opposite seats, so
    neither level is luckier. Such pairs go through every pairing of starters in turn.
    """
    rules = get_game(game)
    seats = max(2, rules.min_seats)
    starters: list[str | None] = [starter.text for starter in rules.starters]
    pairings = list(product(starters or [None], repeat=seats))
    tally = Tally()
    for seed in seeds:
        deal, own = divmod(seed, 2)
        key = hashlib.sha256(b"%d" % deal).digest()
        match = Match.start(game, seats, options, key, pairings[deal % len(pairings)])
        rng, sides = random.Random(seed), match.teams or range(seats)
        while not match.outcome:
            seat = min(match.prompts)
            side = sides[seat] ^ own
            start = thinking_time.now()
            move = choose(match, seat, levels[side], rng)
            tally.seconds[side].append(thinking_time.now() - start)
            match = match.play(seat, move)
        lead = match.outcome.ranks[sides.index(1 - own)] - match.outcome.ranks[sides.index(own)]
        tally.won += lead > 0
        tally.drawn += lead == 0
        tally.lost += lead < 0
    return tally


def choose(match: Match, seat: int, level: str, rng: random.Random) -> Any:
    if level != GENERIC:
        return match.bot_move(seat, level, rng)
    guess = msgspec.json.encode(match.game.redeal(match.copy_state(), seat, rng))
    move = bot.search(match.game, match.decision(seat), guess, rng, bot.PLAYOUTS["hard"])
    return msgspec.json.decode(msgspec.json.encode(move))


def interval(won: int, played: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share won."""
    centre = won + Z_95**2 / 2
    spread = Z_95 * math.sqrt(won * (played - won) / played + Z_95**2 / 4)
    return (centre - spread) / (played + Z_95**2), (centre + spread) / (played + Z_95**2)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play seeded matches between two bot levels.")
    parser.add_argument("game", choices=[s for s, game in all_games().items() if has_bots(game)])
    parser.add_argument("level", choices=BOT_LEVELS)
    parser.add_argument("opponent", choices=[*BOT_LEVELS, GENERIC])
    parser.add_argument("--games", type=int, default=1000, help="how many (default: 1000)")
    parser.add_argument("--first-seed", type=int, default=0, help="default: 0")
    parser.add_argument("--options", type=json.loads, help="the game's options, as a JSON object")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("--games must be at least 1")
    levels = given.level, given.opponent
    seeds = range(given.first_seed, given.first_seed + given.games)
    try:
        # Processor time, so that other work on the machine neither weakens a bot nor slows it.
        with thinking_time.timed_by(time.process_time):
            tally = compare(given.game, levels, seeds, given.options)
    except BadSetup as error:
        parser.error(str(error))

    low, high = interval(tally.won, given.games)
    print(f"{given.game}, {' against '.join(levels)}, seeds {seeds[0]} to {seeds[-1]}")
    print(f"won {tally.won}, drew {tally.drawn}, lost {tally.lost}")
    print(f"share won: {tally.won / given.games:.1%} (95% interval {low:.1%} to {high:.1%})")
    print(f"score, with half for a draw: {(tally.won + tally.drawn / 2) / given.games:.1%}")
    for level, seconds in zip(levels, tally.seconds, strict=True):
        mean, longest = sum(seconds) / max(len(seconds), 1), max(seconds, default=0)
        print(f"{level} thinks {mean * 1000:.2f} ms a move, {longest * 1000:.0f} ms at the longest")


if __name__ == "__main__":
    main()
