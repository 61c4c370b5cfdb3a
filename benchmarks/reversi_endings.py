"""Checks that the hard Reversi bot plays the last ten squares perfectly, within its budget.

Run it from the project's folder: `python -m benchmarks.reversi_endings`. The judge is a plain
minimax that shares no code with the game: it walks over a text of 64 cells and prunes nothing.
"""

import argparse
import random
import sys
import time
from functools import cache
from itertools import product

from games.engine import Budget, Decision, Prompt
from games.reversi import bot
from games.reversi.types import Move, Options, View

START = "." * 27 + "wb" + "." * 6 + "bw" + "." * 27
OPPONENT = {"b": "w", "w": "b"}


class CountingBudget(Budget):
    """Its clock stands still, so that other work on the machine cannot cut a search short."""

    def __init__(self) -> None:
        super().__init__(bot.SOLVING_WORK, clock=lambda: 0)
        self.spent = 0

    def spend(self, work: int = 1) -> None:
        self.spent += work
        super().spend(work)


@cache
def rays(cell: int) -> list[list[int]]:
    row, column = divmod(cell, 8)
    lines = [
        [(row + down * far, column + right * far) for far in range(1, 8)]
        for down, right in product((-1, 0, 1), repeat=2)
        if down or right
    ]
    return [[8 * y + x for y, x in line if 0 <= y < 8 and 0 <= x < 8] for line in lines]


def boards_after(board: str, colour: str) -> dict[int, str]:
    """The board after each legal move, by the move's cell."""
    found, opponent, cell = {}, OPPONENT[colour], -1
    while (cell := board.find(".", cell + 1)) >= 0:
        turned: list[int] = []
        for ray in rays(cell):
            for far, reached in enumerate(ray):
                if board[reached] != opponent:
                    if board[reached] == colour:
                        turned += ray[:far]
                    break
        if turned:
            cells = list(board)
            for changed in (cell, *turned):
                cells[changed] = colour
            found[cell] = "".join(cells)
    return found


def leads(board: str, colour: str) -> dict[str, int]:
    """The mover's final lead after each legal square, if both sides then play perfectly."""

    @cache
    def lead(board: str, colour: str) -> int:
        opponent = OPPONENT[colour]
        if boards := boards_after(board, colour):
            return max(-lead(after, opponent) for after in boards.values())
        if boards_after(board, opponent):
            return -lead(board, opponent)
        return board.count(colour) - board.count(opponent)

    moves = boards_after(board, colour).items()
    return {name_of(cell): -lead(after, OPPONENT[colour]) for cell, after in moves}


def name_of(cell: int) -> str:
    return "abcdefgh"[cell % 8] + str(cell // 8 + 1)


def played_position(empty: int, rng: random.Random) -> tuple[str, str]:
    """A board from a random game, and the colour to move, which has a choice."""
    while True:
        board, colour = START, "b"
        while boards := boards_after(board, colour):
            if board.count(".") == empty and len(boards) > 1:
                return board, colour
            board = rng.choice(list(boards.values()))
            if boards_after(board, OPPONENT[colour]):
                colour = OPPONENT[colour]


def scattered_position(empty: int, rng: random.Random) -> tuple[str, str]:
    """Discs strewn at random. Most empty squares are open to both, so the search is larger."""
    while True:
        cells = [rng.choice("bw") for _ in START]
        for cell in rng.sample([n for n, first in enumerate(START) if first == "."], empty):
            cells[cell] = "."
        if len(boards_after(board := "".join(cells), "b")) > 1:
            return board, "b"


def bot_square(board: str, colour: str, rng: random.Random, budget: Budget) -> str:
    seat = "bw".index(colour)
    view = View(board, seat, [board.count("b"), board.count("w")], None)
    prompt = Prompt("place", [Move(name_of(cell)) for cell in boards_after(board, colour)], 0)
    return bot.hard(Decision(seat, Options(), view, prompt), rng, budget).square


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the hard Reversi bot's endings.")
    parser.add_argument("--positions", type=int, default=1000, help="of each kind (default: 1000)")
    parser.add_argument("--judged", type=int, default=20, help="how many of them (default: 20)")
    given = parser.parse_args()
    if given.positions < 1 or not 0 <= given.judged <= given.positions:
        parser.error("--positions must be at least 1, and --judged from 0 to --positions")

    faults = 0
    for kind, position in (("played", played_position), ("scattered", scattered_position)):
        work, seconds, perfect, cut_short = [], [], 0, 0
        for seed in range(given.positions):
            rng = random.Random(seed)
            board, colour = position(bot.SOLVED_SQUARES, rng)
            budget, start = CountingBudget(), time.process_time()
            square = bot_square(board, colour, rng, budget)
            seconds.append(time.process_time() - start)
            work.append(budget.spent)
            cut_short += budget.spent > bot.SOLVING_WORK
            if seed < given.judged:
                judged = leads(board, colour)
                perfect += judged[square] == max(judged.values())
        print(f"{kind}: {perfect} of {given.judged} judged moves are perfect")
        print(f"  {cut_short} of {given.positions} searches were cut short")
        print(f"  work: {sum(work) / len(work):.0f} on average, {max(work)} at most")
        print(f"  {max(seconds) * 1000:.0f} ms of processor time at the longest", flush=True)
        faults += given.judged - perfect + cut_short
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
