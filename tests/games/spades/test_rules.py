import pytest

from games.engine import BadSetup, IllegalMove
from games.engine.conformance import ConformanceSuite
from games.engine.layout import STANDARD_DECK
from games.engine.takebacks import is_reversible
from games.spades.scoring import is_decided, score_deal
from tests.games.spades.positions import bid, dealt, ending, play, start

LAST_CARDS = ("2H", "3D", "4C", "5S")


class TestConformance(ConformanceSuite):
    slug = "spades"
    # Random players bid far too high, so a game lasts two or three deals.
    games = 2


def offered(match):
    [prompt] = match.prompts.values()
    return [move.card or move.bid for move in prompt.moves]


def events(match, seat=None):
    return match.frame(seat)["events"]


def finish(**fields):
    """Seat 3 trumps the last trick, which leaves the seats with 4, 0, 3 and 6."""
    return play(ending(*LAST_CARDS, taken=[4, 0, 3, 5], **fields), " ".join(LAST_CARDS))


def test_each_seat_is_dealt_its_own_thirteen_cards_of_the_shuffle():
    match = start()
    [shuffle] = match.draws
    assert shuffle.inputs == list(STANDARD_DECK)
    for seat in range(4):
        hand = match.view(seat).hand
        assert sorted(hand) == sorted(shuffle.result[13 * seat : 13 * seat + 13])
        assert events(match, seat) == [{"kind": "deal", "deal": 1, "first": 0, "hand": hand}]


def test_partners_bids_add_up_to_thirteen_at_most():
    assert offered(start()) == offered(bid(start(), 9)) == list(range(14))
    assert offered(bid(start(), 9, 13)) == [0, 1, 2, 3, 4]
    assert offered(bid(start(), 9, 13, 4)) == [0]
    with pytest.raises(IllegalMove):
        bid(start(), 9, 13, 5)


def test_the_seat_that_bids_first_leads_and_that_passes_on():
    match = start(target=1000)
    for first in (0, 1, 2, 3, 0):
        assert (list(match.prompts), match.prompts[first].kind) == ([first], "bid")
        match = bid(match, 1, 1, 1, 1)
        assert match.prompts[first].kind == "play"
        for _ in range(52):
            match = play(match, offered(match)[0])


def test_suit_must_be_followed_and_a_player_who_cannot_plays_anything():
    match = play(dealt("2H 3C", "KH 2S", "AD 3S", "4H 5H"), "2H")
    assert offered(match) == ["KH"]
    assert offered(play(match, "KH")) == ["AD", "3S"]


@pytest.mark.parametrize(
    ("cards", "winner"),
    [("9H TH 2H 3H", 1), ("2H AD AC KD", 0), ("AH 2S KH AD", 1), ("AH 2S 3S KH", 2)],
)
def test_the_highest_spade_or_card_of_the_suit_led_takes_the_trick_and_leads(cards, winner):
    hands = [f"{card} {rank}C" for card, rank in zip(cards.split(), "2345", strict=True)]
    match = play(dealt(*hands), cards)
    view = match.view(None)
    assert (view.table, view.winner, list(match.prompts)) == (cards.split(), winner, [winner])
    assert view.taken == [seat == winner for seat in range(4)]


def test_spades_are_led_only_once_broken_or_from_a_hand_of_nothing_else():
    assert offered(dealt("2S AS", "2H 3H", "4H 5H", "6H 7H")) == ["2S", "AS"]
    match = dealt("AH 2C AS", "2D 2S 3S", "4H 5H 6H", "7H 8H 9H")
    assert offered(match) == ["2C", "AH"]
    assert offered(play(match, "AH 2D 4H 7H")) == ["2C"]
    assert events(play(match, "AH 2S"))[0]["breaks_spades"]
    assert offered(play(match, "AH 2S 4H 7H")) == ["2D", "3S"]


@pytest.mark.parametrize(
    ("bids", "taken", "bags", "points"),
    [
        ((3, 2), (1, 4), 0, 50),
        ((3, 2), (4, 3), 7, 52),
        ((3, 2), (2, 2), 9, -50),
        ((3, 2), (4, 3), 8, -48),
        ((0, 4), (0, 4), 0, 140),
        ((0, 4), (0, 3), 0, 60),
        ((0, 4), (1, 3), 0, -60),
        ((0, 0), (0, 2), 0, 2),
        ((0, 1), (0, 13), 9, -78),
    ],
)
def test_a_deal_is_scored(bids, taken, bags, points):
    assert score_deal(bids, taken, bags).points == points


def test_a_deal_ends_with_its_scoring_and_the_next_hands():
    match = finish(bids=(2, 0, 2, 7), bags=[8, 3], scores=[55, 20])
    view = match.view(0)
    assert (view.scores, view.bags, view.history) == ([-2, 50], [1, 3], [[-57, 30]])
    assert (view.just_scored, view.last_deal["penalty"]) == (["-57", "+30"], [-100, 0])
    assert (view.deal, len(view.hand), view.bids, view.played) == (2, 13, [None] * 4, [])
    kinds = ["play", "trick", "bags", "score", "nil", "score", "deal"]
    assert [event["kind"] for event in events(match)] == kinds
    assert view.table == list(LAST_CARDS)
    assert bid(match, 3).view(0).table == [None] * 4


@pytest.mark.parametrize(
    ("scores", "deals", "is_over"),
    [
        ((299, -199), 29, False),
        ((300, 299), 5, True),
        ((310, 310), 5, False),
        ((0, -200), 5, True),
        ((-210, -210), 5, False),
        ((10, 10), 30, True),
    ],
)
def test_the_game_ends_at_the_target_or_far_below_unless_level(scores, deals, is_over):
    assert is_decided(scores, deals, 300) == is_over


def test_the_higher_score_wins_and_a_level_thirtieth_deal_is_a_draw():
    match = finish(bids=(4, 1, 3, 5), scores=[240, 260])
    assert (match.view(None).scores, match.draws) == ([310, 320], [])
    assert match.outcome.results == ("lost", "won", "lost", "won")
    level = finish(bids=(4, 1, 3, 5), scores=[0, 10], history=[[0, 0]] * 29)
    assert level.outcome.results == ("drawn",) * 4


def test_a_forfeit_loses_for_the_team_even_if_it_leads():
    match = dealt(*LAST_CARDS, scores=[250, 0]).forfeit(2)
    assert (match.outcome.results, match.outcome.reason) == (("lost", "won") * 2, "forfeit")


@pytest.mark.parametrize("target", [99, 1001])
def test_the_target_has_limits(target):
    with pytest.raises(BadSetup):
        start(target=target)


def test_a_bid_can_be_taken_back_and_a_card_cannot():
    assert is_reversible(start(), 0, bid(start(), 3))
    match = bid(start(), 3, 3, 3, 3)
    assert not is_reversible(match, 0, play(match, offered(match)[0]))
