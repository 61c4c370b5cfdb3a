import random

import pytest

from games.engine import BadSetup, IllegalMove, Match
from games.engine.conformance import ConformanceSuite

STARTER_WINS = "1212121"
STARTER_LOSES = "12121232"
DRAWN = "547125662261271266215743771576315353334444"
WON_ON_THE_LAST_DISC = "211131416572345677654327654322345677654321"


class TestConformance(ConformanceSuite):
    slug = "connect_four"
    games = 5
    setups = ({}, {"options": {"rounds": 1}}, {"options": {"rounds": 4}})


def play(columns, rounds=3):
    match = Match.start("connect_four", options={"rounds": rounds})
    for column in columns:
        [seat] = match.prompts
        match = match.play(seat, {"column": int(column)})
    return match


def test_blue_starts_and_may_choose_any_column():
    match = play("")
    assert match.frame(0)["prompt"]["moves"] == [{"column": column} for column in range(1, 8)]
    assert match.frame(1)["prompt"] is None
    assert match.frame(None)["events"] == [{"kind": "round_start", "round": 1, "starter": 0}]


def test_discs_land_in_the_lowest_free_cell_numbered_from_the_top_left():
    frame = play("171").frame(None)
    assert frame["view"]["cells"] == "....00" + "." * 35 + "1"
    assert (frame["view"]["last"], frame["view"]["turn"]) == (4, 1)
    assert frame["events"] == [{"kind": "drop", "seat": 0, "column": 1, "cell": 4}]


@pytest.mark.parametrize("column", [4, 0, 8, -1, True, 2.0, "2", None])
def test_a_full_or_unknown_column_is_refused(column):
    with pytest.raises(IllegalMove):
        play("444444").play(0, {"column": column})


@pytest.mark.parametrize("rounds", [0, 10])
def test_a_match_has_one_to_nine_rounds(rounds):
    with pytest.raises(BadSetup):
        play("", rounds)


def test_the_winning_disc_and_line_are_told_before_the_other_seat_starts_a_new_round():
    frame = play(STARTER_WINS).frame(None)
    assert frame["events"] == [
        {"kind": "drop", "seat": 0, "column": 1, "cell": 2},
        {"kind": "round_over", "round": 1, "winner": 0, "line": [2, 3, 4, 5], "wins": [1, 0]},
        {"kind": "round_start", "round": 2, "starter": 1},
    ]
    assert frame["view"] == {
        "cells": "." * 42,
        "turn": 1,
        "round": 2,
        "wins": [1, 0],
        "last": None,
        "line": [],
        "winners": [0],
        "previous": {"cells": "..0000...111" + "." * 30, "last": 2, "line": [2, 3, 4, 5]},
    }


def test_the_end_of_a_round_stays_in_view_until_both_players_have_moved_again():
    assert play(STARTER_WINS + "4").view(None).previous.line == (2, 3, 4, 5)
    assert play(STARTER_WINS + "44").view(None).previous is None


def test_a_line_made_with_the_42nd_disc_wins():
    match = play(WON_ON_THE_LAST_DISC, rounds=1)
    view = match.view(None)
    assert "." not in view.cells
    assert view.last in view.line
    assert (view.wins, match.outcome.ranks) == ((0, 1), (2, 1))


def test_a_full_grid_without_a_line_counts_for_nobody():
    match = play(DRAWN)
    over = {"kind": "round_over", "round": 1, "winner": None, "line": [], "wins": [0, 0]}
    assert match.frame(None)["events"][1] == over
    assert (match.view(None).round, match.outcome) == (2, None)


@pytest.mark.parametrize(
    ("rounds", "winners", "ranks"),
    [
        (1, [None], (1, 1)),
        (2, [0, 1], (1, 1)),
        (2, [0, 0], (1, 2)),
        (3, [1, 1], (2, 1)),
        (3, [0, 1, 0], (1, 2)),
        (3, [0, None, 1], (1, 1)),
        (3, [None, None, 1], (2, 1)),
        (4, [0, 0, None], (1, 2)),
        (5, [1, None, None, 1], (2, 1)),
        (9, [0] * 5, (1, 2)),
    ],
)
def test_a_match_ends_once_the_lead_cannot_be_caught_or_after_its_last_round(
    rounds, winners, ranks
):
    columns = "".join(
        DRAWN if winner is None else STARTER_WINS if winner == index % 2 else STARTER_LOSES
        for index, winner in enumerate(winners)
    )
    match = play(columns, rounds)
    view = match.view(None)
    assert match.outcome.ranks == ranks
    assert (view.round, list(view.winners)) == (len(winners), winners)
    assert view.cells[view.last] != "."


def test_nine_drawn_rounds_take_the_most_turns_that_the_game_states():
    match = play(DRAWN * 9, rounds=9)
    assert match.outcome.ranks == (1, 1)
    assert match.seq == match.game.max_turns(match.options, 2)


def test_a_time_out_drops_one_disc_into_a_random_free_column():
    match = play("444444")
    steps = [match.time_out(0, random.Random(seed)) for seed in range(60)]
    assert match.game.turn_seconds == 20
    assert {move.column for step in steps for move in step.moves} == {1, 2, 3, 5, 6, 7}
    assert {len(step.moves) for step in steps} == {1}


def test_a_time_out_that_ends_a_round_does_not_also_open_the_next():
    match = play(WON_ON_THE_LAST_DISC[:-1]).time_out(1)
    assert match.view(None).cells == "." * 42
    assert list(match.prompts) == [1]


def test_the_leader_loses_by_resigning():
    assert play(STARTER_WINS).forfeit(0).outcome.ranks == (2, 1)
