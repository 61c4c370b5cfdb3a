"""Hands one message to a channel's service, and notes on the channel how that went."""

import re
import threading
from queue import Empty, SimpleQueue

from django.utils import timezone

from gameservers.jobs import queue
from lobby.announcements import addresses
from lobby.announcements.models import ChatChannel, Failure

SEND_TIMEOUT_SECONDS = 20


class NotSent(OSError):
    """Its text holds nothing from the address or from the service's answer, except a status."""

    def __init__(self, failure: Failure, status: int | None = None) -> None:
        super().__init__(reason(failure, status))
        self.failure, self.status = failure, status


def reason(failure: str, status: int | None) -> str:
    return f"{Failure(failure).label}" + (f" (HTTP {status})" if status else "")


def send(channel: ChatChannel, text: str) -> None:
    """Post plain text, or raise `NotSent`. Call this outside any transaction."""
    queue.release_connection()
    error = _post_in_time(channel.address, text)
    # If the admin has replaced the address meanwhile, this says nothing about the new one.
    unchanged = ChatChannel.objects.filter(pk=channel.pk, address=channel.address)
    if error:
        unchanged.update(failure=error.failure, failure_status=error.status)
        raise error
    unchanged.update(worked_at=timezone.now(), failure="", failure_status=None)


def _post_in_time(address: str, text: str) -> NotSent | None:
    # Apprise's own time limit uses a pool whose stuck threads would keep the server from stopping.
    outcome: SimpleQueue[NotSent | None] = SimpleQueue()

    def post() -> None:
        try:
            outcome.put(_post(address, text))
        except Exception:
            # The thread would print the error, and its text may quote the address.
            outcome.put(NotSent(Failure.OTHER))

    threading.Thread(target=post, name="announcement", daemon=True).start()
    try:
        return outcome.get(timeout=SEND_TIMEOUT_SECONDS)
    except Empty:
        return NotSent(Failure.UNREACHABLE)


def _post(address: str, text: str) -> NotSent | None:
    from apprise import Apprise, NotifyFormat  # noqa: PLC0415

    plugin = addresses.plugin_for(address)
    with Apprise(plugin, asset=plugin.asset).notify(text, body_format=NotifyFormat.TEXT) as result:
        return None if result else _diagnosed(" ".join(entry.message for entry in result.logs()))


def _diagnosed(log: str) -> NotSent:
    """Apprise reports a cause only in the words of its log."""
    found = re.search(r"\berror=(\d{3})\b", log)
    if not found:
        return NotSent(Failure.UNREACHABLE if "connection error" in log.lower() else Failure.OTHER)
    status = int(found[1])
    if status in (401, 403, 404, 410):
        return NotSent(Failure.REFUSED, status)
    if status == 429:
        return NotSent(Failure.TOO_OFTEN, status)
    return NotSent(Failure.BROKEN if status >= 500 else Failure.OTHER, status)
