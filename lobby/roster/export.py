"""The members as a CSV file, which spreadsheets open and the import reads."""

import csv

from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions import Sanction
from lobby.roster import cells, welcome

# Excel splits a CSV file at the list separator of the computer's region.
SEPARATORS = {"ru": ";"}


def download() -> HttpResponse:
    disposition = content_disposition_header(True, f"members-{timezone.localdate()}.csv")
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = disposition or ""
    # Without this mark, Excel reads the file in the computer's legacy code page.
    response.write("\N{BYTE ORDER MARK}")
    separator = SEPARATORS.get(get_language() or "", ",")
    writer = csv.writer(response, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerow([_("Name"), _("Email address"), _("Joined"), _("Last login"), _("Status")])
    statuses = _statuses()
    # Only what is left of a deleted account has a bracket in its name.
    members = User.objects.filter(is_guest=False).exclude(name__startswith="[")
    for user in members.order_by("sort_key", "pk").iterator():
        days = [day and timezone.localdate(day) for day in (user.date_joined, user.last_login)]
        texts = map(cells.as_text, (user.name, user.email))
        writer.writerow([*texts, *days, statuses.get(user.pk, "")])
    return response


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
