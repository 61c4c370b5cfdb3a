"""Offering a game to one named player.

There is no session until they accept, so nobody else can take the seat. A challenge to someone
who has blocked its sender is stored but never shown: it looks like one that went unanswered.
"""

import secrets
from datetime import timedelta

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
from lobby.matchmaking.models import Challenge
from lobby.site import notice
from lobby.tables import eligibility, game_requests, locks, starting, terms
from lobby.tables.starting import Human

OPEN_FOR = timedelta(minutes=5)
ANSWER_KEPT = timedelta(minutes=10)
"""How long after a challenge expires its sender can still see the outcome."""
MAX_CHALLENGES_PER_WINDOW = 10
"""The window is `OPEN_FOR`."""


def send(
    user: User, opponent: str, game: str, rated: bool = False, loadout: str | None = None
) -> Challenge:
    """Send a challenge. It replaces the user's earlier one to the same player."""
    notice.check_new_games_allowed()
    eligibility.check_room_for(user)
    offer = terms.checked_game(game)
    terms.checked_seats(offer, 2)
    brought = terms.checked_loadout(offer, loadout)
    other = _named(opponent, user)
    if rated:
        eligibility.check_member(user)
        if not eligibility.can_play_rated(other):
            message = _("That player is a guest, and can play casual games only.")
            raise Refusal.invalid("rated", message)
    throttles.check("challenge", str(user.pk), MAX_CHALLENGES_PER_WINDOW, OPEN_FOR.seconds)
    with transaction.atomic():
        # Lock the player, so that a double click leaves only one challenge.
        locks.lock_players([user.pk])
        Challenge.objects.filter(challenger=user, opponent=other, session=None).delete()
        challenge = Challenge.objects.create(
            challenger=user,
            opponent=other,
            game=game,
            rated=rated,
            loadout=brought,
            expires_at=timezone.now() + OPEN_FOR,
        )
        _tell_both(challenge)
    return challenge


def sent_by(user: User) -> QuerySet[Challenge]:
    """Return the user's recent challenges, answered or not, oldest first."""
    recent = Challenge.objects.filter(expires_at__gte=timezone.now() - ANSWER_KEPT)
    mine = recent.filter(challenger=user, session__ended_at=None)
    return mine.select_related("challenger", "opponent").order_by("pk")


def received_by(user: User) -> QuerySet[Challenge]:
    """Return the challenges that await the user's answer, oldest first."""
    pending = _addressed_to(user).filter(declined=False, session=None)
    return pending.select_related("challenger", "opponent").order_by("pk")


def forgotten() -> QuerySet[Challenge]:
    return Challenge.objects.filter(expires_at__lt=timezone.now() - ANSWER_KEPT)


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
    game_requests.refuse_if_just_matched(user, offered_at=challenge.expires_at - OPEN_FOR)
    eligibility.check_room_for(user)
    try:
        eligibility.check_room_for(challenge.challenger)
    except Refusal:
        raise Refusal("busy", _("That player is at too many tables just now.")) from None
    players = [Human(challenge.challenger, challenge.loadout), Human(user, loadout)]
    secrets.SystemRandom().shuffle(players)
    eligibility.check_group([player.user for player in players], rated=challenge.rated)
    table = terms.usual_terms(challenge.game, public=False, rated=challenge.rated)
    challenge.session = starting.start_session(table, players, creator_id=players[0].user.pk)
    # Save every field, because starting the game has marked this challenge as superseded.
    challenge.save()
    return challenge


@transaction.atomic
def decline(challenge_id: int, user: User) -> Challenge:
    challenge = to_answer(challenge_id, user, for_update=True)
    if challenge.session_id:
        raise _gone()
    challenge.declined = True
    challenge.save(update_fields=["declined"])
    _tell_both(challenge)
    return challenge


@transaction.atomic
def withdraw(challenge_id: int, user: User) -> Challenge:
    """Delete the user's challenge and return it, since it may already have been accepted."""
    mine = Challenge.objects.filter(pk=challenge_id, challenger=user)
    challenge = mine.select_for_update().first()
    if challenge is None:
        raise _gone()
    mine.delete()
    _tell_both(challenge)
    return challenge


def _addressed_to(user: User) -> QuerySet[Challenge]:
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
    bus.publish_on_commit(bus.PLAYERS, f"{challenge.challenger_id} {challenge.opponent_id}")


def _gone() -> Refusal:
    return Refusal("not_found", _("That challenge is no longer open."), 404)
