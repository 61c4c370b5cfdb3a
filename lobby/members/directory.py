"""The list of members. It pages by name and counts nothing, so every page costs the same."""

from collections.abc import Sequence

from django.db.models import QuerySet

from accounts import names
from accounts.models import User
from accounts.sanctions import users_who_may_play
from gameservers.workers import online


def members(name: str = "", *, only_online: bool = False) -> QuerySet[User]:
    """Return the members in order of name. `name` is any part of one, in any case."""
    found = User.objects.order_by("sort_key", "name")
    if part := names.tidy(name):
        if len(part) > names.MAX_LENGTH or not part.isprintable():
            return found.none()
        found = found.filter(sort_key__contains=names.sort_key(part))
    # SQLite tests conditions in the order given, so the cheap test of the name comes first.
    found &= users_who_may_play().filter(is_guest=False)
    return found.filter(pk__in=_shown_online().values("pk")) if only_online else found


def after(found: QuerySet[User], name: str) -> QuerySet[User]:
    """Return those of `members` who come after this name."""
    key = names.sort_key(name)
    return found.filter(sort_key__gte=key).exclude(sort_key=key, name__lte=name)


def online_among(users: Sequence[User]) -> set[int]:
    return set(
        _shown_online().filter(pk__in=[user.pk for user in users]).values_list("pk", flat=True)
    )


def hide_online(user: User, hides: bool) -> None:
    user.hides_online = hides
    user.save(update_fields=["hides_online"])


def _shown_online() -> QuerySet[User]:
    return online.users().filter(hides_online=False)
