"""Which tables people are looking at. Each open page reports that over its lobby socket.

Being connected is not enough, since a tab may stay open and hidden for days.
"""

from uuid import UUID

from lobby.notifications.models import Viewing


def begin(page_id: UUID, worker_id: str, user_id: int, session_id: str) -> None:
    """Note what a page now shows. The session's id is empty if that is no table."""
    page = Viewing(id=page_id, worker_id=worker_id, user_id=user_id, session_id=session_id)
    Viewing.objects.bulk_create(
        [page], update_conflicts=True, unique_fields=["id"], update_fields=["session_id"]
    )


def end(page_id: UUID) -> None:
    Viewing.objects.filter(pk=page_id).delete()


def carry_over(session_id: str, successor_id: str) -> None:
    """Count those who are looking at a table as looking at its rematch, which is about to open."""
    Viewing.objects.filter(session_id=session_id).update(session_id=successor_id)


def shown_to(user_id: int) -> set[str]:
    return set(Viewing.objects.filter(user=user_id).values_list("session_id", flat=True))
