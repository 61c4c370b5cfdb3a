"""What must follow when a row is deleted, whoever deletes it."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from gameservers.models import GameServer
from gameservers.registry import placed


@receiver(pre_delete, sender=GameServer)
def end_its_sessions(instance: GameServer, **kwargs: Any) -> None:
    placed.end_all(instance)
