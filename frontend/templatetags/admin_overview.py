"""The figures on the admin's front page."""

from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from gameservers.admin.listing import FAILED
from gameservers.cleanup import expiry
from gameservers.jobs.models import Job
from gameservers.models import GameServer, GameSession, Status
from gameservers.workers import online
from lobby.moderation.models import Report

register = template.Library()


class Figure(NamedTuple):
    label: str
    number: int
    url: str
    is_work: bool = False
    """Whether a number above zero means that a moderator has work to do."""


@register.simple_tag
def overview(user: User) -> list[Figure]:
    """Return the figures whose lists this member of staff may open."""

    def may_view(app: str, model: str) -> bool:
        return user.has_perm(f"{app}.view_{model}") or user.has_perm(f"{app}.change_{model}")

    figures = []
    if user.has_perm("accounts.view_user"):
        url = reverse("admin:gameservers_gamesession_online")
        figures.append(Figure(_("Online"), online.users().count(), url))
    if may_view("gameservers", "gameserver"):
        url = reverse("admin:gameservers_gameserver_changelist")
        figures.append(Figure(_("External servers up"), GameServer.objects.up().count(), url))
    if may_view("gameservers", "gamesession"):
        url, sessions = reverse("admin:gameservers_gamesession_changelist"), GameSession.objects
        playing, failed = sessions.filter(status=Status.PLAYING), sessions.filter(FAILED)
        figures += [
            Figure(_("Games in play"), playing.count(), f"{url}?status=playing"),
            Figure(_("Expired sessions"), len(expiry.find()), f"{url}?attention=expired", True),
            Figure(_("Rules failed"), failed.count(), f"{url}?attention=failed", True),
        ]
    if may_view("lobby", "report"):
        url = reverse("admin:lobby_report_changelist")
        figures.append(Figure(_("Open reports"), Report.objects.open().count(), url, True))
    if may_view("jobs", "job"):
        url = f"{reverse('admin:jobs_job_changelist')}?state=failed"
        figures.append(Figure(_("Failed jobs"), Job.objects.failed().count(), url, True))
    return figures
