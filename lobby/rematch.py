"""Playing again by agreement. Bots always accept."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions import welcome_users
from gameservers import bus
from gameservers.models import GameSession
from gameservers.refusal import Refusal
from lobby import blocks, notice, seating
from lobby.listing import get_session
from lobby.models import Rematch, RematchAnswer


class Standing(NamedTuple):
    accepted: list[int]
    declined: list[int]
    """The seats that said no, or whose player is gone."""
    successor: str | None


def standing(session_id: str) -> Standing:
    return _standing(get_session(session_id))


@transaction.atomic
def answer(session_id: str, user: User, wants: bool) -> Standing:
    """Ask for a rematch or turn one down. A player may change their mind until all agree."""
    # The lock makes answers that arrive together take turns, so only the last finds agreement.
    session = get_session(session_id, for_update=True)
    own = session.seat_of(user.pk)
    if own is None:
        raise Refusal("not_seated", _("Only the players can ask for a rematch."), 403)
    if not session.has_ended:
        raise Refusal("not_ended", _("This game is not over yet."))
    if not Rematch.objects.filter(session=session).exists():
        if wants:
            notice.check_new_games_allowed()
            seating.check_room_for(user)
            if user.pk in _blockers(session):
                raise Refusal("blocked", _("You have blocked a player at this table."), 403)
        RematchAnswer.objects.update_or_create(
            session=session, seat=own.index, defaults={"wants": wants}
        )
        if len(_standing(session).accepted) == len(session.seats.all()):
            Rematch.objects.create(session=session, successor=seating.reseat(session))
        bus.publish_on_commit(bus.SESSIONS, session.id)
    return _standing(session)


def is_rematch(session: GameSession) -> bool:
    return Rematch.objects.filter(successor=session).exists()


def _blockers(session: GameSession) -> set[int]:
    pairs = blocks.pairs_among(seat.user_id for seat in session.seats.all())
    return {blocker for blocker, _blocked in pairs}


def _standing(session: GameSession) -> Standing:
    seats = session.seats.all()
    wants = dict(RematchAnswer.objects.filter(session=session).values_list("seat", "wants"))
    here = welcome_users().filter(pk__in=[seat.user_id for seat in seats])
    user_ids = set(here.values_list("pk", flat=True))
    wants |= {seat.index: bool(seat.bot) for seat in seats if seat.user_id not in user_ids}
    # To everyone else, a block looks like an ordinary no.
    blockers = _blockers(session)
    wants |= {seat.index: False for seat in seats if seat.user_id in blockers}
    return Standing(
        accepted=sorted(seat for seat, yes in wants.items() if yes),
        declined=sorted(seat for seat, yes in wants.items() if not yes),
        successor=Rematch.objects.filter(session=session)
        .values_list("successor", flat=True)
        .first(),
    )
