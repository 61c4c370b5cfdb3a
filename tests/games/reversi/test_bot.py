import random
from itertools import count

import pytest

from benchmarks.reversi_endings import (
    CountingBudget,
    boards_after,
    bot_square,
    leads,
    name_of,
    played_position,
    scattered_position,
)
from games.engine import Budget, Match
from games.reversi import bot
from games.reversi.bitboards import SQUARES, discs_of, each, playable, turned_by, with_discs
from games.reversi.bot.evaluation import WIN, estimate
from games.reversi.bot.lookahead import Lookahead


def untimed(work):
    return Budget(work, clock=lambda: 0)


def hurried_hard(decision, rng):
    return bot.hard(decision, rng, untimed(400))


def beginner(decision, rng):
    """Follows the help page: takes a corner, and otherwise stays off the squares next to one."""

    def appeal(move):
        column, row = move.square
        if column in "ah" and row in "18":
            return 2
        return rng.random() - (column in "abgh" and row in "1278")

    return max(decision.prompt.moves, key=appeal)


def games_won(player, opponent, games):
    rng, won = random.Random(0), 0
    for index in range(games):
        match, own = Match.start("reversi"), index % 2
        while not match.outcome:
            [seat] = match.prompts
            choose = player if seat == own else opponent
            match = match.play(seat, choose(match.decision(seat), rng))
        won += match.outcome.results[own] == "won"
    return won


def position(empty, seed):
    board, colour = played_position(empty, random.Random(seed))
    return discs_of(board, "bw".index(colour))


def test_bitboards_find_the_same_moves_as_walking_over_the_cells():
    rng = random.Random(0)
    for _ in range(300):
        board = "".join(rng.choices("bw.", k=64))
        own, other = discs_of(board, 0)
        found = {
            square.bit_length() - 1: with_discs(board, square | turned_by(square, own, other), 0)
            for square in each(playable(own, other))
        }
        assert found == boards_after(board, "b")


@pytest.mark.parametrize(
    ("player", "opponent", "games", "least"),
    [
        (beginner, bot.easy, 30, 18),
        (bot.medium, bot.easy, 30, 24),
        (hurried_hard, bot.medium, 6, 5),
    ],
)
def test_each_player_usually_beats_the_one_below(player, opponent, games, least):
    assert games_won(player, opponent, games) >= least


@pytest.mark.parametrize("level", [bot.easy, bot.medium, hurried_hard])
def test_a_bot_varies_its_opening(level):
    decision = Match.start("reversi").decision(0)
    assert len({level(decision, random.Random(seed)) for seed in range(20)}) > 1


def test_a_position_is_worth_the_same_upside_down():
    for seed in range(20):
        discs = position(30, seed)
        flipped = [int.from_bytes(side.to_bytes(8, "big"), "little") for side in discs]
        assert estimate(*discs) == estimate(*flipped)


def test_the_lookahead_chooses_as_well_as_a_search_that_prunes_nothing():
    def worth(own, other, depth):
        if not depth or not playable(own, other) | playable(other, own):
            return estimate(own, other)
        squares = each(playable(own, other))
        worths = [worth_after(square, own, other, depth - 1) for square in squares]
        return max(worths) if worths else -worth(other, own, depth)

    def worth_after(square, own, other, depth):
        turned = turned_by(square, own, other)
        return -worth(other ^ turned, own | turned | square, depth)

    for seed, empty in enumerate([55, 16, 12, 9, 6, 4]):
        own, other = position(empty, seed)
        worths = {s: worth_after(s, own, other, 3) for s in each(playable(own, other))}
        lookahead = Lookahead(untimed(bot.WORK), own, other, list(worths))
        lookahead.deepen(4)
        assert worths[lookahead.ranked[0]] == max(worths.values())


def test_wiping_out_the_opponent_is_worth_more_than_any_position():
    assert estimate(0, SQUARES["b2"]) < -WIN < estimate(*position(30, 0)) < WIN


@pytest.mark.parametrize("empty", [2, 3, 4, 5, 6, 7])
@pytest.mark.parametrize("make", [played_position, scattered_position])
def test_hard_ends_with_the_best_score_that_plain_minimax_finds(make, empty):
    for seed in range(4):
        rng = random.Random(seed)
        board, colour = make(empty, rng)
        judged = leads(board, colour)
        assert judged[bot_square(board, colour, rng, CountingBudget())] == max(judged.values())


def test_hard_plays_perfectly_with_ten_squares_left():
    rng = random.Random(16)
    board, colour = played_position(10, rng)
    judged = leads(board, colour)
    assert judged[bot_square(board, colour, rng, CountingBudget())] == max(judged.values())


def test_ten_squares_are_solved_well_within_the_budget():
    for seed in range(15):
        rng, budget = random.Random(seed), CountingBudget()
        bot_square(*played_position(10, rng), rng, budget)
        assert 0 < budget.spent < bot.SOLVING_WORK / 4


@pytest.mark.parametrize("empty", [40, 13, 10])
def test_hard_still_makes_a_legal_move_when_its_time_is_up(empty):
    rng = random.Random(0)
    board, colour = played_position(empty, rng)
    budget = Budget(bot.WORK, clock=count().__next__)
    assert bot_square(board, colour, rng, budget) in map(name_of, boards_after(board, colour))
    assert budget.hurried
