"""How events show draws, so that Verify can compare what a player saw with the record.

`games/engine/board/layout/witness.js` does the comparing.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from games.engine.layout.pieces import STANDARD_DECK
from games.engine.layout.values import Described, Key, ViewField

MAX_DECK = 500


class ShowsDraw(Described, frozen=True, tag_field="draw"):
    """Each event of a kind stands for one draw. Its tag is that draw's kind in the record."""

    field: ViewField
    """The event's field with what the viewer is shown, in any order. It is None if nothing is."""


class ShowsRoll(ShowsDraw, frozen=True, tag="roll"):
    """The field has all the faces of a roll."""

    sides: Annotated[int, Meta(ge=2, le=1000)] = 6
    view: ViewField | None = None
    """The view's field that holds the same, whenever this is a step's last event."""


class ShowsDeal(ShowsDraw, frozen=True, tag="shuffle"):
    """The field has the viewer's share of a shuffle: seat 0 gets its first cards, and so on."""

    count: Annotated[int, Meta(ge=1, le=MAX_DECK)]
    """The cards for each seat."""
    deck: Annotated[Sequence[Key | int], Meta(min_length=1, max_length=MAX_DECK)] = STANDARD_DECK
    """What is shuffled, in its order. A server that could choose the order could stack the deck."""
    view: ViewField | None = None
