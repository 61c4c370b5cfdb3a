"""Whether the site is open to anyone, or private and so for members only."""

from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import quick_queries
from accounts.models import User
from accounts.refusal import Refusal
from accounts.singleton import Singleton

View = TypeVar("View")


class Access(Singleton):
    private = models.BooleanField(
        _("private"),
        default=False,
        help_text=_(
            "Only members see players, tables, chat and results. "
            "A stranger sees the site’s name and logo, and needs an invitation to join."
        ),
    )
    members_may_invite = models.BooleanField(
        _("members may invite"),
        default=False,
        help_text=_("Turning this off also stops the invitations that members have made."),
    )

    class Meta:
        verbose_name = _("who may come in")
        verbose_name_plural = _("who may come in")


class PrivateSite(Refusal):
    def __init__(self) -> None:
        message = gettext("This site is private. Log in as a member, or ask for an invitation.")
        super().__init__("private_site", message, 403)


def is_private() -> bool:
    if settings.PARLOUR_ACCESS:
        return bool(settings.PARLOUR_ACCESS == "private")
    return quick_queries.exists(Access, "private")


def is_member(user: User | AnonymousUser | None) -> bool:
    return isinstance(user, User) and not user.is_guest


def admits(user: User | AnonymousUser | None) -> bool:
    """Whether this visitor may see what goes on here. Bans are a separate matter."""
    return is_member(user) or not is_private()


def admitted(users: models.QuerySet[User]) -> models.QuerySet[User]:
    """`admits` as a filter, which adds no query of its own."""
    if settings.PARLOUR_ACCESS:
        return users.filter(is_guest=False) if is_private() else users
    return users.exclude(models.Exists(Access.objects.filter(private=True)), is_guest=True)


def open_to_strangers(view: View) -> View:
    """Mark a view, an API view's class, or one of its methods as open on a private site.

    It must show a stranger nothing but the site's name, its logo and the way in.
    """
    view.is_open_to_strangers = True  # type: ignore[attr-defined]
    return view


def is_open_to_strangers(view: Any, method: str) -> bool:
    view = getattr(view, "view_class", view)
    handler = getattr(view, method.lower(), None)
    return any(hasattr(each, "is_open_to_strangers") for each in (view, handler))
