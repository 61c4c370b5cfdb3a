"""Tells the club of a tournament: when it is set up, shortly before it starts, and who won."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.addresses.site import site_origin
from gameservers.jobs import queue
from lobby.announcements import outbox, wording
from lobby.announcements.models import Event
from lobby.announcements.plain_text import plain
from lobby.notifications.models import Notification, TournamentNews
from lobby.site.times import day_time_and_zone
from lobby.tournaments import news, signals
from lobby.tournaments.locking import locked
from lobby.tournaments.models import Status, Tournament

REMIND = "remind_of_tournament"
NOTICE = timedelta(minutes=15)


@receiver(signals.tournament_scheduled)
def announce_start(tournament: Tournament, **kwargs: Any) -> None:
    outbox.announce(Event.TOURNAMENT, str(tournament.pk))
    if tournament.starts_at and (wait := tournament.starts_at - NOTICE - timezone.now()) > NOTICE:
        queue.enqueue(REMIND, delay=wait, tournament_id=tournament.pk)


@receiver(signals.tournament_ended)
def announce_winner(tournament: Tournament, **kwargs: Any) -> None:
    if tournament.status == Status.FINISHED:
        outbox.announce(Event.TOURNAMENT_RESULT, str(tournament.pk))


@queue.handles(REMIND)
def remind(tournament_id: int) -> None:
    """A job that was stored for a time since changed finds that the start is not near."""
    now = timezone.now()
    near = Tournament.objects.filter(status=Status.OPEN, starts_at__range=(now, now + NOTICE))
    if not near.filter(pk=tournament_id).exists():
        return
    with locked(tournament_id) as tournament:
        sent = Notification.objects.filter(tournament=tournament, subject=TournamentNews.SOON)
        if not sent.filter(created_at__gte=now - NOTICE).exists():
            news.tell_everyone(tournament, TournamentNews.SOON)
            outbox.announce(Event.TOURNAMENT, str(tournament.pk))


def _upcoming(ids: Collection[str]) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=ids, status=Status.OPEN).order_by("starts_at")


def _describe_upcoming(tournament: Tournament) -> str:
    facts = {"name": plain(tournament.name), "game": plain(tournament.game_title)}
    if tournament.starts_at:
        with timezone.override(tournament.time_zone):
            facts["time"] = day_time_and_zone(tournament.starts_at)
        text = _("The tournament “%(name)s” (%(game)s) starts: %(time)s")
    else:
        text = _("The tournament “%(name)s” (%(game)s) is open for entries")
    return f"{text % facts} {_link(tournament)}"


def _won(ids: Collection[str]) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=ids, entries__place=1).distinct().order_by("pk")


def _describe_winner(tournament: Tournament) -> str:
    winners = tournament.entrants.filter(entry__place=1)
    text = _("First place in “%(name)s”: %(winners)s") % {
        "name": plain(tournament.name),
        "winners": wording.names_of(winners),
    }
    return f"{text} {_link(tournament)}"


def _link(tournament: Tournament) -> str:
    return site_origin() + tournament.get_absolute_url()


wording.TOPICS[Event.TOURNAMENT] = wording.Topic(_upcoming, _describe_upcoming)
wording.TOPICS[Event.TOURNAMENT_RESULT] = wording.Topic(_won, _describe_winner)
