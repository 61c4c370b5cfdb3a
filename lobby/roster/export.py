"""The members as a CSV file, which spreadsheets open and the import reads."""

from collections.abc import Iterator

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions import Sanction
from lobby import spreadsheets
from lobby.roster import welcome


def download() -> HttpResponse:
    return spreadsheets.download(f"members-{timezone.localdate()}.csv", _rows())


def _rows() -> Iterator[list[object]]:
    yield [_("Name"), _("Email address"), _("Joined"), _("Last login"), _("Status")]
    statuses = _statuses()
    # Only what is left of a deleted account has a bracket in its name.
    members = User.objects.filter(is_guest=False).exclude(name__startswith="[")
    for user in members.order_by("sort_key", "pk").iterator():
        days = [day and timezone.localdate(day) for day in (user.date_joined, user.last_login)]
        yield [user.name, user.email, *days, statuses.get(user.pk, "")]


def _statuses() -> dict[int, str]:
    """Of two that apply, the later one here is given."""
    groups = (
        (_("No password yet"), welcome.waiting().values_list("pk")),
        (_("Bot"), User.objects.filter(is_bot=True).values_list("pk")),
        (_("Staff"), User.objects.filter(is_staff=True).values_list("pk")),
        (_("Deactivated"), User.objects.filter(is_active=False).values_list("pk")),
        (_("Banned"), Sanction.objects.bans().values_list("user")),
    )
    return {user_id: status for status, rows in groups for (user_id,) in rows}
