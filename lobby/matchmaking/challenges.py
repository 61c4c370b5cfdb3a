"""Offering a game to one named player.

There is no session until they accept, so nobody else can take the seat. A challenge to someone
who has blocked its sender is stored but never shown: it looks like one that went unanswered.
"""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import users_who_may_play
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.matchmaking.models import SLOW_OFFER_OPEN_FOR, Challenge, ChallengeQuerySet
from lobby.notifications import inbox
from lobby.notifications.models import Kind
from lobby.site import notice
from lobby.tables import eligibility, game_requests, locks, starting, terms
from lobby.tables.starting import Human
from lobby.tables.terms import TableTerms

OPEN_FOR = timedelta(minutes=5)
ANSWER_KEPT = timedelta(minutes=10)
"""How long after a challenge expires its sender can still see the outcome."""
MAX_CHALLENGES_PER_WINDOW = 10
"""The window is `OPEN_FOR`."""


def send(
    user: User,
    opponent: str,
    game: str,
    rated: bool = False,
    loadout: str | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    turn_seconds: int | None = None,
    bank_seconds: int | None = None,
) -> Challenge:
    """Send a challenge.

    It replaces the user's earlier one to the same player: any live one if it is live, and a slow
    one to the same game if it is slow.
    """
    notice.check_new_games_allowed()
    offer = terms.checked_game(game)
    options = terms.checked_options(offer, options)
    time_control = terms.checked_time_control(offer, turn_seconds, bank_seconds)
    is_slow = time_control.is_slow
    eligibility.check_room_for(user, slow=is_slow)
    terms.checked_seats(offer, 2)
    brought = terms.checked_loadout(offer, loadout)
    other = _named(opponent, user)
    if rated:
        eligibility.check_member(user)
        eligibility.check_opponents(offer, 2, options)
        if not eligibility.can_play_rated(other):
            message = _("That player is a guest, and can play casual games only.")
            raise Refusal.invalid("rated", message)
    throttles.check("challenge", str(user.pk), MAX_CHALLENGES_PER_WINDOW, OPEN_FOR.seconds)
    with transaction.atomic():
        # Lock the player, so that a double click leaves only one challenge.
        locks.lock_players([user.pk])
        earlier = Challenge.objects.filter(challenger=user, opponent=other, session=None)
        (earlier.slow().filter(game=game) if is_slow else earlier.live()).delete()
        challenge = Challenge.objects.create(
            challenger=user,
            opponent=other,
            game=game,
            options=options,
            **time_control.as_fields(),
            rated=rated,
            loadout=brought,
            expires_at=timezone.now() + (SLOW_OFFER_OPEN_FOR if is_slow else OPEN_FOR),
        )
        inbox.notify([other.pk], Kind.CHALLENGE, challenge=challenge, sender=user.pk, slow=is_slow)
        _tell_both(challenge)
    return challenge


def sent_by(user: User) -> ChallengeQuerySet:
    """Return the user's recent challenges, answered or not, oldest first."""
    recent = Challenge.objects.filter(expires_at__gte=timezone.now() - ANSWER_KEPT)
    mine = recent.filter(challenger=user, session__ended_at=None)
    return mine.select_related("challenger", "opponent").order_by("pk")


def received_by(user: User) -> ChallengeQuerySet:
    """Return the challenges that await the user's answer, oldest first."""
    pending = _addressed_to(user).pending()
    return pending.select_related("challenger", "opponent").order_by("pk")


def forgotten() -> QuerySet[Challenge]:
    return Challenge.objects.filter(expires_at__lt=timezone.now() - ANSWER_KEPT)


def find(challenge_id: int, user: User) -> Challenge:
    """Return a challenge that the user sent, or one to them that they have not declined."""
    return sent_by(user).filter(pk=challenge_id).first() or to_answer(challenge_id, user)


def _terms_of(challenge: Challenge) -> TableTerms:
    offer = terms.checked_game(challenge.game)
    options = terms.checked_options(offer, challenge.options)
    return TableTerms(offer, options, challenge.time_control(offer), rated=challenge.rated)


def to_answer(challenge_id: int, user: User, *, for_update: bool = False) -> Challenge:
    found = _addressed_to(user).filter(pk=challenge_id, declined=False)
    challenge = (found.select_for_update() if for_update else found).first()
    if challenge is None:
        raise _gone()
    return challenge


@transaction.atomic
def accept(challenge_id: int, user: User, loadout: str | None = None) -> Challenge:
    """Accepting a second time gives the same session."""
    locks.lock_players([user.pk, to_answer(challenge_id, user).challenger_id])
    challenge = to_answer(challenge_id, user, for_update=True)
    if challenge.session_id:
        return challenge
    is_slow = challenge.is_slow
    if not is_slow:
        game_requests.refuse_if_just_matched(user, offered_at=challenge.expires_at - OPEN_FOR)
    eligibility.check_room_for(user, slow=is_slow)
    try:
        eligibility.check_room_for(challenge.challenger, slow=is_slow)
    except Refusal:
        raise Refusal("busy", _("That player is at too many tables just now.")) from None
    players = [Human(challenge.challenger, challenge.loadout), Human(user, loadout)]
    secrets.SystemRandom().shuffle(players)
    users = [player.user for player in players]
    eligibility.check_group(users, rated=challenge.rated, slow=is_slow)
    table = _terms_of(challenge)
    challenge.session = starting.start_session(table, players, creator_id=users[0].pk)
    # Save every field, because starting the game has marked this challenge as superseded.
    challenge.save()
    inbox.mark_read([user.pk], challenge=challenge)
    return challenge


@transaction.atomic
def decline(challenge_id: int, user: User) -> Challenge:
    challenge = to_answer(challenge_id, user, for_update=True)
    if challenge.session_id:
        raise _gone()
    challenge.declined = True
    challenge.save(update_fields=["declined"])
    inbox.mark_read([user.pk], challenge=challenge)
    _tell_both(challenge)
    return challenge


@transaction.atomic
def withdraw(challenge_id: int, user: User) -> Challenge:
    """Delete the user's challenge and return it, since it may already have been accepted."""
    mine = Challenge.objects.filter(pk=challenge_id, challenger=user)
    challenge = mine.select_for_update().first()
    if challenge is None:
        raise _gone()
    inbox.mark_read([challenge.opponent_id], challenge=challenge)
    mine.delete()
    _tell_both(challenge)
    return challenge


def _addressed_to(user: User) -> ChallengeQuerySet:
    senders = users_who_may_play().exclude(pk__in=blocking.kept_apart_from(user.pk))
    # Check each sender separately, so that the database does not first list every account on the
    # site.
    sender_is_fit = Exists(senders.filter(pk=OuterRef("challenger")))
    return Challenge.objects.filter(sender_is_fit, opponent=user, expires_at__gt=timezone.now())


def _named(name: str, user: User) -> User:
    try:
        other = users_who_may_play().get(pk=User.objects.get_by_natural_key(name).pk)
    except User.DoesNotExist:
        raise Refusal.invalid("opponent", _("There is no player of that name.")) from None
    if other == user:
        raise Refusal.invalid("opponent", _("You cannot challenge yourself."))
    if blocking.made_by(user).filter(blocked=other).exists():
        raise Refusal("blocked", _("You have blocked that player."), 403)
    return other


def _tell_both(challenge: Challenge) -> None:
    bus.players_changed([challenge.challenger_id, challenge.opponent_id])


def _gone() -> Refusal:
    return Refusal("not_found", _("That challenge is no longer open."), 404)
