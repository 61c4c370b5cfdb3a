"""Pairs those who seek a game, by rating.

A seek is a row that its page renews. Each renewal also tries to pair it, so there is no process
to keep alive, and a seek whose page is gone lapses by itself.
"""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import users_who_may_play
from games.engine import all_games
from games.engine.sides import has_bots
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.matchmaking.models import Seek
from lobby.ratings import rating
from lobby.site import notice
from lobby.tables import eligibility, locks, seating, starting, terms
from lobby.tables.starting import Human

RECENTLY_RENEWED = timedelta(seconds=6)
"""An active seek is paired only with one that was renewed this recently."""
SEEK_TIMEOUT = timedelta(seconds=90)
"""A seek lasts this long without renewal, to cover a restart or a background tab's slow timers."""
FIRST_GAP = 100
GAP_PER_SECOND = 25
BOT_AFTER_SECONDS = 20
MAX_SEEKS_PER_MINUTE = 20
MAX_WOKEN = 5


def allowed_gap(seconds: float) -> float:
    return FIRST_GAP + GAP_PER_SECOND * seconds


def current(user: User) -> Seek | None:
    return _standing().filter(user=user).first()


def lapsed() -> QuerySet[Seek]:
    return Seek.objects.filter(seen_at__lt=timezone.now() - SEEK_TIMEOUT)


def offers_bot(seek: Seek) -> bool:
    is_long = seek.session_id is None and seek.waited >= BOT_AFTER_SECONDS
    return is_long and has_bots(all_games().get(seek.game))


def start(user: User, game: str, loadout: str | None = None) -> Seek:
    """Start a seek, replacing one for another game.

    Asking again keeps the user's place or match.
    """
    offer = terms.checked_game(game)
    terms.checked_seats(offer, 2)
    brought = terms.checked_loadout(offer, loadout)
    notice.check_new_games_allowed()
    eligibility.check_room_for(user)
    throttles.check("seek", str(user.pk), MAX_SEEKS_PER_MINUTE, 60)
    with transaction.atomic():
        seek = _locked(user)
        if seek is None or (seek.game != game and seek.session_id is None):
            seek = Seek(user=user, game=game, strength=rating.strength(user.pk, game))
            _wake_hidden_pages(seek)
        seek.loadout, seek.seen_at = brought, timezone.now()
        seek.save()
        bus.publish_on_commit(bus.PLAYERS, str(user.pk))
    return seek


def renew(user: User) -> Seek | None:
    """Keep the user's seek alive, and pair it if someone suits. A refusal ends it."""
    seek = current(user)
    if seek is None or seek.session_id:
        return seek
    try:
        _try_to_pair(user, seek)
    except Refusal:
        Seek.objects.filter(user=user, session=None).delete()
        raise
    return current(user)


@transaction.atomic
def stop(user: User) -> Seek | None:
    """Delete the user's seek and return it, since it may already have been matched."""
    seek = _locked(user)
    Seek.objects.filter(user=user).delete()
    bus.publish_on_commit(bus.PLAYERS, str(user.pk))
    return seek


@transaction.atomic
def take_bot(user: User, level: str) -> Seek:
    """End the seek with a game against a built-in bot, unless a person was found first."""
    seek = _locked(user)
    if seek is None:
        raise Refusal("not_seeking", _("You are not looking for a game."))
    if seek.session_id is None:
        seek.session = seating.create_session(
            user, game=seek.game, bots=[level], loadout=seek.loadout
        )
        seek.seen_at = timezone.now()
        seek.save()
    return seek


def _standing() -> QuerySet[Seek]:
    still_on = Q(session=None) | Q(session__ended_at=None)
    return Seek.objects.filter(still_on, seen_at__gte=timezone.now() - SEEK_TIMEOUT)


def _locked(user: User) -> Seek | None:
    locks.lock_players([user.pk])
    return current(user)


def _waiting(game: str) -> QuerySet[Seek]:
    return Seek.objects.filter(game=game, session=None, seen_at__gte=timezone.now() - SEEK_TIMEOUT)


def _wake_hidden_pages(new: Seek) -> None:
    """Send a hint to seekers in background tabs, whose timers are slowed. It makes them renew."""
    silent = _waiting(new.game).filter(seen_at__lt=timezone.now() - RECENTLY_RENEWED)
    nearest = silent.order_by(Abs(F("strength") - new.strength))[:MAX_WOKEN]
    bus.publish_on_commit(bus.PLAYERS, " ".join(str(seek.user_id) for seek in nearest))


def _try_to_pair(user: User, me: Seek) -> None:
    notice.check_new_games_allowed()
    # Pair only with seeks that have been renewed recently, which shows that their page is still
    # open. If this page's own renewals are slowed, "recently" means since its last one.
    now = timezone.now()
    heard_since = max(me.started_at, min(me.seen_at, now - RECENTLY_RENEWED))
    with transaction.atomic():
        locks.lock_players([user.pk])
        if not _waiting(me.game).filter(user=user).update(seen_at=now):
            return
        eligibility.check_room_for(user)
    present = _waiting(me.game).filter(seen_at__gte=heard_since).exclude(user=user)
    for other in _suitable(user, me, list(present), now):
        # The other may have sat down at too many tables meanwhile. Their own renewal tells them.
        with suppress(Refusal):
            if _pair(me, other):
                return


def _suitable(user: User, me: Seek, present: list[Seek], now: datetime) -> list[Seek]:
    """The nearest in rating first, and of equals the one who has waited longest."""

    def gap(other: Seek) -> float:
        return abs(other.strength - me.strength)

    def both_waited(other: Seek) -> float:
        return max(0, (now - max(me.started_at, other.started_at)).total_seconds())

    near = {
        other.user_id: other for other in present if gap(other) <= allowed_gap(both_waited(other))
    }
    if not near:
        return []
    fit = users_who_may_play().filter(pk__in=near.keys() - blocking.kept_apart_from(user.pk))
    ids = fit.filter(is_bot=user.is_bot).values_list("pk", flat=True)
    return sorted((near[pk] for pk in ids), key=lambda other: (gap(other), other.started_at))


@transaction.atomic
def _pair(me: Seek, other: Seek) -> bool:
    """Start a session for two seeks. Return whether `me` is no longer waiting."""
    locks.lock_players([me.user_id, other.user_id])
    seeks = list(_waiting(me.game).filter(user__in=[me.user_id, other.user_id]))
    if len(seeks) < 2:
        return all(seek.user_id != me.user_id for seek in seeks)
    secrets.SystemRandom().shuffle(seeks)
    users = [seek.user for seek in seeks]
    has_opponents = terms.checked_game(me.game).has_opponents(2)
    rated = has_opponents and all(map(eligibility.can_play_rated, users))
    eligibility.check_group(users, rated=rated)
    session = starting.start_session(
        terms.usual_terms(me.game, public=True, rated=rated),
        [Human(seek.user, seek.loadout) for seek in seeks],
        creator_id=users[0].pk,
    )
    # Starting the game has deleted both seeks. Store them again, so that each page can find its
    # session.
    for seek in seeks:
        seek.session, seek.seen_at = session, timezone.now()
        seek.save()
    return True
