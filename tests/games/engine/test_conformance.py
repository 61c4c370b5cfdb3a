import random

import pytest

from games.engine import Match, Outcome, Prompt
from games.engine.conformance import ConformanceSuite, Nonconformance, check_game
from tests.games.engine.high_card import Dealt, HighCard, Move, Staked


class TestDice(ConformanceSuite):
    slug = "dice"
    games = 7
    setups = (
        {"options": {"target": 150}},
        {"options": {"target": 200, "dice": 10, "hot_dice": False, "last_round": True}},
    )


def test_a_sound_game_with_secrets_passes():
    assert check_game(HighCard(), games=30) == 30 * 7


def test_a_game_for_one_passes_if_resigning_ends_it():
    class Patience(HighCard):
        min_seats = max_seats = 1

        def deal(self, state, context):
            state.cards, state.stakes = context.chance.roll(2, sides=13), {1: 0}
            return state

        def outcome(self, state):
            return None if state.rounds_left else Outcome((1,), "points")

    class Endless(Patience):
        def forfeit(self, state, seat, context):
            return state

    assert check_game(Patience(), games=2) == 2 * 4
    with pytest.raises(Nonconformance, match="must end when its seat forfeits"):
        check_game(Endless())


class LeaksInAView(HighCard):
    def view(self, state, seat):
        view = super().view(state, seat)
        view.extra = sum(state.cards) % 2
        return view


class LeaksInAPrompt(HighCard):
    def prompts(self, state):
        moves = [Move(1), Move(max(state.cards) + 1)]
        return dict.fromkeys(super().prompts(state), Prompt("stake", moves, state.rounds_left))


class LeaksADealToTheWrongSeat(HighCard):
    def deal(self, state, context):
        state = super().deal(state, context)
        context.emit(None, {1: Dealt(0, state.cards[0])})
        return state


class LeaksAnOldSecretInAnEvent(HighCard):
    def apply(self, state, seat, move, context):
        context.emit(Staked(seat, state.cards[seat] > 6))
        return super().apply(state, seat, move, context)


class HasNoMoves(HighCard):
    def prompts(self, state):
        return {0: Prompt("stake", [], 0)} if state.rounds_left == 1 else super().prompts(state)


class AsksNobody(HighCard):
    def prompts(self, state):
        return {} if state.rounds_left == 1 else super().prompts(state)


class MakesItsOwnChance(HighCard):
    generator = random.Random(1)

    def deal(self, state, context):
        state.cards, state.stakes = [self.generator.randrange(13) for _ in "ab"], {}
        return state


class StoresATupleAsAList(HighCard):
    def deal(self, state, context):
        state = super().deal(state, context)
        state.cards = tuple(state.cards)
        return state


class TimesOutIllegally(HighCard):
    def timeout_move(self, decision, rng):
        return Move(0)


class HasACheatingBot(HighCard):
    def bot_move(self, decision, level, rng):
        return Move(9)


class RewardsResigning(HighCard):
    def outcome(self, state):
        return None if state.rounds_left else Outcome((1, 1), "points")


class DeniesItsSecrets(HighCard):
    has_secrets = False


class OutlastsItsBound(HighCard):
    def max_turns(self, options, seats):
        return 2


class NamesASeatInWords(HighCard):
    def apply(self, state, seat, move, context):
        context.emit(Staked("north"))
        return super().apply(state, seat, move, context)


class Raises(HighCard):
    def apply(self, state, seat, move, context):
        return state.cards[5] if move.stake == 2 else super().apply(state, seat, move, context)


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (LeaksInAView, "view or prompt of a spectator leaks"),
        (LeaksInAPrompt, "view or prompt of seat . leaks"),
        (LeaksADealToTheWrongSeat, "events for seat 1 leak"),
        (LeaksAnOldSecretInAnEvent, "events for .* leak"),
        (HasNoMoves, "dead end"),
        (AsksNobody, "dead end"),
        (MakesItsOwnChance, "context.chance"),
        (StoresATupleAsAList, "does not survive storage"),
        (TimesOutIllegally, "time-out move of seat 0 is not legal"),
        (HasACheatingBot, "easy bot of seat 0 chose"),
        (RewardsResigning, "must rank last"),
        (DeniesItsSecrets, "shown different things"),
        (OutlastsItsBound, "max_turns"),
        (NamesASeatInWords, "number of a seat"),
        (Raises, "IndexError"),
    ],
)
def test_a_planted_fault_is_caught(game, problem):
    with pytest.raises(Nonconformance, match=problem):
        check_game(game())


def test_a_fault_comes_with_a_short_game_that_leads_to_it():
    with pytest.raises(Nonconformance) as caught:
        check_game(HasNoMoves())
    playout = caught.value.playout
    assert len(playout.moves) == 3
    assert playout.as_python().count("match.play(") == 3
    match = Match.start(HasNoMoves(), key=playout.key, **playout.start)
    for seat, move in playout.moves:
        match = match.play(seat, move)
    assert not match.time_out(next(iter(match.prompts))).prompts[0].moves
