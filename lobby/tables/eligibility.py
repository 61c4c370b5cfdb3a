"""Who may sit down at a table, and where a rated one may run."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from accounts import access, quick_queries
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameServer, GameSession, Seat
from gameservers.offers import Offer
from lobby.blocks import blocking


def can_play_rated(user: User | AnonymousUser | None) -> bool:
    return access.is_member(user)


def counts_results_of(server: GameServer | None) -> bool:
    """Return whether games on this server can be rated. None means the built-in server."""
    return server is None or (server.trusted and not server.disabled and not server.revoked)


def check_member(user: User | AnonymousUser | None) -> None:
    if not can_play_rated(user):
        message = _("Rated games are for members. Register with a password to become one.")
        raise Refusal("members_only", message, 403)


def check_server(server: GameServer | None) -> None:
    if not counts_results_of(server):
        message = _("This site does not count that server's results. Play a casual game there.")
        raise Refusal("untrusted_server", message)


def check_opponents(game: Offer, seats: int, options: Mapping[str, Any]) -> None:
    """Refuse to rate a game that is played alone, or by everyone against the game."""
    if not game.has_opponents(seats, options):
        raise Refusal.invalid("seats" if seats < 2 else "rated", why_no_opponents(seats))


def check_own_ratings(game: Offer) -> None:
    """Ratings are kept by slug, so a server's own game must not move a built-in game's."""
    if game.shares_slug:
        message = _("This game shares its name with one of this site’s, so it is never rated.")
        raise Refusal.invalid("rated", message)


def why_no_opponents(seats: int) -> str:
    if seats < 2:
        return _("A rated game needs an opponent.")
    return _("Everyone is on one side in this game, so it is never rated.")


def check_has_bots(game: Offer, field: str) -> None:
    if not game.has_bots:
        raise Refusal.invalid(field, _("This game has no bots."))


def no_bots(field: str) -> Refusal:
    return Refusal.invalid(field, _("Bots play casual games only."))


MAX_SESSIONS_PER_USER = 30
MAX_SLOW_SESSIONS_PER_USER = 200


def check_room_for(user: User, *, slow: bool = False) -> None:
    """Live and slow sessions are counted apart."""
    limit = MAX_SLOW_SESSIONS_PER_USER if slow else MAX_SESSIONS_PER_USER
    # Counting seats is quick, and settles it for nearly everyone.
    sql = f"SELECT COUNT(*) FROM {Seat._meta.db_table} WHERE user_id = %s AND is_current"
    if not settings.PARLOUR_RATE_LIMITS or quick_queries.rows(sql, user.pk)[0][0] < limit:
        return
    seated = GameSession.objects.under_way_for(user.pk)
    if slow:
        seated = seated.slow()
        message = _("You are in %(count)d slow games already. Finish or leave one first.")
    else:
        seated = seated.live()
        message = _("You are at %(count)d tables already. Finish or leave one first.")
    if seated.count() >= limit:
        raise Refusal("too_many_sessions", message % {"count": limit}, 429)


def check_group(users: Sequence[User], *, rated: bool, slow: bool = False) -> None:
    """Refuse unless these users may all start a game together."""
    for index, user in enumerate(users):
        check_newcomer(user, [other.pk for other in users[:index]], rated=rated, slow=slow)


def check_newcomer(
    user: User, seated_ids: Iterable[int | None], *, rated: bool, slow: bool = False
) -> None:
    """Refuse unless the user may sit down with those who are already seated."""
    if rated:
        check_member(user)
    pairs = blocking.pairs_among([user.pk, *seated_ids])
    if any(blocker == user.pk for blocker, _blocked in pairs):
        raise Refusal("blocked", _("You have blocked a player at this table."), 403)
    if any(blocked == user.pk for _blocker, blocked in pairs):
        raise Refusal("cannot_join", _("You cannot join this table. Try another one."), 403)

    check_room_for(user, slow=slow)
