"""The hidden cards: dealing them, redrawing them, and saying what about them is secret."""

import hashlib
from collections.abc import Sequence

from msgspec.structs import replace

from games.engine import Chance, Rng
from games.skirmish.cards import CARDS
from games.skirmish.state import FIRST_DECK_IDS, LEADER_IDS, Piece, Side, State, Table
from games.skirmish.views import shown


def deal(decks: Sequence[Sequence[str]], chance: Chance) -> Table:
    """Shuffle each seat's deck, given as names, and put its leader in hand."""
    sides, orders = [], []
    for seat, names in enumerate(decks):
        leader = next(name for name in names if CARDS[name].tier == "leader")
        rest = sorted(name for name in names if name != leader)
        orders.append(chance.shuffle(range(len(rest)), rest.__getitem__))
        side = Side.empty(seat, leader)
        side.hand = [CARDS[leader].piece(LEADER_IDS[seat])]
        side.deck = [CARDS[rest[index]].piece() for index in orders[-1]]
        sides.append(side)
    # Sequential ids would reveal when a card was drawn, or that it was redrawn. The ids are
    # scrambled with both shuffles, because a player could try every order of their own deck.
    for side, first in zip(sides, FIRST_DECK_IDS, strict=True):
        side.spare_ids = sorted(
            range(first, first + len(side.deck)),
            key=lambda id: hashlib.sha256(f"{orders}{id}".encode()).digest(),
        )
    return Table(sides)


def redrawable(side: Side) -> list[Piece]:
    return [card for card in side.hand if card.name != side.leader] if side.deck else []


def redraw(side: Side, returned: Piece) -> Piece:
    """Swap a card of the hand for the first in the deck that is not barred, and return that."""
    if returned.name not in side.barred:
        side.barred.append(returned.name)
    deck = side.deck
    at = next((at for at, card in enumerate(deck) if card.name not in side.barred), 0)
    card = side.identify(deck[at])
    side.deck = [*deck[at + 1 :], *deck[:at], returned]
    side.hand[side.hand.index(returned)] = card
    return card


def redeal(state: State, viewer: int | None, rng: Rng) -> State:
    """Reorder the viewer's deck, and put other cards in all that others keep hidden."""
    names = [name for name, face in CARDS.items() if face.tier not in ("leader", "token")]

    def other(card: Piece) -> Piece:
        return CARDS[rng.choice(names)].piece(card.id)

    def disguise(side: Side) -> None:
        side.hand = [card if card.name == side.leader else other(card) for card in side.hand]
        side.deck = [other(card) for card in side.deck]
        side.barred = [rng.choice(names) for _ in side.barred]

    for seat, side in enumerate(state.table.sides):
        if seat == viewer:
            rng.shuffle(side.deck)
        else:
            disguise(side)
    if (suspended := state.suspended) and state.turn is not None:
        # The player's side of `before` must stay, or the recorded answers would not fit it.
        if viewer != 1 - state.turn:
            disguise(suspended.before.sides[1 - state.turn])
        if viewer != state.turn:
            offered = [shown(other(Piece(c.id, c.name))) for c in suspended.choice.offered]
            suspended.choice = replace(suspended.choice, offered=offered)
    return state
