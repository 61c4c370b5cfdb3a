"""Pairs those who seek a game, by rating.

A seek is a row that its page renews. Each renewal also tries to pair it, so there is no process
to keep alive, and a seek whose page is gone lapses by itself.
"""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.sanctions import welcome_users
from gameservers import bus
from gameservers.refusal import Refusal
from lobby import blocks, notice, ratings, seating, terms
from lobby.matchmaking.models import Seek

PRESENT = timedelta(seconds=6)
"""A seek that was not renewed for this long is paired with nobody."""
LAPSED = timedelta(seconds=90)
"""Until then it keeps its place, through a restart or in a tab whose timers run once a minute."""
FIRST_GAP = 100
GAP_PER_SECOND = 25
BOT_AFTER_SECONDS = 20
SEEKS_A_MINUTE = 20


def allowed_gap(seconds: float) -> float:
    return FIRST_GAP + GAP_PER_SECOND * seconds


def current(user: User) -> Seek | None:
    return _standing().filter(user=user).first()


def lapsed() -> QuerySet[Seek]:
    return Seek.objects.filter(seen_at__lt=timezone.now() - LAPSED)


def offers_bot(seek: Seek) -> bool:
    return seek.session_id is None and seek.waited >= BOT_AFTER_SECONDS


def start(user: User, game: str, loadout: str | None = None) -> Seek:
    """Replaces a seek for another game. Asking again keeps one's place, or one's match."""
    offer = terms.checked_game(game)
    terms.checked_seats(offer, 2)
    brought = terms.checked_loadout(offer, loadout)
    notice.check_new_games_allowed()
    seating.check_room_for(user)
    throttles.check("seek", str(user.pk), SEEKS_A_MINUTE, 60)
    with transaction.atomic():
        strength = ratings.strength(user.pk, game)
        fresh = Seek(user=user, game=game, strength=strength)
        seek, _created = Seek.objects.select_for_update().get_or_create(
            user=user, defaults={"game": game, "strength": strength}
        )
        if current(user) is None or (seek.game != game and seek.session_id is None):
            seek = fresh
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
        _try_to_pair(user, seek.game)
    except Refusal:
        Seek.objects.filter(user=user, session=None).delete()
        raise
    return current(user)


@transaction.atomic
def stop(user: User) -> Seek | None:
    """Cancel a seek, or collect its match. Returns it, since a match may have come first."""
    seek = _locked(user)
    Seek.objects.filter(user=user).delete()
    bus.publish_on_commit(bus.PLAYERS, str(user.pk))
    return seek


@transaction.atomic
def take_bot(user: User, level: str) -> Seek:
    """Settle for a built-in bot, unless a person was found first."""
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
    return Seek.objects.filter(still_on, seen_at__gte=timezone.now() - LAPSED)


def _locked(user: User) -> Seek | None:
    return current(user) if Seek.objects.select_for_update().filter(user=user).first() else None


@transaction.atomic
def _try_to_pair(user: User, game: str) -> None:
    notice.check_new_games_allowed()
    # Locked in one order, so that of all who could pair a seek, one does and the rest find it gone.
    waiting = Seek.objects.filter(game=game, session=None).order_by("pk")
    queue = {seek.user_id: seek for seek in waiting.select_for_update()}
    me = queue.pop(user.pk, None)
    if me is None:
        return
    seating.check_room_for(user)
    me.seen_at = timezone.now()
    me.save(update_fields=["seen_at"])
    for other in _suitable(user, me, list(queue.values())):
        # The other may have sat down at too many tables meanwhile. Their own renewal tells them.
        with suppress(Refusal):
            _pair(me, other)
            return


def _suitable(user: User, me: Seek, queue: list[Seek]) -> list[Seek]:
    """The nearest in rating first, and of equals the one who has waited longest."""
    now = me.seen_at
    # Someone who has renewed since this seek began has just shown that their page is there.
    heard_since = max(me.started_at, now - PRESENT)

    def gap(other: Seek) -> float:
        return abs(other.strength - me.strength)

    def both_waited(other: Seek) -> float:
        return max(0, (now - max(me.started_at, other.started_at)).total_seconds())

    near = {
        other.user_id: other
        for other in queue
        if other.seen_at >= heard_since and gap(other) <= allowed_gap(both_waited(other))
    }
    if not near:
        return []
    fit = welcome_users().filter(pk__in=near.keys() - blocks.kept_apart_from(user.pk))
    ids = fit.filter(is_bot=user.is_bot).values_list("pk", flat=True)
    return sorted((near[pk] for pk in ids), key=lambda other: (gap(other), other.started_at))


@transaction.atomic
def _pair(one: Seek, other: Seek) -> None:
    first, second = (one, other) if secrets.randbelow(2) else (other, one)
    session = seating.create_session(
        first.user,
        game=first.game,
        public=True,
        loadout=first.loadout,
        rated=ratings.can_play_rated(first.user) and ratings.can_play_rated(second.user),
    )
    seating.join(session.id, second.user, second.loadout)
    Seek.objects.filter(pk__in=[one.pk, other.pk]).update(session=session)
