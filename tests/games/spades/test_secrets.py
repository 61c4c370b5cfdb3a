"""No view, prompt, event or error gives away a hand."""

import json
import random
import re

import pytest

from games.engine import IllegalMove
from games.engine.layout import STANDARD_DECK
from tests.games.spades.positions import bid, start


def cards_in(values):
    return set(re.findall(r'"([2-9TJQKA][CDHS])"', json.dumps(values)))


def test_a_frame_names_only_the_viewers_cards_and_those_that_were_played():
    match, rng = start(target=1000), random.Random(0)
    played = set()
    while match.view(None).deal < 3:
        for viewer in (None, 0, 1, 2, 3):
            own = set() if viewer is None else set(match.state.hands[viewer])
            assert own <= cards_in(match.frame(viewer)) <= own | played
        if match.prompts[min(match.prompts)].kind == "bid":
            played = set()
        match = match.time_out(min(match.prompts), rng)
        played |= {move.card for move in match.moves if move.card}


def test_a_card_is_refused_in_the_same_words_whoever_holds_it():
    match = bid(start(), 3, 3, 3, 3)
    for seat in (0, 1):
        reasons = set()
        for card in set(STANDARD_DECK) - set(match.view(seat).hand):
            with pytest.raises(IllegalMove) as refusal:
                match.play(seat, {"card": card})
            reasons.add(str(refusal.value).replace(card, ""))
        [reason] = reasons
        assert not set(re.findall(r"\w+", reason)) & set(STANDARD_DECK)
