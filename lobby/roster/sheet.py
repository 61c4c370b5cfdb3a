"""The sheet of welcome links to print and cut up, a part at a time."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.passwords.reset_links import WELCOME_DAYS
from lobby.roster import welcome

SLIPS_PER_PART = 200


@dataclass(frozen=True)
class Slip:
    user: User
    link: str

    @property
    def qr_code(self) -> str:
        """An image, as a data URI."""
        import segno  # noqa: PLC0415

        # Any mask is valid, and searching for the best takes three quarters of the time.
        code = segno.make_qr(self.link, error="m", mask=2)
        return code.svg_data_uri(light="#fff", omitsize=True)


@dataclass(frozen=True)
class Part:
    slips: list[Slip]
    remaining: int
    """How many people come after this part."""
    last_day: date


def part(users: QuerySet[User], after: int) -> Part:
    """Parts follow a user's id, so that nobody is skipped when others use their links meanwhile."""
    rest = users.filter(pk__gt=after).select_related("imported").order_by("pk")
    slips = [Slip(user, welcome.link(user)) for user in rest[:SLIPS_PER_PART]]
    last_day = timezone.localdate() + timedelta(days=WELCOME_DAYS)
    return Part(slips, max(rest.count() - len(slips), 0), last_day)
