"""A session's revision as text, for one worker to send to another."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine import Match, Outcome
from gameservers.sessions.state import SessionState, Snapshot
from gameservers.sessions.steps import StoredStep


class Revision(Struct, array_like=True):
    """The parts of a session's state that can change from one revision to the next."""

    session_id: str
    revision: int
    status: str
    snapshot: Snapshot
    step: StoredStep | None
    outcome: Outcome | None
    end_reason: str
    failure: str

    @classmethod
    def of(cls, state: SessionState) -> "Revision":
        return cls(state.terms.id, *(getattr(state, name) for name in cls.__struct_fields__[1:]))

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def decode(cls, text: str) -> "Revision":
        return msgspec.json.decode(text, type=cls)

    def onto(self, before: SessionState) -> SessionState:
        fields = {name: getattr(self, name) for name in self.__struct_fields__[1:]}
        after = replace(before, match=None, **fields)
        terms, saved = after.terms, after.snapshot.match
        if saved is None or not after.is_running:
            return after
        match = Match.restore(terms.game, len(terms.players), terms.options, after.key, saved)
        return replace(after, match=match)
