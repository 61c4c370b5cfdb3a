import random

import pytest

from benchmarks import checkers_endings
from benchmarks.strength import compare
from games.checkers import bot
from games.checkers.positions import START, from_text
from games.engine import Budget, Match, thinking_time
from tests.games.checkers.boards import match_at, paths, play


@pytest.fixture(autouse=True)
def stopped_clock():
    """Only the count of work ends a search, however busy the machine is."""
    with thinking_time.timed_by(lambda: 0.0):
        yield


def hard(match, seed=0, work=3000):
    return list(bot.hard(match.view(None), random.Random(seed), Budget(work)).path)


SHOT = """
      .   .   .   .
    .   d   .   .
      .   d   .   .
    .   .   d   .
      .   .   .   .
    .   l   .   l
      .   .   l   .
    .   .   .   .
"""


def test_hard_gives_one_piece_to_take_two():
    assert hard(match_at(SHOT)) == [15, 18]


def test_a_time_out_gives_no_piece_away():
    match = match_at("." * 14 + "d" + "." * 6 + "l" + "." * 10)
    assert paths(match) == [[15, 18], [15, 19]]
    for seed in range(10):
        assert match.time_out(0, random.Random(seed)).view(None).last == (15, 19)


def test_medium_beats_easy():
    assert compare("checkers", ("medium", "easy"), range(4)).won == 4


def test_a_move_depends_only_on_the_position_and_the_seed():
    match = Match.start("checkers")
    assert hard(match, seed=5) == hard(match, seed=5)


def test_hard_has_a_legal_move_when_it_has_no_time():
    match = Match.start("checkers")
    with thinking_time.limited_to(0):
        assert match.bot_move(0, "hard")["path"] in paths(match)


TWO_AGAINST_ONE = """
      .   .   .   .
    .   .   .   .
      D   D   .   .
    .   .   .   .
      .   .   .   .
    .   .   .   .
      .   .   .   .
    .   .   .   L
"""


def test_the_side_that_is_ahead_avoids_a_repetition_and_the_other_seeks_it():
    match = match_at(TWO_AGAINST_ONE)
    favourite = hard(match)
    match = play(match, favourite, [32, 28], favourite[::-1])
    assert all(hard(match, seed) == [28, 32] for seed in range(3))
    assert hard(play(match, [28, 32])) != favourite


def test_the_side_that_is_ahead_moves_a_man_before_the_fortieth_move():
    match = match_at(TWO_AGAINST_ONE.replace(".", "d", 1), earlier=[START] * 78)
    assert hard(match)[0] == 1


def test_hard_drives_a_perfect_defender_out_of_a_double_corner():
    lengths = checkers_endings.solve(max_kings=2)
    start = from_text("." * 18 + "D...D" + "." * 8 + "L", 0)
    assert checkers_endings.play(start, lengths, random.Random(0)) >= lengths[start] > 10


def test_three_kings_beat_one_that_hides_in_a_double_corner():
    match = match_at("""
          .   .   .   .
        .   .   .   .
          .   D   D   .
        .   D   .   .
          .   .   .   .
        .   .   .   .
          .   .   .   .
        .   .   .   L
    """)
    while not match.outcome:
        match = play(match, hard(match))
    assert match.outcome.ranks == (1, 2)
