"""Blocks keep two players apart. Only the player who made a block is ever told of it."""

from collections.abc import Collection, Iterable

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import quick_queries
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.workers import bus
from lobby.blocks.models import Block

MAX_BLOCKS_PER_USER = 500
TOPIC = "blocks"
"""The bus's topic for a block that was made or lifted."""


def block(user: User, other_id: int) -> Block:
    """Blocking someone a second time changes nothing."""
    other = User.objects.filter(pk=other_id).first()
    if other is None:
        raise Refusal("not_found", _("There is no such player."), 404)
    if other == user:
        raise Refusal.invalid("user", _("You cannot block yourself."))
    others = made_by(user).exclude(blocked=other)
    if settings.PARLOUR_RATE_LIMITS and others.count() >= MAX_BLOCKS_PER_USER:
        message = _("You can block %(most)d players at most. Unblock someone first.")
        raise Refusal("too_many_blocks", message % {"most": MAX_BLOCKS_PER_USER})
    made, _created = Block.objects.get_or_create(blocker=user, blocked=other)
    bus.publish_on_commit(TOPIC, "")
    return made


def unblock(user: User, other_id: int) -> None:
    # Unlike a foreign key, a primary key can be compared with a number too large for its column.
    Block.objects.filter(blocker=user, blocked__in=User.objects.filter(pk=other_id)).delete()
    bus.publish_on_commit(TOPIC, "")


def made_by(user: User) -> QuerySet[Block]:
    """Newest first."""
    return Block.objects.filter(blocker=user).select_related("blocked").order_by("-id")


def kept_apart_from(user_id: int) -> set[int]:
    """Everyone whom the user has blocked, or who has blocked them."""
    return {other for _user, other in pairs_involving([user_id])}


def pairs_involving(user_ids: Collection[int]) -> set[tuple[int, int]]:
    """Return a pair for each of these users and everyone whom they block or are blocked by."""
    involving = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    pairs = set(involving.values_list("blocker", "blocked"))
    return {pair for both in pairs for pair in (both, both[::-1]) if pair[0] in user_ids}


def pairs_among(user_ids: Iterable[int | None]) -> set[tuple[int, int]]:
    """Each (blocker, blocked) within a group, in one query."""
    ids = [user_id for user_id in user_ids if user_id is not None]
    sql = (
        "SELECT blocker_id, blocked_id FROM lobby_block WHERE blocker_id IN %s AND blocked_id IN %s"
    )
    return set(quick_queries.rows(sql, ids, ids))


def blockers_of(user_id: int) -> set[int]:
    return set(Block.objects.filter(blocked=user_id).values_list("blocker", flat=True))


def blocked_by(user_id: int | None) -> QuerySet[Block, int]:
    """Return the ids of those whom the user has blocked, as a queryset that can be a subquery."""
    return Block.objects.filter(blocker=user_id or 0).values_list("blocked", flat=True)
