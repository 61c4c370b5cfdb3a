"""Reads from an ended session who did not turn up for it."""

import msgspec

from games.engine.platform_events import Forfeited
from gameservers.models import GameSession
from gameservers.sessions import replays, store
from gameservers.sessions.state import Snapshot

# The reasons with which a clock forfeits a seat.
FORFEITED_BY_CLOCK = ("absent", "out_of_time")


def absent_seats(session: GameSession) -> set[int]:
    """Return the people who never got ready, or who lost on time without having made a move."""
    snapshot = msgspec.json.decode(session.snapshot, type=Snapshot)
    people = {seat.index for seat in session.seat_list if not seat.bot}
    absent = people - snapshot.seeds.keys()
    saved = snapshot.match
    if saved is None or absent.issuperset(saved.forfeited):
        return absent
    idle = set(saved.forfeited) - (replays.seats_that_moved(session.id) or set())
    for step in store.steps_between(session.id, 0, saved.seq) if idle else ():
        if step.cause == "forfeit" and step.seat in idle:
            forfeit = msgspec.json.decode(step.public.events[0], type=Forfeited)
            if forfeit.reason in FORFEITED_BY_CLOCK:
                absent.add(forfeit.seat)
    return absent
