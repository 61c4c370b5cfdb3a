"""Each game's members in order: the established first, then the provisional."""

from django.db.models import Q, QuerySet

from accounts.sanctions import users_who_may_play
from gameservers.models import GameServer
from gameservers.offers import offers
from lobby.ratings.models import Rating

MAX_PLACES = 100


def rated_games() -> dict[str, str]:
    """Titles by slug: this site's games, then those that only a trusted server has."""
    titles: dict[str, str] = {}
    for server in (None, *GameServer.objects.filter(trusted=True).order_by("created_at")):
        for slug, offer in offers(server).items():
            if offer.can_be_rated:
                titles.setdefault(slug, offer.title)
    return titles


def top(game: str, places: int | None = None) -> list[tuple[int, Rating]]:
    """Places and ratings, as many as a leaderboard has unless fewer are asked for."""
    ranked = _listed(game).order_by("provisional", "-mu", "pk")
    return list(enumerate(ranked[: places or MAX_PLACES], 1))


def place_of(user_id: int, game: str) -> tuple[int, Rating] | None:
    own = _listed(game).filter(user=user_id).first()
    if own is None:
        return None
    better = Q(mu__gt=own.mu) | Q(mu=own.mu, pk__lt=own.pk)
    established = Q(provisional=False)
    ahead = established | better if own.provisional else established & better
    return _listed(game).filter(ahead).count() + 1, own


def _listed(game: str) -> QuerySet[Rating]:
    people = users_who_may_play().filter(is_bot=False)
    return Rating.objects.filter(game=game, user__in=people).select_related("user")
