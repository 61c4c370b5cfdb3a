"""Sends each commit to the other workers that have its session cached, to save them a query."""

import time
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from gameservers.live.session import LiveSession
from gameservers.live.session_cache import SessionCache
from gameservers.sessions.revisions import Revision
from gameservers.tasks import Tasks
from gameservers.workers import bus

FOLLOWING = "following"
COMMITTED = "committed"
# A peer is forgotten after this long. Its stored presence renews the entry every second.
REMEMBER_SECONDS = 5.0


class Following(Struct, array_like=True):
    session_id: str
    worker_id: str
    revision: int
    is_answer: bool


_decode_following = msgspec.json.Decoder(Following).decode


class Peers:
    def __init__(self, worker_id: str, cache: SessionCache, tasks: Tasks) -> None:
        self._worker_id = worker_id
        self._sessions = cache.sessions
        self._tasks = tasks
        self._followers: dict[str, dict[str, float]] = {}
        """For each session, the other workers that have it cached and when each was last seen."""
        self._stops = [
            bus.subscribe(FOLLOWING, self._heard_following),
            bus.subscribe(COMMITTED, self._heard_committed),
        ]

    def stop(self) -> None:
        for stop in self._stops:
            stop()

    def arrived(self, live: LiveSession) -> None:
        if len(live.audience.viewers) == 1:
            bus.tell_others(FOLLOWING, self._following(live, is_answer=False))

    def committed(self, live: LiveSession) -> None:
        if followers := self._followers.get(live.id):
            text = Revision.of(live.state).encode()
            for worker_id in followers:
                bus.tell_worker(worker_id, COMMITTED, text)
        elif not live.audience.viewers:
            # The session was loaded only for a clock or a bot, so its other workers are not known.
            # Tell them all.
            bus.tell_others(bus.REVISIONS, live.id)

    def renew(self, attending: Iterable[tuple[str, str]]) -> None:
        """Record these (session, worker) pairs, and forget those not seen for a while."""
        now = time.monotonic()
        self._followers = {
            session_id: recent
            for session_id, followers in self._followers.items()
            if (recent := {key: at for key, at in followers.items() if at > now - REMEMBER_SECONDS})
        }
        for session_id, worker_id in attending:
            self._followers.setdefault(session_id, {})[worker_id] = now

    def _following(self, live: LiveSession, is_answer: bool) -> str:
        following = Following(live.id, self._worker_id, live.state.revision, is_answer)
        return msgspec.json.encode(following).decode()

    def _heard_following(self, text: str) -> None:
        other = _decode_following(text)
        if (live := self._sessions.get(other.session_id)) is None:
            return
        self._followers.setdefault(live.id, {})[other.worker_id] = time.monotonic()
        # The other worker may have committed before it knew of this one.
        if other.revision > live.state.revision:
            self._tasks.start(object(), live.catch_up())
        if not other.is_answer:
            bus.tell_worker(other.worker_id, FOLLOWING, self._following(live, is_answer=True))

    def _heard_committed(self, text: str) -> None:
        news = Revision.decode(text)
        if live := self._sessions.get(news.session_id):
            self._tasks.start(object(), live.apply_peer_revision(news.revision, news.onto))
