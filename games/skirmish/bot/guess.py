"""Builds a state that fits a view, guessing at what the view hides."""

from collections import Counter
from itertools import count

from games.engine import Rng
from games.skirmish import decks
from games.skirmish.cards import CARDS
from games.skirmish.starters import STARTERS
from games.skirmish.state import Piece, Row, Side, State, Table
from games.skirmish.types import ROWS, Card, SideView, View

# Both are far above the ids of a real match, so a guessed card is never taken for a seen one.
FIRST_GUESSED_ID = 10_000
FIRST_CREATED_ID = 20_000

_KNOWN_DECKS = [Counter(decks.names(starter.text)) for starter in STARTERS]
_FILLERS = [name for name, face in CARDS.items() if face.tier == "bronze"]


def imagine(view: View, seat: int, rng: Rng) -> State:
    """The seat's turn against an opponent who has passed, and so needs no hand or deck.

    Cards on offer join the hand, from where they can be tried like any other.
    """
    sides = [_visible(index, side) for index, side in enumerate(view.sides)]
    own, ids = sides[seat], count(FIRST_GUESSED_ID)
    own.hand = [_piece(card) for card in (*view.hand, *view.offered)]
    own.deck = [CARDS[name].piece() for name in _deck(own, view.sides[seat].deck_size, rng)]
    own.spare_ids = [next(ids) for _ in own.deck]
    # An empty hand would end the round, and sweep away the board that is to be judged.
    own.hand.append(CARDS[own.leader].piece(next(ids)))
    sides[1 - seat].passed = True
    return State(Table(sides, FIRST_CREATED_ID), view.round, seat, results=list(view.results))


def _deck(own: Side, size: int, rng: Rng) -> list[str]:
    """The rest of the starter deck that is most like the cards seen so far."""
    seen = Counter(piece.name for piece in own.hand + own.units + own.graveyard + own.banished)
    seen[own.leader] = 1
    likeliest = max(_KNOWN_DECKS, key=lambda deck: (deck & seen).total())
    names = [name for name in (likeliest - seen).elements() if CARDS[name].tier != "leader"]
    names += [rng.choice(_FILLERS) for _ in range(size - len(names))]
    rng.shuffle(names)
    return names[:size]


def _visible(seat: int, side: SideView) -> Side:
    rows = [
        Row(seat, name, [*map(_piece, side.rows[name].units)], side.rows[name].weather)
        for name in ROWS
    ]
    graveyard, banished = [*map(_piece, side.graveyard)], [*map(_piece, side.banished)]
    return Side(side.leader.name, rows, graveyard=graveyard, banished=banished)


def _piece(card: Card) -> Piece:
    return Piece(card.id, card.name, card.power or 0, card.armour, card.shield, card.timer)
