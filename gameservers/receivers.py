"""What must follow when a row is deleted, whoever deletes it."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from gameservers.models import GameServer
from gameservers.registry import external_sessions


@receiver(pre_delete, sender=GameServer)
def end_its_sessions(instance: GameServer, **kwargs: Any) -> None:
    external_sessions.end_all(instance)
