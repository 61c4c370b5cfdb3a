"""Filters and paging for the admin's list of sessions. None of them scans the whole table."""

from datetime import timedelta
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin.search import MAX_SEARCH_LENGTH
from accounts.models import User
from gameservers.cleanup import expiry
from gameservers.models import GameServer, GameSession, Seat, Status
from gameservers.offers import offers

Sessions = QuerySet[GameSession]
Choices = list[tuple[str, str]]

MAX_COUNTED = 10_000
FAILED = Q(status=Status.PLAYING, failure__gt="")
AGES = {
    "hour": (_("Under an hour"), "gte", timedelta(hours=1)),
    "day": (_("Under a day"), "gte", timedelta(days=1)),
    "week": (_("Under a week"), "gte", timedelta(weeks=1)),
    "over-hour": (_("Over an hour"), "lt", timedelta(hours=1)),
    "over-day": (_("Over a day"), "lt", timedelta(days=1)),
    "over-month": (_("Over 30 days"), "lt", timedelta(days=30)),
}


class BoundedPaginator(Paginator[GameSession]):
    @cached_property
    def count(self) -> int:
        sessions: Any = self.object_list
        # Counting the status lets the database answer from an index, without reading any row.
        return int(sessions.order_by().values("status")[:MAX_COUNTED].count())


def matching(sessions: Sessions, term: str) -> Sessions:
    """Search by id or by part of a player's name.

    Names are found through users, which is indexed.
    """
    # PostgreSQL refuses a NUL even as something to look for.
    term = term.replace("\0", "").strip()[:MAX_SEARCH_LENGTH]
    if not term:
        return sessions
    if GameSession.objects.filter(pk=term).exists():
        return sessions.filter(pk=term)
    players = User.objects.filter(name__contains_any_case=term)
    seats = Seat.objects.filter(user_id__in=players.values("pk"))
    return sessions.filter(pk__in=seats.values("session"))


class AttentionFilter(admin.SimpleListFilter):
    title = _("need of attention")
    parameter_name = "attention"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [("expired", gettext("Expired")), ("failed", gettext("Rules failed"))]

    def queryset(self, request: HttpRequest, queryset: Sessions) -> Sessions:
        if self.value() == "expired":
            return queryset.filter(pk__in=[found.session.pk for found in expiry.find()])
        return queryset.filter(FAILED) if self.value() == "failed" else queryset


class ColumnFilter(admin.SimpleListFilter):
    """Accepts any value, because a game that was uninstalled still has its sessions."""

    def condition(self, chosen: str) -> Q:
        return Q((str(self.parameter_name), chosen))

    def queryset(self, request: HttpRequest, queryset: Sessions) -> Sessions:
        if not (chosen := self.value()):
            return queryset
        return queryset.none() if "\0" in chosen else queryset.filter(self.condition(chosen))


class StatusFilter(ColumnFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        # The plain label "Expired" belongs to the filter for sessions that clean-up has yet to end.
        labels = {**dict(Status.choices), "expired": _("Ended as expired")}
        return [(status, str(label)) for status, label in labels.items()]


class GameFilter(ColumnFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        servers = [*GameServer.objects.filter(revoked=False), None]
        titles = {slug: offer.title for each in servers for slug, offer in offers(each).items()}
        return sorted(titles.items())


class ServerFilter(ColumnFilter):
    title = _("server")
    parameter_name = "on"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        external = GameServer.objects.exclude(url="").order_by("name").values_list("pk", "name")
        return [("built-in", gettext("Built-in")), *external]

    def condition(self, chosen: str) -> Q:
        return Q(server=None if chosen == "built-in" else chosen)


class PlayerFilter(admin.SimpleListFilter):
    """Reached by a link from a seat, since there are too many players to list."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        chosen = self.value() or ""
        if not (chosen.isdecimal() and len(chosen) < 18):
            return []
        name = User.objects.filter(pk=chosen).values_list("name", flat=True).first()
        return [(chosen, name or gettext("A deleted user"))]

    def has_output(self) -> bool:
        return bool(self.value())

    def queryset(self, request: HttpRequest, queryset: Sessions) -> Sessions:
        if not self.lookup_choices:
            raise IncorrectLookupParameters
        seats = Seat.objects.filter(user_id=int(self.lookup_choices[0][0]))
        return queryset.filter(pk__in=seats.values("session"))


class AgeFilter(admin.SimpleListFilter):
    title = _("age")
    parameter_name = "age"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [(key, str(age[0])) for key, age in AGES.items()]

    def queryset(self, request: HttpRequest, queryset: Sessions) -> Sessions:
        if (chosen := AGES.get(self.value() or "")) is None:
            return queryset
        _label, lookup, age = chosen
        return queryset.filter(**{f"created_at__{lookup}": timezone.now() - age})
