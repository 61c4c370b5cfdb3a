import pytest

from games.checkers.positions import START, after, from_text, routes
from games.engine import IllegalMove, Match, Outcome
from games.engine.conformance import ConformanceSuite
from tests.games.checkers.boards import match_at, paths, play
from tests.games.engine.test_verification import check, played

TWO_KINGS = """
      D   .   .   .
    .   .   .   .
      .   .   .   .
    .   .   .   .
      .   .   .   .
    .   .   .   .
      .   .   .   .
    .   .   .   L
"""


class TestConformance(ConformanceSuite):
    slug = "checkers"
    games = 3


def count_sequences(position, length):
    choices = routes(position)
    if length == 1:
        return len(choices)
    return sum(count_sequences(after(position, route), length - 1) for route in choices)


def test_the_move_sequences_from_the_start_are_as_many_as_published():
    counts = [count_sequences(START, length) for length in range(1, 8)]
    assert counts == [7, 49, 302, 1_469, 7_361, 36_768, 179_740]


def test_dark_holds_the_first_twelve_squares_and_moves_first():
    match = Match.start("checkers")
    assert match.view(None).board == "d" * 12 + "." * 8 + "l" * 12
    assert paths(match) == [[9, 13], [9, 14], [10, 14], [10, 15], [11, 15], [11, 16], [12, 16]]
    frame = play(match, [11, 15]).frame(1)
    assert frame["events"] == [{"kind": "step", "seat": 0, "start": 11, "end": 15}]
    assert frame["prompt"]["kind"] == "move"


def test_a_capture_is_compulsory_and_the_prompt_says_so():
    match = play(Match.start("checkers"), [11, 15], [22, 18])
    assert (match.prompts[0].kind, paths(match)) == ("capture", [[15, 22]])
    frame = play(match, [15, 22]).frame(None)
    assert frame["events"] == [{"kind": "capture", "seat": 0, "path": [15, 22], "count": 1}]
    assert frame["view"]["pieces"] == [12, 11]


FORK = """
      .   .   .   .
    .   .   .   .
      .   l   .   .
    .   .   d   .
      .   l   l   .
    .   .   .   .
      .   l   L   .
    .   .   .   .
"""


def test_a_man_captures_only_forward_and_as_far_as_it_can():
    assert paths(match_at(FORK)) == [[15, 22, 31], [15, 24, 31]]


@pytest.mark.parametrize("path", [[15, 22], [15, 31], [15, 6], [15], [], [0, 33], "15-22"])
def test_any_other_path_is_refused(path):
    with pytest.raises(IllegalMove):
        play(match_at(FORK), path)


def test_a_shorter_capture_may_be_chosen():
    match = match_at(FORK.replace("L", "."))
    assert paths(match) == [[15, 22, 31], [15, 24]]


def test_crowning_ends_the_turn_though_a_king_could_jump_on():
    match = play(match_at(FORK), [15, 22, 31])
    assert match.frame(None)["events"] == [
        {"kind": "capture", "seat": 0, "path": [15, 22, 31], "count": 2},
        {"kind": "crown", "seat": 0, "square": 31},
    ]
    assert paths(play(match, [10, 6])) == [[31, 24, 15]]


def test_a_king_goes_one_square_either_way_and_is_not_crowned_again():
    drawing = """
          .   .   .   .
        .   L   .   .
          .   .   .   .
        .   .   .   .
          .   .   .   d
        .   .   .   .
          .   .   .   .
        .   .   .   .
    """
    match = match_at(drawing, seat=1)
    assert paths(match) == [[6, 1], [6, 2], [6, 9], [6, 10]]
    assert [event["kind"] for event in play(match, [6, 1]).frame(None)["events"]] == ["step"]


def test_a_king_may_jump_in_a_circle_through_its_own_square():
    drawing = """
          .   .   .   .
        .   l   .   .
          .   D   .   .
        .   l   l   .
          .   .   .   .
        .   l   l   .
          .   .   .   .
        .   .   .   l
    """
    onward = [[10, 1], [10, 17, 26, 19, 10, 1], [10, 19, 26, 17, 10, 1]]
    assert paths(match_at(drawing)) == onward
    view = play(match_at(drawing.replace("l", ".", 1)), [10, 17, 26, 19, 10]).view(None)
    assert view.board == "." * 9 + "D" + "." * 21 + "l"


def test_a_captured_king_leaves_no_crown_on_its_square():
    match = play(match_at(FORK), [15, 24, 31])
    assert match.state.position == from_text(match.view(None).board, 1)


def test_a_player_with_no_pieces_loses():
    match = play(match_at("." * 14 + "d..l" + "." * 14), [15, 22])
    assert match.outcome == Outcome((1, 2), "no_pieces")
    assert match.frame(None)["events"][-1] == {"kind": "end", "seat": 1, "reason": "no_pieces"}


NEARLY_BLOCKED = """
      .   .   .   .
    .   .   .   .
      .   .   .   .
    .   d   .   .
      .   .   .   .
    l   D   .   .
      .   .   .   .
    .   .   .   .
"""


def test_a_player_who_is_blocked_loses_even_on_the_fortieth_move():
    match = match_at(NEARLY_BLOCKED, earlier=[START] * 79)
    assert play(match, [22, 17]).outcome == Outcome((1, 2), "blocked")
    assert play(match, [22, 18]).outcome == Outcome((1, 1), "forty_moves")


def test_the_third_time_that_a_position_comes_up_is_a_draw():
    there_and_back = [[1, 5], [32, 28], [5, 1], [28, 32]]
    match = play(match_at(TWO_KINGS), *there_and_back, *there_and_back[:3])
    assert match.outcome is None
    assert play(match, [28, 32]).outcome == Outcome((1, 1), "repetition")


def test_forty_moves_each_by_kings_are_a_draw_and_the_last_twenty_are_counted_down():
    # The rounds differ in length, so no position comes up three times.
    dark, light = (
        [1, 6, 2, 7, 10, 14, 9, 5],
        [32, 27, 31, 26, 30, 25, 22, 26, 23, 19, 16, 20, 24, 28],
    )
    match, left = match_at(TWO_KINGS), []
    for move in range(40):
        for squares in (dark, light):
            left.append(match.view(None).moves_to_draw)
            match = play(match, [squares[step % len(squares)] for step in (move, move + 1)])
    assert match.outcome == Outcome((1, 1), "forty_moves")
    assert left[::2] == [None] * 20 + list(range(20, 0, -1))


def test_a_capture_or_the_move_of_a_man_starts_the_count_again():
    for drawing, path in ((NEARLY_BLOCKED, [14, 18]), (FORK.replace("d", "D"), [15, 6])):
        match = play(match_at(drawing, earlier=[START] * 79), path)
        assert (match.outcome, match.view(None).earlier) == (None, [])


def test_a_player_who_resigns_loses():
    assert Match.start("checkers").forfeit(1).outcome == Outcome((1, 2), "forfeit")


def test_the_record_of_a_finished_game_verifies():
    assert "Replaying" in check(played("checkers")).checked[-1]
