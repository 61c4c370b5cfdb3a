import random

import pytest

from games.connect_four.grid import drop, winning_cells
from games.engine import Match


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
