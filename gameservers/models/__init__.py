"""The models of sessions, game servers and workers.

Times on the write path are seconds since 1970.
"""

from gameservers.models.ids import SESSION_ID_PATTERN, new_session_id
from gameservers.models.servers import (
    HEARTBEAT_SECONDS,
    HIDDEN_AFTER,
    Feature,
    GameServer,
    GameServerQuerySet,
    SigningKey,
)
from gameservers.models.sessions import (
    MAX_LIVE_TURN_SECONDS,
    GameSession,
    GameSessionQuerySet,
    Record,
    Seat,
    Step,
    new_server_seed,
)
from gameservers.models.slugs import SlugOwner
from gameservers.models.statuses import UNDER_WAY, Status, UnratedReason
from gameservers.models.typed_text import TypedText
from gameservers.models.workers import Attendance, Downtime, Worker

__all__ = [
    "HEARTBEAT_SECONDS",
    "HIDDEN_AFTER",
    "MAX_LIVE_TURN_SECONDS",
    "SESSION_ID_PATTERN",
    "UNDER_WAY",
    "Attendance",
    "Downtime",
    "Feature",
    "GameServer",
    "GameServerQuerySet",
    "GameSession",
    "GameSessionQuerySet",
    "Record",
    "Seat",
    "SigningKey",
    "SlugOwner",
    "Status",
    "Step",
    "TypedText",
    "UnratedReason",
    "Worker",
    "new_server_seed",
    "new_session_id",
]
