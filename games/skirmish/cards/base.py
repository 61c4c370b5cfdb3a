"""What every card is made of: printed facts on the class, and triggers to override."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from games.skirmish.state import UNSEEN, Piece, Row
from games.skirmish.types import ROWS, RowName, Tier

if TYPE_CHECKING:
    from games.skirmish.play import Play

DEFINED: list[type[Face]] = []


class Face:
    """What is printed on a card. An instance acts for one copy of it, `me`.

    Defining a subclass with a `name` is all it takes to add a card to the game.
    """

    name: ClassVar[str]
    tier: ClassVar[Tier]
    power: ClassVar[int | None] = None
    rows: ClassVar[tuple[RowName, ...]] = ()
    text: ClassVar[str] = ""
    creates: ClassVar[tuple[type[Face], ...]] = ()
    """The cards that it makes, whose texts are shown with its own."""
    older_name: ClassVar[str | None] = None
    """Its name in the one-line form of a deck."""
    doomed: ClassVar[bool] = False
    disloyal: ClassVar[bool] = False
    timer: ClassVar[int] = 0

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "name" in cls.__dict__:
            DEFINED.append(cls)

    def __init__(self, me: Piece) -> None:
        self.me = me

    @classmethod
    def piece(cls, id: int = UNSEEN) -> Piece:
        """A copy at its printed values."""
        return Piece(id, cls.name, cls.power or 0)

    def on_play_while_in_deck(self, play: Play, played: Face) -> None:
        """Its owner has played a card, whose own effect is still to come."""

    def on_fog_while_in_reserve(self, play: Play, fogged: Row) -> bool:
        """Its owner has fogged a row. Deck, then graveyard are asked until one returns True."""
        return False


class Unit(Face):
    rows: ClassVar[tuple[RowName, ...]] = ROWS
    frost_bonus: ClassVar[int] = 0
    """Added to the damage of frost on the opposite row."""
    meal_bonus: ClassVar[int] = 0
    """Added to what its eater gains."""

    def on_deploy(self, play: Play) -> None:
        """It has been played, and stands in its row."""

    def on_deathwish(self, play: Play) -> None:
        """It is being destroyed, and still stands in its row."""

    def on_timer(self, play: Play) -> None:
        """Its side's turn has started `timer` more times."""

    def on_ally_consume(self, play: Play) -> None:
        """A unit of its side has consumed another."""

    def on_last_fog_end(self, play: Play) -> None:
        """The last fog on the board has been cleared or replaced."""


class Special(Face):
    """A special card that needs no aim."""

    def on_cast(self, play: Play) -> None:
        raise NotImplementedError


class UnitSpecial(Face):
    """A special card aimed at a unit of either side."""

    def on_cast(self, play: Play, target: Piece) -> None:
        raise NotImplementedError


class RowSpecial(Face):
    """A special card aimed at a row."""

    enemy_only: ClassVar[bool] = False

    def on_cast(self, play: Play, row: Row) -> None:
        raise NotImplementedError
