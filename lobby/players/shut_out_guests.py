"""Takes guests out of waiting rooms once the site is private, so that no game begins with one."""

from contextlib import suppress
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db import connections
from django.db.models.signals import post_migrate, post_save
from django.dispatch import receiver

from accounts import access
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.jobs import queue
from gameservers.jobs.models import Job
from gameservers.models import Seat, Status
from lobby.tables import seating

UNSEAT_GUESTS = "unseat_guests"


@receiver(post_save, sender=access.Access)
def after_the_admins_choice(instance: access.Access, **kwargs: Any) -> None:
    if instance.private:
        queue.enqueue(UNSEAT_GUESTS)


@receiver(post_migrate)
def after_a_private_start(sender: AppConfig, using: str, **kwargs: Any) -> None:
    """Every start of the site sends this signal."""
    if sender.label != "lobby" or settings.PARLOUR_ACCESS != "private":
        return
    if Job._meta.db_table in connections[using].introspection.table_names():
        queue.enqueue(UNSEAT_GUESTS)


@queue.handles(UNSEAT_GUESTS)
def unseat_guests() -> None:
    if not access.is_private():
        return
    guests = User.objects.filter(is_guest=True)
    waiting = Seat.objects.filter(session__status=Status.OPEN, user_id__in=guests.values("pk"))
    for session_id, user_id in waiting.values_list("session", "user_id"):
        # The table may have filled or closed since, and the guest may have registered.
        with suppress(Refusal, User.DoesNotExist):
            seating.leave(session_id, guests.get(pk=user_id or 0))
