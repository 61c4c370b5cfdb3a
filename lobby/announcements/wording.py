"""Writes a message in the current language, from how things stand now.

It reads only what a spectator of a public table may know: the title, the names and the result.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, NamedTuple, Protocol

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.addresses.site import site_origin
from games.engine.sides import count_sides
from gameservers.models import GameSession, Seat, Status
from lobby.announcements.models import Event
from lobby.announcements.plain_text import plain
from lobby.site import identity
from lobby.tables.listing import public_sessions

MAX_ITEMS = 10
# Discord has the lowest limit, of 2,000. The rest is room for the line that counts what is left.
MAX_LENGTH = 1800
MAX_NAMES = 6


class Named(Protocol):
    @property
    def name(self) -> Any: ...


class Topic(NamedTuple):
    find: Callable[[Collection[str]], QuerySet[Any]]
    """Given the subjects' keys, it returns those that are still worth announcing."""
    describe: Callable[[Any], str]
    """It returns a line for one of them, with all that players typed passed through `plain`."""


def message(subjects: Mapping[str, Collection[str]]) -> str:
    """Return one message for these subjects by event, or "" if none of them is still news."""
    items: list[str] = []
    total = 0
    for event in Event:
        topic = TOPICS[event]
        rows = topic.find(subjects.get(event, ()))
        shown = list(rows[:MAX_ITEMS])
        total += len(shown) if len(shown) < MAX_ITEMS else max(rows.count(), MAX_ITEMS)
        items += (f"• {topic.describe(row)}" for row in shown)
    if not items:
        return ""
    heading = _("News from %(site)s") % {"site": plain(identity.current().name)}
    del items[MAX_ITEMS:]
    while _length("\n".join([heading, *items])) > MAX_LENGTH and items:
        items.pop()
    if rest := total - len(items):
        more = ngettext("and %(count)d more", "and %(count)d more", rest) % {"count": rest}
        items.append(f"… {more} {site_origin()}/")
    return "\n".join([heading, *items])


def trial_message() -> str:
    text = _("This is a test from %(site)s. Announcements will appear here.")
    return f"{text % {'site': plain(identity.current().name)}} {site_origin()}/"


def _waiting_tables(ids: Collection[str]) -> QuerySet[GameSession]:
    free_seats = Seat.objects.filter(session=OuterRef("pk"), user_id=None, bot="")
    return public_sessions(statuses=[Status.OPEN]).filter(Exists(free_seats), pk__in=ids)


def _describe_table(session: GameSession) -> str:
    seats = session.seat_list
    free = sum(seat.is_free for seat in seats)
    details = [ngettext("%(count)d free seat", "%(count)d free seats", free) % {"count": free}]
    if session.rated:
        details.append(_("rated"))
    if session.is_slow:
        details.append(_("slow game"))
    text = _("%(name)s is looking for players: %(game)s (%(details)s)") % {
        "name": names_of(seat for seat in seats if seat.user_id == session.creator_id),
        "game": plain(session.title),
        "details": _(", ").join(details),
    }
    return f"{text} {_link(session)}"


def _results(ids: Collection[str]) -> QuerySet[GameSession]:
    """A game in which one person played only bots is practice, and no news."""
    is_person = Q(seats__user_id__isnull=False, seats__bot_account=False)
    finished = public_sessions(statuses=[Status.FINISHED]).filter(pk__in=ids)
    return finished.alias(people=Count("seats", filter=is_person)).filter(people__gte=2)


def _describe_result(session: GameSession) -> str:
    seats = session.seat_list
    won, drawn, lost = (
        names_of(seat for seat in seats if session.result_of(seat.index) == result)
        for result in ("won", "drawn", "lost")
    )
    is_together = count_sides(session.teams, len(seats)) == 1
    if is_together and won:
        text = _("%(game)s: %(winner)s won together")
    elif is_together and not drawn:
        text = _("%(game)s: %(losers)s lost together")
    elif won and lost and not drawn:
        text = _("%(game)s: %(winner)s won against %(losers)s")
    elif drawn and not won and not lost:
        text = _("%(game)s: a tie between %(tied)s")
    elif drawn and not won:
        text = _("%(game)s: a tie between %(tied)s, ahead of %(losers)s")
    else:
        text = _("%(game)s: the game of %(players)s has ended")
    names = {"winner": won, "tied": drawn, "losers": lost, "players": names_of(seats)}
    return f"{text % {'game': plain(session.title), **names}} {_link(session)}"


def names_of(players: Iterable[Named]) -> str:
    names = [plain(player.name) for player in players]
    return _(", ").join(names if len(names) <= MAX_NAMES else [*names[:MAX_NAMES], "…"])


def _link(session: GameSession) -> str:
    return site_origin() + reverse("session", args=[session.pk])


def _length(text: str) -> int:
    """Count as the strictest services do, in UTF-16 code units."""
    return len(text.encode("utf-16-le")) // 2


# Features in a higher layer, such as tournaments, add their own.
TOPICS: dict[str, Topic] = {
    Event.TABLE_WAITING: Topic(_waiting_tables, _describe_table),
    Event.RESULT: Topic(_results, _describe_result),
}
