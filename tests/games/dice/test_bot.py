import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from games.dice.odds import STEP, turn_endings, worth_of_rolling
from games.dice.rules import Dice
from games.dice.scoring import score
from games.dice.types import Keep, Options, State
from games.engine import BOT_LEVELS, Decision, Match, bot


@cache
def rolls(dice):
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice))


@pytest.mark.parametrize(("hot_dice", "average"), [(True, 66.510), (False, 60.028)])
def test_the_medium_bots_own_choices_average_the_most_points_per_turn(hot_dice, average):
    game, options = Dice(), Options(target=100_000, hot_dice=hot_dice)

    @cache
    def worth(dice, stake):
        total = 0
        for roll, ways in rolls(dice).items():
            state = State(options, [0, 0], roll=roll, kept=[Keep((), stake)])
            if prompt := game.prompts(state).get(0):
                decision = Decision(0, options, game.view(state, 0), prompt)
                move = game.bot_move(decision, "medium", None)
                won, left = stake + score(move.keep), dice - len(move.keep) or 6
                total += ways * (won if move.then == "bank" or won > 2000 else worth(left, won))
        return total / 6**dice

    assert worth(6, 0) == pytest.approx(average, abs=0.0005)
    assert worth_of_rolling(6, 0, 6, hot_dice) == pytest.approx(average, abs=0.0005)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_banks_as_soon_as_that_wins(start, level):
    match = start("123456", target=210)
    assert match.bot_move(0, level) == {"keep": [1, 2, 3, 4, 5, 6], "then": "bank"}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_never_banks_a_sure_loss_in_the_last_round(start, level):
    match = start("111112 666623", target=300, last_round=True)
    match = match.play(0, {"keep": [1] * 5, "then": "bank"})
    assert {match.bot_move(1, level, random.Random(n))["then"] for n in range(20)} == {"roll"}


def test_the_levels_that_fill_tables_think_outside_the_servers_process():
    assert [level for level in BOT_LEVELS if bot.is_slow(Dice(), level)] == ["medium", "hard"]


def test_medium_beats_easy_more_often_than_not():
    rng, wins = random.Random(1), Counter()
    for game in range(200):
        levels = ("easy", "medium") if game % 2 else ("medium", "easy")
        match = Match.start("dice", key=rng.randbytes(32))
        while not match.outcome:
            [seat] = match.prompts
            match = match.play(seat, match.bot_move(seat, levels[seat], rng))
        wins[levels[match.outcome.ranks.index(1)]] += 1
    assert wins["medium"] > 110 > wins["easy"] > 20


@pytest.mark.parametrize(("hot_dice", "average"), [(True, 66.510), (False, 60.028)])
def test_the_ways_that_a_turn_can_end_add_up_to_its_average(hot_dice, average):
    banks, busts = turn_endings(6, hot_dice)
    assert sum(banks) + sum(busts) == pytest.approx(1, abs=0.0001)
    mean = sum(STEP * stake * chance for stake, chance in enumerate(banks))
    assert mean == pytest.approx(average, abs=0.01)


def choice(level, scores, roll, stake, out=(), last_turns=None, **options):
    game, options = Dice(), Options(**options)
    kept = [Keep((), stake)]
    state = State(options, scores, roll=roll, kept=kept, out=list(out), last_turns=last_turns)
    decision = Decision(0, options, game.view(state, 0), game.prompts(state)[0])
    return game.bot_move(decision, level, None).then


@pytest.mark.parametrize("scores", [[500, 990], [500, 0, 990, 100]])
def test_hard_risks_a_good_turn_when_any_rival_is_about_to_win(scores):
    assert choice("medium", scores, (1, 2, 3), 100) == "bank"
    assert choice("hard", scores, (1, 2, 3), 100) == "roll"


def test_hard_does_not_fear_a_rival_who_has_left():
    assert choice("hard", [500, 400, 990], (1, 2, 3), 100, out=[2]) == "bank"


def test_hard_banks_sooner_when_it_is_far_ahead():
    def first_bank(level):
        stakes = range(0, 300, 5)
        return next(s for s in stakes if choice(level, [700, 200], (1, 2, 3, 4, 6), s) == "bank")

    assert first_bank("hard") < first_bank("medium")


def test_hard_builds_a_lead_when_a_close_rival_may_reply():
    position = [990, 995], (1, 2, 2, 3, 4, 6), 0
    assert choice("hard", *position) == "bank"
    assert choice("hard", *position, last_round=True) == "roll"


def test_hard_plays_for_points_when_a_reply_has_many_dice():
    for stake in range(0, 400, 20):
        position, options = ([500, 900], (1, 2, 3), stake), {"dice": 8, "last_round": True}
        assert choice("hard", *position, **options) == choice("medium", *position, **options)


def test_hard_rolls_five_dice_rather_than_settle_for_a_tie():
    last = {"last_turns": [0], "last_round": True}
    assert choice("hard", [990, 1000], (1, 2, 2, 3, 4, 6), 0, **last) == "roll"


def test_hard_keeps_its_lead_when_the_player_who_ended_the_game_has_left():
    last = {"last_turns": [0, 1], "last_round": True, "out": [2]}
    assert choice("hard", [900, 100, 1000], (1, 2), 100, **last) == "bank"


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (8, {"target": 50, "last_round": True}),
        (3, {"target": 333, "dice": 5, "hot_dice": False, "last_round": True}),
        (2, {"target": 2001, "dice": 10}),
        (5, {"target": 400, "dice": 7, "hot_dice": False}),
    ],
)
def test_hard_bots_finish_a_game_with_any_options(seats, options):
    match = Match.start("dice", seats, options, bytes(32))
    for _ in range(500):
        [seat] = match.prompts
        match = match.play(seat, match.bot_move(seat, "hard"))
        if match.outcome:
            break
    assert match.outcome.reason == "target"


def test_hard_plays_for_points_while_the_target_is_far_off():
    for stake in range(0, 200, 10):
        position = [0, 500], (1, 2, 3, 4), stake
        assert choice("hard", *position, target=100_000) == choice("medium", *position)
