"""A rating per member and game: who may play for one, how it moves, and where it is shown."""

from lobby.ratings.models import STARTING_RATING, Rating
from lobby.tables.eligibility import can_play_rated

__all__ = ["can_play_rated", "strength"]


def strength(user_id: int, game: str) -> float:
    """A player's rating on the scale that players see; the starting value if they have none."""
    rating = Rating.objects.filter(user=user_id, game=game).first()
    return rating.mu if rating else float(STARTING_RATING)
