"""The set-up checklist on the admin's front page. Each step is ticked by what is stored."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.access import Access
from accounts.invitations import Invitation
from accounts.models import User
from accounts.sso import links
from lobby.announcements.models import ChatChannel
from lobby.site import identity, mailer
from lobby.site.models import MailServer

register = template.Library()


class Step(NamedTuple):
    text: str
    is_done: bool
    links: dict[str, str]
    """The admin's pages for this step: each link's text, with the name of its route."""
    is_optional: bool = False


@register.inclusion_tag("admin/checklist.html")
def checklist() -> dict[str, Any]:
    steps = _steps()
    needed = [step for step in steps if not step.is_optional]
    return {"steps": steps, "done": sum(step.is_done for step in needed), "needed": len(needed)}


def _steps() -> list[Step]:
    mail_links = {_("Enter the mail server"): "admin:lobby_mailserver_changelist"}
    if mailer.is_configured():
        mail_links = {_("Send a test mail"): "admin:lobby_mailserver_test"}
    members = User.objects.filter(is_guest=False, is_superuser=False)
    return [
        Step(
            _("Give the site your club’s name, logo, colour and house rules."),
            identity.current().has_own_name,
            {_("Name and look"): "admin:lobby_identity_changelist"},
        ),
        Step(
            _("Decide whether it is open to anyone, or private."),
            bool(settings.PARLOUR_ACCESS) or Access.objects.exists(),
            {_("Who may come in"): "admin:accounts_access_changelist"},
        ),
        Step(
            _("Let it send mail, for password links and news of slow games."),
            mailer.is_configured() and MailServer.current().tested_at is not None,
            mail_links,
            is_optional=True,
        ),
        Step(
            _("Bring your members in."),
            Invitation.objects.exists() or members.exists(),
            {
                _("Make an invitation"): "admin:accounts_invitation_add",
                _("Import members"): "admin:lobby_memberimport_changelist",
            },
        ),
        Step(
            _("Let members sign in with Google, Keycloak or the like."),
            links.enabled_provider() is not None,
            {_("Single sign-on"): "admin:accounts_provider_changelist"},
            is_optional=True,
        ),
        Step(
            _("Tell your club’s chat when a table waits for players."),
            ChatChannel.objects.exclude(worked_at=None).exists(),
            {_("Chats for announcements"): "admin:lobby_chatchannel_changelist"},
            is_optional=True,
        ),
    ]
