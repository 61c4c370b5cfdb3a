"""Connects this app's signal receivers and periodic tasks. `AppConfig.ready` imports it."""

from typing import Any

from django.conf import settings
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from gameservers.cleanup import service
from gameservers.cleanup.notices import ExpiryNotices
from gameservers.models import GameServer
from gameservers.registry import external_sessions
from gameservers.workers import periodic

CHECK_SECONDS = 2


@receiver(pre_delete, sender=GameServer)
def end_sessions_of_deleted_server(instance: GameServer, **kwargs: Any) -> None:
    external_sessions.end_all(instance)


periodic.register(external_sessions.end_unreported, CHECK_SECONDS)
if settings.PARLOUR_CLEANUP_SECONDS:
    periodic.register(service.run_briefly, settings.PARLOUR_CLEANUP_SECONDS)
# With Redis, the process that expires a session tells the servers itself.
if not settings.REDIS_URL:
    periodic.register(ExpiryNotices().send, CHECK_SECONDS)
