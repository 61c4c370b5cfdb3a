import random
from collections import Counter
from functools import cache
from itertools import product

import pytest

from games.dice.odds import worth_of_rolling
from games.dice.rules import Dice
from games.dice.scoring import score
from games.dice.types import Keep, Options, State
from games.engine import Decision, Match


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


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_never_banks_a_sure_loss_in_the_last_round(start, level):
    match = start("111112 666623", target=300, last_round=True)
    match = match.play(0, {"keep": [1] * 5, "then": "bank"})
    assert {match.bot_move(1, level, random.Random(n))["then"] for n in range(20)} == {"roll"}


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
