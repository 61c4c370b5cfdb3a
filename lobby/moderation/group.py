"""Keeps the Moderators group up to date. None of its permissions may let a member gain others."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group
from django.db.models.signals import m2m_changed, post_migrate
from django.dispatch import receiver

from accounts.models import User

NAME = "Moderators"
PERMISSIONS = (
    "accounts.issue_reset_link",
    "accounts.view_sanction",
    "accounts.view_user",
    "admin.view_logentry",
    "gameservers.change_gameserver",
    "gameservers.change_gamesession",
    "gameservers.delete_gamesession",
    "gameservers.view_gameserver",
    "gameservers.view_gamesession",
    "gameservers.view_seat",
    "lobby.change_sitenotice",
    "lobby.change_tournament",
    "lobby.moderate",
    "lobby.view_loggedaction",
    "lobby.view_report",
    "lobby.view_sitenotice",
)


@receiver(post_migrate)
def keep_up_to_date(sender: AppConfig, using: str, apps: Any = installed, **kwargs: Any) -> None:
    if sender.label != "lobby":
        return
    try:
        groups, permissions = (apps.get_model("auth", name) for name in ("Group", "Permission"))
    except LookupError:
        return
    # Django makes each app's permissions in turn, and some have not had theirs yet.
    for config in installed.get_app_configs():
        create_permissions(config, verbosity=0, using=using, apps=apps)
    stored = permissions.objects.using(using).values_list(
        "content_type__app_label", "codename", "pk"
    )
    group, _created = groups.objects.using(using).get_or_create(name=NAME)
    group.permissions.set(pk for app, code, pk in stored if f"{app}.{code}" in PERMISSIONS)


@receiver(m2m_changed, sender=User.groups.through)
def open_the_admin_to_members(
    instance: User | Group, action: str, pk_set: set[int] | None, **kwargs: Any
) -> None:
    """Joining makes a member staff. Leaving undoes that, unless they have other rights."""
    if action not in ("post_add", "post_remove") or not pk_set:
        return
    user_ids, group_ids = (
        ({instance.pk}, pk_set) if isinstance(instance, User) else (pk_set, {instance.pk})
    )
    if not Group.objects.filter(pk__in=group_ids, name=NAME).exists():
        return
    users = User.objects.filter(pk__in=user_ids)
    if action == "post_add":
        users.filter(is_guest=False).update(is_staff=True)
    else:
        users.filter(is_superuser=False, groups=None, user_permissions=None).update(is_staff=False)
    if isinstance(instance, User):
        instance.refresh_from_db(fields=["is_staff"])
