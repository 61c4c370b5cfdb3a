import random

import pytest

from games.engine import BOT_LEVELS
from games.engine.layout import STANDARD_DECK
from games.spades.bot.guessing import Guesser
from games.spades.bot.table import CARDS
from tests.games.spades.positions import bid, ending, play, start, with_state

STRONG = "AS KS QS 9S 4S AH KH 3H AD 5D 2D 7C 6C"
AVERAGE = "KS 8S 3S AH 9H 4H KD 7D 2D JC 8C 5C 3C"
HOPELESS = "4S 2S 8H 5H 3H 2H 9D 4D 2D 7C 6C 4C 3C"
ACE_OF_SPADES = HOPELESS.replace("4S", "AS")


def holding(seat, hand, *others):
    """A new deal in which a seat has this hand, and the seats from 0 on have these cards."""
    hands = [cards.split() for cards in [*others, "", "", "", ""][:4]]
    hands[seat] = hand.split()
    rest = [card for card in STANDARD_DECK if not any(card in cards for cards in hands)]
    random.Random(0).shuffle(rest)
    for cards in hands:
        cards += [rest.pop() for _ in range(13 - len(cards))]
    return with_state(start(), hands=hands)


def choices(match, level):
    """What a bot does, over a few seeds."""
    moves = [match.bot_move(min(match.prompts), level, random.Random(seed)) for seed in range(4)]
    return {value for move in moves for value in move.values()}


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("hand", "sensible"),
    [(STRONG, {7, 8}), (AVERAGE, {2, 3}), (HOPELESS, {0}), (ACE_OF_SPADES, {1})],
)
def test_a_bid_fits_the_hand(level, hand, sensible):
    assert choices(holding(0, hand), level) <= sensible


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_bot_does_not_bid_nil_beside_its_partners(level):
    assert choices(bid(holding(2, HOPELESS), 0, 4), level) == {1}


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_bid_stays_within_what_the_partner_has_left(level):
    assert choices(bid(holding(2, STRONG), 11, 1), level) == {2}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_partners_nil_is_covered_and_a_partners_winner_is_otherwise_left(level):
    def last_to_play(hand, partners_bid):
        match = bid(holding(3, hand, "5H", "QH", "6H"), 3, partners_bid, 3, 4)
        return choices(play(match, "5H QH 6H"), level)

    assert last_to_play(AVERAGE, 0) == {"AH"}
    assert "AH" not in last_to_play(AVERAGE, 3)
    no_hearts = "KS 8S 3S AD KD 9D 7D 2D AC JC 8C 5C 3C"
    assert last_to_play(no_hearts, 0) <= {"KS", "8S", "3S"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_nil_bidder_stays_under_and_an_opponent_leaves_a_nil_its_trick(level):
    hands = holding(3, AVERAGE, "5H", "6H", "TH")
    assert choices(play(bid(hands, 3, 3, 3, 0), "5H 6H TH"), level) == {"9H"}
    assert "AH" not in choices(play(bid(hands, 3, 3, 0, 3), "5H 6H TH"), level)


def test_hard_takes_a_trick_that_its_team_needs_and_ducks_one_that_would_be_a_bag():
    def last_to_play(own_bid):
        hands = ("KH 3H", "4H 2S", "2D 2C", "AH 2H")
        match = ending(*hands, taken=[3, 3, 3, 2], bids=(3, 3, 3, own_bid), bags=[0, 8])
        return play(match, "KH 4H 2C")

    assert choices(last_to_play(3), "hard") == {"AH"}
    assert choices(last_to_play(2), "hard") == {"2H"}
    assert choices(last_to_play(2), "medium") == {"AH"}


def test_hard_takes_a_bag_to_set_the_opponents():
    match = ending("KH 3H", "4H 2S", "2D 2C", "AH 2H", taken=[3, 3, 3, 2], bids=(4, 3, 4, 2))
    assert choices(play(match, "KH 4H 2C"), "hard") == {"AH"}


def test_a_guess_deals_the_unseen_cards_and_respects_a_void():
    no_hearts = "KS 8S 3S AD KD 9D 7D 2D AC JC 8C 5C 3C"
    match = play(bid(holding(1, no_hearts, "5H", "", "6H"), 3, 3, 3, 3), "5H 2D 6H")
    guesser, rng = Guesser(3, match.view(3)), random.Random(0)
    guesses = [hands for _ in range(20) if (hands := guesser.hands(rng))]
    assert len(guesses) > 15
    for guess in guesses:
        hands = [[CARDS[card] for cards in hand for card in cards] for hand in guess]
        assert [*map(len, hands)] == [12, 12, 12, 13]
        assert set().union(*hands) == set(STANDARD_DECK) - {"5H", "2D", "6H"}
        assert set(hands[3]) == set(match.view(3).hand)
        assert not [card for card in hands[1] if card.endswith("H")]


def test_bots_of_every_level_play_a_game_to_its_end():
    match, rng = start(target=100), random.Random(0)
    levels = ["hard", "easy", "medium", "easy"]
    while not match.outcome:
        seat = min(match.prompts)
        match = match.play(seat, match.bot_move(seat, levels[seat], rng))
    assert match.outcome.reason == "points"
