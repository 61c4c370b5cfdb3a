"""Positions of Spades, written out as hands."""

import msgspec

from games.engine import Match
from games.spades.tricks import Trick, in_order


def with_state(match, **fields):
    state = msgspec.structs.replace(match.copy_state(), **fields)
    saved = msgspec.structs.replace(match.saved, state=msgspec.Raw(msgspec.json.encode(state)))
    return Match.restore("spades", 4, msgspec.to_builtins(match.options), match.key, saved)


def start(seed=0, **options):
    return Match.start("spades", 4, options, key=bytes([seed]) * 32)


def dealt(*hands, bids=(3, 3, 3, 3), **fields):
    """Seat 0 is to lead from these hands, each a text such as "2C QS"."""
    return with_state(
        start(), hands=[in_order(hand.split()) for hand in hands], bids=list(bids), **fields
    )


def ending(*hands, taken, **fields):
    """The last tricks of a deal, after each seat has taken so many with the other cards."""
    held = " ".join(hands).split()
    gone = [rank + suit for suit in "SHDC" for rank in "AKQJT98765432" if rank + suit not in held]
    winners = [seat for seat, count in enumerate(taken) for _ in range(count)]
    assert len(gone) == 4 * len(winners)
    played = [Trick(seat, gone[4 * index :][:4]) for index, seat in enumerate(winners)]
    return dealt(*hands, played=played, **fields)


def play(match, cards):
    for card in cards.split():
        match = match.play(min(match.prompts), {"card": card})
    return match


def bid(match, *bids):
    for each in bids:
        match = match.play(min(match.prompts), {"bid": each})
    return match
