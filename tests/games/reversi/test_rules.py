import random

import msgspec
import pytest

from games.engine import Chance, Context, IllegalMove, Match, Setup
from games.engine.conformance import ConformanceSuite
from games.reversi.rules import Reversi, open_squares
from games.reversi.types import Move, Options, State

GAME = Reversi()
BLACK_IS_PASSED_OVER = "d3 c3 b3 b2 f5 a3 a1 c1"
WHITE_IS_WIPED_OUT = "d3 c3 b3 d2 e1 d6 d7 e3 f4"


class TestConformance(ConformanceSuite):
    slug = "reversi"
    games = 3


def play(squares):
    match = Match.start("reversi")
    for square in squares.split():
        [seat] = match.prompts
        match = match.play(seat, {"square": square})
    return match


def cells(drawing):
    """A board from a drawing of its top rows."""
    return "".join(drawing.split()).ljust(64, ".")


def after_black_plays(square, drawing):
    board = cells(drawing)
    state = State(board, 0, open_squares(board, 0))
    assert square in state.playable
    return GAME.apply(state, 0, Move(square), Context(Chance(b"")))


def count_sequences(state, length, context):
    [(seat, prompt)] = GAME.prompts(state).items()
    if length == 1:
        return len(prompt.moves)
    states = (
        GAME.apply(msgspec.structs.replace(state), seat, move, context) for move in prompt.moves
    )
    return sum(count_sequences(after, length - 1, context) for after in states)


def test_black_starts_from_e4_and_d5():
    match = play("")
    assert match.frame(None)["view"] == {
        "board": cells("""
            ........
            ........
            ........
            ...wb...
            ...bw...
        """),
        "turn": 0,
        "discs": [2, 2],
        "last": None,
    }
    assert match.frame(0)["prompt"]["moves"] == [{"square": s} for s in ("d3", "c4", "f5", "e6")]
    assert match.frame(1)["prompt"] is None


@pytest.mark.parametrize(
    ("length", "count"), list(enumerate([4, 12, 56, 244, 1396, 8200, 55092], 1))
)
def test_the_number_of_move_sequences_is_the_known_one(length, count):
    context = Context(Chance(b""))
    start = GAME.start(Setup(2, Options(), (None, None)), context)
    assert count_sequences(start, length, context) == count


def test_a_move_is_shown_and_told():
    frame = play("d3").frame(None)
    assert frame["events"] == [{"kind": "place", "seat": 0, "square": "d3", "turned": 1}]
    assert [frame["view"][field] for field in ("turn", "discs", "last")] == [1, [4, 1], "d3"]


@pytest.mark.parametrize("square", ["a1", "d4", "e4", "e3", "D3", "i9", "", 19, None])
def test_a_square_that_is_taken_unknown_or_turns_nothing_is_refused(square):
    with pytest.raises(IllegalMove):
        play("").play(0, {"square": square})


def test_lines_turn_in_all_eight_directions():
    before = """
        b..b..b.
        .w.w.w..
        ..www...
        bww.wwwb
        ..www...
        .w.w.w..
        b..w..w.
        ...b...b
    """
    assert after_black_plays("d4", before).board == cells("""
        b..b..b.
        .b.b.b..
        ..bbb...
        bbbbbbbb
        ..bbb...
        .b.b.b..
        b..b..b.
        ...b...b
    """)


def test_a_line_turns_only_up_to_the_first_own_disc_and_turned_discs_trap_nothing():
    before = """
        .wbwb...
        ww......
        .b......
        b.......
    """
    assert after_black_plays("a1", before).board == cells("""
        bbbwb...
        ww......
        .b......
        b.......
    """)


def test_the_longest_line_has_six_discs():
    assert after_black_plays("h1", "bwwwwww.").board == cells("bbbbbbbb")


@pytest.mark.parametrize(
    "drawing",
    [
        "......bw ........",
        "........ wb......",
        ".......b w.......",
        ".......b ........ w.......",
        "b......w ........",
        ".b...... w....... ........",
    ],
)
def test_no_line_wraps_around_the_board(drawing):
    assert open_squares(cells(drawing), 0) == []


def test_a_player_with_no_move_is_passed_over_and_the_other_gets_a_new_turn():
    before, match = play(BLACK_IS_PASSED_OVER[:-3]), play(BLACK_IS_PASSED_OVER)
    assert match.frame(None)["events"][1:] == [{"kind": "pass", "seat": 0}]
    assert list(before.prompts) == list(match.prompts) == [1]
    assert match.prompts[1].turn != before.prompts[1].turn


def test_the_game_ends_when_neither_can_move_and_nobody_is_passed_over():
    match = play(WHITE_IS_WIPED_OUT)
    assert (match.outcome.ranks, match.outcome.reason) == ((1, 2), "discs")
    assert (match.view(None).discs, match.view(None).turn) == ([13, 0], None)
    assert [event["kind"] for event in match.frame(None)["events"]] == ["place"]


@pytest.mark.parametrize(("far_row", "ranks"), [("ww", (1, 2)), ("www", (1, 1)), ("wwww", (2, 1))])
def test_more_discs_win_and_equal_numbers_draw(far_row, ranks):
    state = after_black_plays("c1", f"bw...... ........ ........ {far_row}")
    assert GAME.outcome(state).ranks == ranks


@pytest.mark.parametrize(("seat", "ranks"), [(0, (2, 1)), (1, (1, 2))])
def test_whoever_resigns_loses_whatever_the_discs(seat, ranks):
    outcome = play("d3").forfeit(seat).outcome
    assert (outcome.ranks, outcome.reason) == (ranks, "forfeit")


def test_a_time_out_places_one_disc_even_if_the_opponent_is_then_passed_over():
    match, rng, passes = play(""), random.Random(0), 0
    while not match.outcome:
        [seat] = match.prompts
        if seat == 0:
            match = match.play(seat, rng.choice(match.prompts[seat].moves))
        else:
            match = match.time_out(seat, rng)
            assert len(match.moves) == 1
            passes += list(match.prompts) == [seat]
    assert passes
