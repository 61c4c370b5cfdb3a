"""What the rules may do during a step, besides changing their state."""

from collections.abc import Mapping

import msgspec
from msgspec import Raw, Struct

from games.engine.chance import Chance
from games.engine.types import Event


class Emitted(Struct, frozen=True, gc=False):
    """An encoded event, in the form for everyone and in the forms for seats that know more."""

    public: Raw | None
    private: dict[int, Raw]

    def shown_to(self, seat: int | None) -> Raw | None:
        return self.public if seat is None else self.private.get(seat, self.public)


class Context:
    """Handed to `start`, `apply` and `forfeit`: draw from `chance`, and `emit` what happens."""

    __slots__ = ("chance", "events")

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.events: list[Emitted] = []

    def emit(self, event: Event | None, private: Mapping[int, Event] | None = None) -> None:
        """Tell everyone `event`, except that the seats in `private` get theirs in its place.

        With `event` None, the others hear nothing. Events are encoded at once, so they may refer
        to parts of the state that the rules go on to change.
        """
        self.events.append(
            Emitted(
                None if event is None else _encode(event),
                {seat: _encode(own) for seat, own in private.items()} if private else {},
            )
        )


def _encode(event: Event) -> Raw:
    return Raw(msgspec.json.encode(event))
