"""How the things on a table look: pieces on a grid, and cards."""

from games.engine.layout.values import Colour, Described, Label, Seat, Symbol

STANDARD_DECK = tuple(rank + suit for suit in "CDHS" for rank in "23456789TJQKA")
"""The 52 playing cards, which need no `Card`. Neither does `JOKER`."""
JOKER = "JOKER"


class Piece(Described, frozen=True, tag_field="shape"):
    colour: Colour
    symbol: Symbol = ""
    label: Label = ""
    """What a screen reader and the help page call it. By default, its colour and symbol."""
    seat: Seat | None = None
    """Whose piece it is. A seat's first piece is shown beside its player's name."""


class Disc(Piece, frozen=True, tag="disc"):
    crowned: bool = False


class Tile(Piece, frozen=True, tag="tile"):
    """A square that fills its cell."""


class Mark(Piece, frozen=True, tag="mark"):
    """A symbol with nothing under it, such as a cross or a chess piece."""


class Card(Described, frozen=True):
    """A card of a game's own."""

    text: Label
    """Its rank or title, without its colour. With none, it is known by its symbol."""
    colour: Colour = "black"
    symbol: Symbol = ""
