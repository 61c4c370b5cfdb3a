"""The club's events as an iCalendar feed. On a private site, each member has an address for it."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from accounts import access, sanctions
from accounts.models import User
from lobby.site import identity
from lobby.tournaments.models import CalendarKey, Status, Tournament

KEPT_FOR = timedelta(days=60)
MAX_EVENTS = 500
# Nobody knows how long it will take, and a calendar draws an event without a length badly.
USUAL_LENGTH = timedelta(hours=2)


def path_for(user: User | None) -> str:
    if user is None or not access.is_private():
        return reverse("tournament_ics")
    key, _created = CalendarKey.objects.get_or_create(user=user)
    return reverse("tournament_ics", args=[key.secret])


def replace_address(user: User) -> None:
    CalendarKey.objects.filter(user=user).delete()


def admits(secret: str) -> bool:
    key = CalendarKey.objects.select_related("user").filter(secret=secret).first()
    return key is not None and access.admits(key.user) and sanctions.may_play(key.user_id)


def feed(origin: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Parlour//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", identity.current().name)
    timed = Tournament.objects.filter(starts_at__gte=timezone.now() - KEPT_FOR)
    for tournament in timed.order_by("-starts_at")[:MAX_EVENTS]:
        calendar.add_component(_event(tournament, origin))
    return bytes(calendar.to_ical())


def _event(tournament: Tournament, origin: str) -> Event:
    url = origin + tournament.get_absolute_url()
    event = Event()
    event.add("uid", f"tournament-{tournament.pk}@{urlsplit(origin).hostname}")
    event.add("dtstamp", timezone.now())
    event.add("sequence", tournament.revision)
    event.add("dtstart", tournament.starts_at)
    event.add("duration", USUAL_LENGTH)
    event.add("summary", tournament.name)
    event.add("description", f"{tournament.game_title} · {tournament.get_format_display()}\n{url}")
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.status == Status.CANCELLED else "CONFIRMED")
    return event
