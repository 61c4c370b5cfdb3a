"""Moves players between the seats of a table that is still waiting.

A team belongs to a seat. A loadout and a seed belong to a player, and go with them.
"""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.refusal import Refusal
from games.engine.sides import TeamsBySeat, seats_by_side
from gameservers.models import GameSession, Seat

PLAYER_FIELDS = ("user_id", "name", "bot", "bot_account", "loadout", "seed")


def seat_at(session: GameSession, index: int, field: str = "seat") -> Seat:
    seats = session.seat_list
    if index not in range(len(seats)):
        message = _("Choose a seat from 0 to %(last)d.") % {"last": len(seats) - 1}
        raise Refusal.invalid(field, message)
    return seats[index]


def free_seat_at(session: GameSession, index: int) -> Seat:
    seat = seat_at(session, index)
    if not seat.is_free:
        raise Refusal("seat_taken", _("Someone has taken that seat."))
    return seat


def reseat(seats: Sequence[Seat], sources: Sequence[Seat]) -> None:
    """Give each seat the player of the matching source. The caller has locked the session."""
    players = [[getattr(source, field) for field in PLAYER_FIELDS] for source in sources]
    # A user may have only one seat at a table, even between two writes.
    Seat.objects.filter(pk__in=[seat.pk for seat in (*seats, *sources)]).update(user_id=None)
    for seat, player in zip(seats, players, strict=True):
        for field, value in zip(PLAYER_FIELDS, player, strict=True):
            setattr(seat, field, value)
    Seat.objects.bulk_update(seats, PLAYER_FIELDS)


def order_for_smaller_table(taken: Sequence[Seat], teams: TeamsBySeat) -> list[Seat] | None:
    """Order these players for a table with these teams, so that partners stay partners.

    Return None if the teams that they have chosen are not of the sizes that such a table has.
    """
    chosen = [seat.team for seat in taken if seat.team is not None]
    if teams is None or not chosen:
        return list(taken)
    have = sorted(seats_by_side(tuple(chosen), len(taken)), key=len)
    wanted = sorted(seats_by_side(teams, len(taken)), key=len)
    if list(map(len, have)) != list(map(len, wanted)):
        return None
    moves = (zip(new, old, strict=True) for new, old in zip(wanted, have, strict=True))
    return [taken[old] for _new, old in sorted(pair for team in moves for pair in team)]


def order_for_rematch(teams: TeamsBySeat, seats: int) -> list[int]:
    """The old seat of each new one. Partners stay together, and another player begins.

    Everyone moves up by the fewest seats that keep the teams, or else by one within their team.
    """
    sides = seats_by_side(teams, seats)
    for shift in range(1, seats):
        if all(sorted((seat + shift) % seats for seat in side) in sides for side in sides):
            return [(seat + shift) % seats for seat in range(seats)]
    following = {seat: side[(n + 1) % len(side)] for side in sides for n, seat in enumerate(side)}
    return [following[seat] for seat in range(seats)]
