"""Who did what to whom, and why."""

import logging
from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import reset_link_issued
from lobby.moderation.models import Action, LoggedAction, Report

logger = logging.getLogger(__name__)


def record(
    moderator: User,
    action: Action,
    user: User | None,
    reason: str = "",
    detail: str = "",
    report: Report | None = None,
) -> None:
    LoggedAction.objects.create(
        moderator=moderator,
        moderator_name=moderator.name,
        action=action,
        user=user,
        user_name=user.name if user else report.user_name if report else "",
        reason=reason,
        detail=detail,
        report=report,
    )
    # Log only ids. Names and reasons are personal data, and a log outlives a deleted account.
    logger.info("Moderator %d: %s, user %s.", moderator.pk, action.value, user and user.pk)


@receiver(reset_link_issued)
def log_reset_link(user: User, moderator: User, **kwargs: Any) -> None:
    record(moderator, Action.RESET_LINK, user)
