"""What anyone may know of a player. A private game is counted, but never named."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, F, Q, Window
from django.db.models.functions import RowNumber
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from games.engine import Outcome
from gameservers.models import GameSession, Seat
from lobby.ratings.leaderboards import rated_games
from lobby.ratings.models import Rating, RatingChange
from lobby.tables import listing

MAX_GRAPH_POINTS = 200
RECENT_GAMES = 10


@dataclass
class Standing:
    """One player in one game. The two records count `won`, `drawn` and `lost`."""

    game: str
    title: str
    can_be_rated: bool = False
    rating: Rating | None = None
    rated: Counter[str] = field(default_factory=Counter)
    casual: Counter[str] = field(default_factory=Counter)
    changes: list[RatingChange] = field(default_factory=list)
    """The latest, oldest first."""


def get_player(user_id: int) -> User:
    """Someone who has left the club keeps their profile, unlike someone who has deleted it."""
    player = User.objects.filter(pk=user_id).first()
    if player and (player.is_active or not (player.is_guest or player.is_deleted)):
        return player
    raise Refusal("not_found", _("There is no such player."), 404)


def standings_of(player: User) -> list[Standing]:
    """For each game that the player has finished."""
    games = {slug: Standing(slug, title, True) for slug, title in rated_games().items()}
    changes = _latest_changes(player)
    for rating in Rating.objects.filter(user=player):
        standing = games.setdefault(rating.game, Standing(rating.game, rating.game))
        standing.rating, standing.changes = rating, changes[rating.game]
    alike = (
        Seat.objects.filter(user_id=player.pk, session__outcome__isnull=False)
        .order_by()
        .annotate(rated=Q(session__rated=True, session__unrated_reason=""))
        .values_list(
            "session__game", "session__listing__title", "rated", "session__outcome", "index"
        )
        .annotate(count=Count("pk"))
    )
    for slug, listed_as, rated, outcome, index, count in alike:
        # A game that only an untrusted server has, or that is no longer installed, counts too.
        title = str(listed_as or GameSession(game=slug).title)
        standing = games.setdefault(slug, Standing(slug, title))
        record = standing.rated if rated else standing.casual
        record[msgspec.convert(outcome, Outcome).result_of(index)] += count
    return [game for game in games.values() if game.rating or game.rated or game.casual]


def record_against(viewer: User | AnonymousUser, other: User) -> Counter[str] | None:
    """Count how often the viewer has `won`, `drawn` and `lost` against another player.

    At a larger table, whoever of the two is placed higher has won. A game that they played on
    one team does not count.
    """
    if not isinstance(viewer, User) or viewer == other:
        return None
    shared = Seat.objects.filter(
        user_id=viewer.pk, session__outcome__isnull=False, session__seats__user_id=other.pk
    )
    alike = shared.order_by().values_list(
        "session__outcome", "index", "session__seats__index", "team", "session__seats__team"
    )
    record: Counter[str] = Counter()
    for outcome, own_seat, other_seat, team, other_team, count in alike.annotate(count=Count("pk")):
        if team is not None and team == other_team:
            continue
        places = msgspec.convert(outcome, Outcome).places
        own, theirs = places[own_seat], places[other_seat]
        record["drawn" if own == theirs else "won" if own < theirs else "lost"] += count
    return record


def recent_public_games(player: User) -> list[GameSession]:
    public = listing.finished_sessions_of(player).filter(public=True)
    return list(public.prefetch_related("rating_changes")[:RECENT_GAMES])


def _latest_changes(player: User) -> dict[str, list[RatingChange]]:
    age = Window(RowNumber(), partition_by=F("game"), order_by="-pk")
    latest = RatingChange.objects.filter(user=player).annotate(age=age)
    by_game: dict[str, list[RatingChange]] = defaultdict(list)
    for change in latest.filter(age__lte=MAX_GRAPH_POINTS).order_by("pk"):
        by_game[change.game].append(change)
    return by_game
