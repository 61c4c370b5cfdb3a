import random

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from games.engine import Game, Match, bot
from tests.games.engine.high_card import HighCard, State


@pytest.fixture(autouse=True)
def _bounded_by_counts_alone(monkeypatch):
    monkeypatch.setattr(bot, "MAX_SECONDS", 600)


def dealt(cards, rounds=1, key=b"key", game=HighCard):
    """Level but for one point, so that the stake matters."""
    match = Match.start(game(), key=key)
    state = State(rounds, [1, 0], cards)
    return replace(match, state=state, saved=replace(match.saved, state=Raw(json.encode(state))))


def choices(match, level="medium"):
    return [match.bot_move(0, level, random.Random(seed))["stake"] for seed in range(12)]


class HighStakeIsABet(HighCard):
    """A stake of 2 wins with the higher card and loses without. A stake of 1 ties."""

    def apply(self, state, seat, move, context):
        state.rounds_left = 0
        state.scores = list(state.cards) if move.stake == 2 else [0, 0]
        return state


def test_the_search_plays_the_odds_of_what_it_cannot_see():
    assert set(choices(dealt([12, 13], game=HighStakeIsABet))) == {2}
    assert set(choices(dealt([2, 1], game=HighStakeIsABet), "hard")) == {1}


def test_neither_a_secret_nor_the_key_changes_a_choice():
    one = choices(dealt([7, 1], rounds=3, key=b"one"))
    assert one == choices(dealt([7, 13], rounds=3, key=b"other"))
    assert set(one) == {1, 2}


def test_the_easy_level_and_a_game_that_cannot_redeal_play_at_random():
    class NoRedeal(HighStakeIsABet):
        redeal = Game.redeal

    assert set(choices(dealt([13, 1], game=HighStakeIsABet), "easy")) == {1, 2}
    assert set(choices(dealt([13, 1], game=NoRedeal), "hard")) == {1, 2}


def test_a_long_game_is_searched_for_a_count_of_steps_and_so_repeats(monkeypatch):
    class Watched(HighCard):
        def apply(self, state, seat, move, context):
            tried.append(move)
            return super().apply(state, seat, move, context)

    monkeypatch.setattr(bot, "MAX_STEPS", 1000)
    match, tried = dealt([7, 1], rounds=50, game=Watched), []
    first, second = (match.bot_move(0, "hard", random.Random(0)) for _ in range(2))
    assert first == second
    assert tried[:1000] == tried[1000:]


def test_the_search_stops_when_its_time_is_up(monkeypatch):
    class NeverGetsToMove(HighCard):
        def apply(self, state, seat, move, context):
            raise AssertionError

    monkeypatch.setattr(bot, "MAX_SECONDS", -1)
    assert dealt([7, 1], game=NeverGetsToMove).bot_move(0, "hard")["stake"] in (1, 2)
