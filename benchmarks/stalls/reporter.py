"""A member's game server that reports whatever record it is given."""

import json
import tempfile
from typing import Any

import httpx

from benchmarks.stalls.rig import Rig
from tests.support.clients import Guest
from tests.support.servers.host import Host


class Reporter:
    def __init__(self, rig: Rig) -> None:
        self._lobby = rig.server
        folder = rig.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="parlour-host-"))
        self._host = rig.cleanup.enter_context(Host(self._lobby, folder))
        self._id = self._host.id

    def prepare(self, record: dict[str, Any]) -> tuple[str, bytes]:
        """A new session on this server, and the body that reports it with this record."""
        session_id = Guest(self._lobby).create("connect_four", server=self._id)
        Guest(self._lobby).join(session_id).raise_for_status()
        outcome = {"ranks": [1, 2], "reason": "target"}
        result = {"session": session_id, "status": "finished", "outcome": outcome, "record": record}
        return session_id, json.dumps(result, separators=(",", ":")).encode()

    def report(self, body: bytes) -> httpx.Response:
        return httpx.post(
            f"{self._lobby.url}/api/v1/servers/{self._id}/results/",
            content=body,
            headers={"Authorization": f"Bearer {self._host.key}"},
            timeout=60,
            trust_env=False,
        ).raise_for_status()


def record_of(steps: int, move: Any = 1, view: Any = 1) -> dict[str, Any]:
    return {
        "steps": [{"seat": 0, "move": move, "cause": "move"}] * steps,
        "replay": [{"public": {"view": view, "events": []}}] * (steps + 1),
    }
