"""Games in teams, against the game and alone, as the engine plays and checks them."""

import random

import pytest

from games.engine import IllegalMove, Match, Outcome, Teams, Together, catalog
from games.engine.conformance import Nonconformance, check_game
from games.engine.sides import has_bots, teams_at
from games.engine.walkover import end_if_only_bots_remain
from tests.support import plugins
from tests.support.team_games import Crew, Pairs, Party, Patience

WON, DRAWN, LOST = "won", "drawn", "lost"


def played(game, *numbers, seats=None, **options):
    match = Match.start(game, seats or len(numbers), options)
    for seat, number in enumerate(numbers):
        match = match.play(seat, {"number": number})
    return match


@pytest.mark.parametrize(
    ("seats", "options", "teams"),
    [
        (4, {"mode": "together"}, (0, 0, 0, 0)),
        (1, {"mode": "together"}, None),
        (4, {"mode": "teams"}, (0, 1, 1, 1)),
        (6, {"mode": "teams"}, (0, 1, 2, 0, 1, 2)),
        (3, {"mode": "teams"}, None),
        (6, {"mode": "free"}, None),
    ],
)
def test_the_first_declaration_that_fits_gives_the_teams(seats, options, teams):
    sides = [
        Together(when={"mode": "together"}),
        Teams([0, 1, 1, 1]),
        Teams(3, when={"mode": "teams"}),
    ]
    assert teams_at(sides, seats, options) == teams


@pytest.mark.parametrize("own", [6, [0, 1], False, property(lambda _: 1 / 0), lambda _: [0, 0]])
def test_an_older_plug_in_may_use_the_names_for_itself(own):
    game = type("Older", (Pairs,), {"sides": own, "bots": own, "teams": own})()
    assert Match.start(game, 4).teams is None
    assert has_bots(game)


@pytest.mark.parametrize(
    ("match", "results"),
    [
        (played(Pairs(), 3, 2, 2, 2), (WON, LOST, WON, LOST)),
        (played(Pairs(), 3, 2, 1, 2), (DRAWN,) * 4),
        (played(Pairs(), 3, 2, 2, 2, partners=False), (WON, LOST, LOST, LOST)),
        (played(Pairs(), 3, 1, 3, seats=4).forfeit(2), (LOST, WON, LOST, WON)),
        (played(Pairs(), 3, seats=4).agree_draw(), (DRAWN,) * 4),
        (played(Crew(), 3, 3), (WON, WON)),
        (played(Crew(), 3, 1), (LOST, LOST)),
        (played(Crew(), 3, 3, seats=3).forfeit(2), (WON, WON, LOST)),
        (played(Patience(), 3), (WON,)),
        (played(Patience(), 2), (LOST,)),
    ],
)
def test_every_seat_has_a_result_which_a_restart_keeps(match, results):
    assert match.outcome.results == results
    options = {"partners": match.options.partners}
    restored = Match.restore(match.game, match.seats, options, match.key, match.saved)
    assert restored.outcome == match.outcome


def test_there_is_nobody_to_agree_a_draw_with_against_the_game():
    with pytest.raises(IllegalMove):
        Match.start(Crew(), 2).agree_draw()


def test_an_older_plug_ins_tests_may_compare_an_outcome_without_results():
    outcome = played(Pairs(), 3, 2, 2, 2, partners=False).outcome
    assert {outcome} == {Outcome((1, 2, 2, 2), "sum")}
    assert Outcome.together(2, True, "sum") != Outcome((1, 1), "sum")


def test_places_follow_results_before_ranks():
    assert Outcome((1, 2, 3), "roles", (WON, LOST, WON)).places == (1, 3, 2)
    assert Outcome((1, 1, 3), "points").settled(forfeited=[0]).places == (3, 1, 2)


class PlaysOn(Pairs):
    def outcome(self, state):
        return None if None in state.numbers else super().outcome(state)


@pytest.mark.parametrize(
    ("game", "results"), [(PlaysOn(), (LOST, WON, LOST, WON)), (Crew(), (LOST,) * 4)]
)
def test_a_walkover_follows_the_teams(game, results):
    match = end_if_only_bots_remain(Match.start(game, 4).forfeit(0), bots=[1, 2, 3])
    assert match.outcome.results == results


class Shy(Crew):
    """Naming 1 gives the best rank, and loses the game for everyone."""

    def outcome(self, state):
        ended = super().outcome(state)
        return ended and Outcome(tuple(state.numbers), "threes", ended.results)


@pytest.mark.parametrize(
    "match",
    [
        played(Pairs(), 2, 2, 2, seats=4),
        played(Crew(), 3, seats=3),
        played(Shy(), seats=2),
        played(Patience(), seats=1),
    ],
)
def test_the_search_plays_for_its_side(match):
    (seat,) = match.prompts
    assert match.bot_move(seat, "medium", random.Random(1)) == {"number": 3}


def test_a_game_without_bots_has_no_bot_move():
    with pytest.raises(ValueError, match="Party has no bots"):
        Match.start(Party(), 2).bot_move(0)


@pytest.mark.parametrize("game", [Pairs(), Crew(), Party(), Patience()])
def test_each_kind_of_game_conforms(game):
    assert check_game(game, 6) > 6


def ending_with(base, change):
    def outcome(self, state):
        ended = base.outcome(self, state)
        return ended and change(ended)

    return type("Faulty", (base,), {"outcome": outcome})()


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (ending_with(Crew, lambda end: Outcome(end.ranks, "")), "Use `Outcome.together`"),
        (ending_with(Crew, lambda end: Outcome(end.ranks, "", (WON,))), "for each seat"),
        (ending_with(Pairs, lambda end: Outcome((1, 2, 3, 4), "")), "are partners"),
        (ending_with(Pairs, lambda end: Outcome((1, 1, 1, 1), "")), "must rank last"),
        (
            ending_with(Pairs, lambda end: Outcome(end.ranks[::-1], "", end.results)),
            "a better result",
        ),
        (PlaysOn(), "all teams but one"),
    ],
)
def test_the_kit_finds_results_that_do_not_fit_the_teams(game, problem):
    with pytest.raises(Nonconformance, match=problem):
        check_game(game, 1, seats=4)


class Gappy(Pairs):
    sides = Teams([0, 2, 0, 2])


class Misspelt(Pairs):
    sides = Teams(2, when={"partner": True})


@pytest.mark.parametrize(("name", "problem"), [("Gappy", "no gaps"), ("Misspelt", "'partner'")])
def test_a_plug_in_with_bad_sides_is_left_out(tmp_path, name, problem):
    plugins.declare(tmp_path, bad=f"{__name__}:{name}")
    with plugins.visible(tmp_path):
        assert problem in dict(catalog.plugins().left_out)["bad"]
