"""Records as an external server reports them, and as 0.1.0 stored them."""

import zlib

import msgspec

from gameservers.models import Record


def nested(depth):
    value = []
    for _ in range(depth - 1):
        value = [value]
    return value


def reported(move=1, view=1, events=()):
    """A record of one step."""
    return {
        "steps": [{"seat": 0, "move": move, "cause": "move"}],
        "replay": [
            {"public": {"view": 0, "events": []}},
            {"public": {"view": view, "events": events}},
        ],
    }


def store_as_first_release(session, record):
    """With its names, no summary and no limits. Returns its size."""
    seats = [{"user": seat.user_id, "name": seat.name, "bot": None} for seat in session.seats.all()]
    usual = {
        **{"format": 1, "id": session.id, "game": session.game, "version": 1},
        **{"options": session.options, "turn_seconds": session.turn_seconds, "seats": seats},
        **{"loadouts": [None, None], "server_seed": "", "commitment": "", "seeds": []},
        **{"draws": [], "status": "finished", "outcome": {"ranks": [1, 2], "reason": "target"}},
    }
    text = msgspec.json.encode(usual | record)
    Record.objects.filter(session=session).delete()
    Record.objects.create(session=session, data=zlib.compress(text))
    return len(text)
