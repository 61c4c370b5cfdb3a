import random
from functools import cache
from itertools import count

import pytest

from games.connect_four.bot import WORK, hard
from games.connect_four.bot.bitboards import (
    bit,
    column_of,
    discs_of,
    each,
    mirrored,
    safe_drops,
    threats,
)
from games.connect_four.bot.evaluation import PATTERNS, evaluate, patterns
from games.connect_four.bot.proof import Proof
from games.connect_four.bot.weights import WEIGHTS
from games.connect_four.grid import EMPTY, FREE, drop, winning_cells
from games.engine import Match
from games.engine.budget import MAX_SECONDS, Budget, Spent


def one_round(columns=""):
    match = Match.start("connect_four", options={"rounds": 1})
    for turn, column in enumerate(columns):
        match = match.play(turn % 2, {"column": int(column)})
    return match


def winning_columns(match, seat):
    [prompt] = match.prompts.values()
    columns = [move.column for move in prompt.moves]
    return [c for c in columns if winning_cells(*drop(match.view(None).cells, c, seat))]


def at_random(match, seat, rng):
    return rng.choice(match.prompts[seat].moves).column


def beginner(match, seat, rng):
    """Takes a win and blocks a loss that are one disc away, and plans nothing."""
    urgent = winning_columns(match, seat) or winning_columns(match, 1 - seat)
    return urgent[0] if urgent else at_random(match, seat, rng)


def bot(level):
    return lambda match, seat, rng: match.bot_move(seat, level, rng)["column"]


def share_won(player, opponent, rounds):
    rng, won = random.Random(0), 0
    for index in range(rounds):
        match, own = one_round(), index % 2
        while not match.outcome:
            [seat] = match.prompts
            column = (player if seat == own else opponent)(match, seat, rng)
            match = match.play(seat, {"column": column})
        won += match.view(None).wins[own]
    return won / rounds


def test_easy_beats_random_play_and_loses_to_a_beginner():
    assert share_won(bot("easy"), at_random, 100) > 0.7
    assert share_won(beginner, bot("easy"), 100) > 0.6


def test_medium_beats_easy_and_a_beginner():
    assert share_won(bot("medium"), bot("easy"), 30) >= 0.9
    assert share_won(bot("medium"), beginner, 30) >= 0.8


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_stronger_bots_take_every_win_and_otherwise_block(level):
    rng, checked = random.Random(1), 0
    for _ in range(60):
        match = one_round()
        while not match.outcome:
            [seat] = match.prompts
            if urgent := winning_columns(match, seat) or winning_columns(match, 1 - seat):
                assert bot(level)(match, seat, rng) in urgent
                checked += 1
            match = match.play(seat, {"column": at_random(match, seat, rng)})
    assert checked > 100


def test_medium_stops_an_open_three_before_it_is_made():
    match = one_round("443")
    assert {bot("medium")(match, 1, random.Random(seed)) for seed in range(10)} <= {2, 5}


def untimed(work=WORK):
    return Budget(work, clock=lambda: 0)


def hard_bot(work):
    return lambda match, seat, rng: hard(match.decision(seat), rng, untimed(work)).column


def safe_game(discs, rng):
    """Random columns after which the round goes on, and the mover has a safe drop."""
    while True:
        columns, own, other = "", 0, 0
        while drops := list(each(safe_drops(own | other, threats(other) & ~own))):
            if len(columns) == discs:
                return columns
            disc = rng.choice(drops)
            columns, own, other = columns + str(column_of(disc)), other, own | disc


@cache
def scores(cells, seat):
    """By column, from plain minimax on the rules' grid: 43 less the disc that wins, or 0."""
    found = {}
    for column, top in enumerate(cells[::6], 1):
        if top == FREE:
            after, cell = drop(cells, column, seat)
            if winning_cells(after, cell):
                return {column: after.count(FREE) + 1}
            found[column] = -max(scores(after, 1 - seat).values(), default=0)
    return found


@pytest.fixture(scope="module")
def endings():
    rng = random.Random(2)
    matches = [one_round(safe_game(rng.randrange(28, 41), rng)) for _ in range(150)]
    return [(match, match.view(None).cells, match.view(None).turn) for match in matches]


def test_threats_are_the_free_cells_where_the_rules_find_a_four():
    rng = random.Random(3)
    for _ in range(100):
        cells = one_round(safe_game(rng.randrange(8, 30), rng)).view(None).cells
        own, other = discs_of(cells, 0)
        assert threats(own) & ~other == sum(
            bit(cell)
            for cell in range(42)
            if cells[cell] == FREE and winning_cells(f"{cells[:cell]}0{cells[cell + 1 :]}", cell)
        )


def test_proofs_agree_with_minimax_for_either_attacker_and_any_horizon(endings):
    answers = []
    for _, cells, seat in endings:
        own, other = discs_of(cells, seat)
        for horizon in range(43 - cells.count(FREE), 43):
            attack, defence = (Proof(untimed(), side, horizon) for side in (seat, 1 - seat))
            for disc in each(safe_drops(own | other, threats(other) & ~own)):
                score = scores(cells, seat)[column_of(disc)]
                answer = attack.succeeds(own, other, disc), defence.succeeds(own, other, disc)
                assert answer == (score >= 43 - horizon, -score < 43 - horizon)
                answers.append(answer)
    assert len(set(answers)) == 3


def test_hard_ends_a_round_perfectly_with_the_soonest_win_or_the_longest_defence(endings):
    results = set()
    for match, cells, seat in endings:
        best = max(scores(cells, seat).values())
        assert scores(cells, seat)[hard_bot(WORK)(match, seat, random.Random(0))] == best
        results.add((best > 0) - (best < 0))
    assert results == {-1, 0, 1}


def test_the_evaluation_adds_up_the_fitted_patterns_and_is_the_same_in_a_mirror():
    assert len(WEIGHTS) == PATTERNS
    rng = random.Random(4)
    for discs in range(36):
        starter, follower = discs_of(one_round(safe_game(discs, rng)).view(None).cells, 0)
        position = starter, follower, threats(starter) & ~follower, threats(follower) & ~starter
        assert evaluate(*position) == sum(WEIGHTS[number] for number in patterns(*position))
        assert evaluate(*position) == evaluate(*map(mirrored, position))


def test_hard_beats_medium_even_on_a_small_budget():
    assert share_won(hard_bot(2500), bot("medium"), 10) >= 0.8


def test_hard_opens_in_the_centre_whichever_seat_starts_the_round():
    match = Match.start("connect_four")
    assert hard_bot(8000)(match, 0, random.Random(0)) == 4
    for turn, column in enumerate("1212121"):
        match = match.play(turn % 2, {"column": int(column)})
    assert match.view(None).cells == EMPTY
    assert hard_bot(8000)(match, 1, random.Random(0)) == 4


@pytest.mark.parametrize("columns", ["", "443", "4453367211762", "274552224131661"])
def test_hard_has_a_move_ready_and_stops_as_soon_as_its_clock_runs_out(columns):
    match, seat, hours = one_round(columns), len(columns) % 2, count(0, 3600)
    budget = Budget(WORK, hours.__next__)
    assert hard(match.decision(seat), random.Random(0), budget) in match.prompts[seat].moves
    assert budget.hurried
    assert next(hours) <= 4 * 3600


@pytest.mark.parametrize("columns", ["443", "4453367211762"])
def test_hard_searches_the_same_on_any_machine_that_is_fast_enough(columns):
    def search(seconds_per_reading):
        readings = count()
        budget = Budget(3000, lambda: next(readings) * seconds_per_reading)
        move = hard(one_round(columns).decision(1), random.Random(0), budget)
        return move, next(readings), budget.hurried

    move, readings, hurried = search(0)
    assert not hurried
    assert search(0.9 * MAX_SECONDS / readings) == (move, readings, False)


def test_a_slow_machine_has_time_left_for_the_later_searches():
    now = 0
    budget = Budget(WORK, lambda: now)
    budget.allow(0.2)
    now = MAX_SECONDS / 2
    with pytest.raises(Spent):
        budget.spend()
    budget.allow(1)
    budget.spend()
