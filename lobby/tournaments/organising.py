"""What an organiser can do. Moderators can do the same to any tournament."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access, sanctions, throttles
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.workers import bus
from lobby.notifications.models import TournamentNews
from lobby.site import notice
from lobby.tables.locks import lock_players
from lobby.tournaments import entering, lifecycle, locking, news, signals, terms
from lobby.tournaments.models import (
    UNDER_WAY,
    EndReason,
    Entry,
    Organisers,
    Status,
    Tournament,
    Withdrawal,
)

MODERATORS_PERMISSION = "lobby.change_tournament"
MAX_UNDER_WAY_PER_ORGANISER = 20
MAX_SCHEDULED_PER_HOUR = 30


def may_organise(user: User | AnonymousUser) -> bool:
    if not access.is_member(user):
        return False
    if Organisers.current().any_member or user.has_perm(MODERATORS_PERMISSION):
        return True
    return Organisers.objects.filter(chosen=user.pk).exists()


def may_manage(tournament: Tournament, user: User | AnonymousUser) -> bool:
    is_organiser = user.pk is not None and tournament.organiser_id == user.pk
    return is_organiser or user.has_perm(MODERATORS_PERMISSION)


def check_may_organise(user: User | AnonymousUser) -> None:
    if not access.is_member(user):
        message = _("Only members can set up a tournament. Register with a password to become one.")
        raise Refusal("members_only", message, 403)
    if not may_organise(user):
        raise Refusal(
            "not_organiser", _("Here, the admin chooses who may set up tournaments."), 403
        )


@contextmanager
def managed(tournament_id: int, user: User) -> Iterator[Tournament]:
    """Lock a tournament, or refuse if the user is neither its organiser nor a moderator."""
    with locking.locked(tournament_id) as tournament:
        if not may_manage(tournament, user):
            raise Refusal("not_organiser", _("Only the tournament’s organiser can do that."), 403)
        yield tournament


def create(user: User, **asked: Any) -> Tournament:
    """`asked` has the arguments of `terms.checked_tournament`."""
    check_may_organise(user)
    sanctions.refuse_if_muted(user)
    tournament = terms.checked_tournament(**asked)
    _throttle(user)
    with transaction.atomic():
        lock_players([user.pk])
        under_way = Tournament.objects.filter(organiser=user, status__in=UNDER_WAY).count()
        if settings.PARLOUR_RATE_LIMITS and under_way >= MAX_UNDER_WAY_PER_ORGANISER:
            message = _("You run %(count)d tournaments already. End or cancel one first.")
            raise Refusal("too_many_tournaments", message % {"count": under_way}, 429)
        tournament.organiser = user
        publish(tournament)
    return tournament


def publish(tournament: Tournament) -> None:
    """Save a new tournament, as part of the current transaction."""
    tournament.save()
    signals.tournament_scheduled.send(Tournament, tournament=tournament)
    bus.publish_on_commit(locking.TOPIC, str(tournament.pk))


def rename(tournament_id: int, user: User, name: str) -> Tournament:
    with managed(tournament_id, user) as tournament:
        if name != tournament.name:
            sanctions.refuse_if_muted(user)
            tournament.name = terms.checked_name(name)
    return tournament


def reschedule(
    tournament_id: int,
    user: User,
    starts_at: datetime | None,
    repeats_weekly: bool,
    time_zone: str | None = None,
) -> Tournament:
    with managed(tournament_id, user) as tournament:
        if tournament.status != Status.OPEN:
            raise Refusal("not_open", _("This tournament’s time can no longer be changed."))
        is_moved = starts_at != tournament.starts_at
        terms.set_schedule(tournament, starts_at, repeats_weekly, time_zone or tournament.time_zone)
        tournament.on_hold = False
        if is_moved:
            _throttle(user)
            news.tell_everyone(tournament, TournamentNews.RESCHEDULED)
            signals.tournament_scheduled.send(Tournament, tournament=tournament)
    return tournament


def start(tournament_id: int, user: User) -> Tournament:
    """Start the tournament now or, in a break or on hold, its next round."""
    with managed(tournament_id, user) as tournament:
        locking.check_not_ended(tournament)
        notice.check_new_games_allowed()
        if tournament.status == Status.OPEN:
            if not lifecycle.has_enough_entries(tournament):
                raise Refusal("too_few", _("Too few players have entered yet."))
            lifecycle.start(tournament)
        elif tournament.next_round_at:
            tournament.next_round_at = tournament.due_at = timezone.now()
            tournament.on_hold = False
        else:
            raise Refusal("not_open", _("This tournament is already being played."))
    return tournament


def finish(tournament_id: int, user: User) -> Tournament:
    """End early, with the standings as they are."""
    with managed(tournament_id, user) as tournament:
        locking.check_not_ended(tournament)
        if tournament.status == Status.OPEN:
            raise Refusal("not_started", _("This tournament has not begun. Cancel it instead."))
        lifecycle.finish(tournament, EndReason.ENDED_EARLY)
    return tournament


def cancel(tournament_id: int, user: User) -> Tournament:
    with managed(tournament_id, user) as tournament:
        if tournament.status != Status.CANCELLED:
            locking.check_not_ended(tournament)
            lifecycle.cancel(tournament)
    return tournament


def remove(tournament_id: int, user: User, entry_id: int) -> Tournament:
    """Take an entry out for good. It keeps its results, and forfeits any game under way."""
    with managed(tournament_id, user) as tournament:
        entry = _entry(tournament, entry_id)
        if not entry.is_removed:
            news.tell(tournament, TournamentNews.REMOVED, entry.user_ids)
            entering.take_out(tournament, entry, Withdrawal.REMOVED)
    return tournament


def readmit(tournament_id: int, user: User, entry_id: int) -> Tournament:
    """Let someone who was removed enter again, while the tournament takes entries."""
    with managed(tournament_id, user) as tournament:
        entry = _entry(tournament, entry_id)
        if entry.withdrawn == Withdrawal.BARRED:
            entry.delete()
        elif entry.withdrawn == Withdrawal.REMOVED:
            entry.withdrawn = Withdrawal.LEFT
            entry.save()
    return tournament


def _entry(tournament: Tournament, entry_id: int) -> Entry:
    locking.check_not_ended(tournament)
    if entry := tournament.entries.filter(pk=entry_id).first():
        return entry
    raise Refusal.invalid("entry", _("That player is not in this tournament."))


def _throttle(user: User) -> None:
    throttles.check("tournaments", str(user.pk), MAX_SCHEDULED_PER_HOUR, 60 * 60)
