"""Playing again by agreement. Bots always accept."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.refusal import Refusal
from accounts.sanctions import users_who_may_play
from games.engine import catalog
from gameservers.models import GameSession, Seat
from gameservers.models.sessions import teams_in
from gameservers.sessions.clocks import TimeControl
from gameservers.workers import bus
from lobby.blocks import blocking
from lobby.matchmaking.models import (
    SLOW_OFFER_OPEN_FOR,
    Rematch,
    RematchAnswer,
    rematch_offer_expiry,
)
from lobby.notifications import inbox, viewing
from lobby.notifications.models import Kind
from lobby.site import notice
from lobby.tables import arranging, eligibility, game_requests, locks, placing, starting, terms
from lobby.tables.listing import all_sessions, get_session
from lobby.tables.starting import Bot, Human
from lobby.tables.terms import TableTerms

# The subject of the notification about an offer.
REMATCH = "rematch"
# An offer is announced this rarely, so that offering and withdrawing cannot be used to pester.
REPEAT_SECONDS = 3600


class Standing(NamedTuple):
    accepted: list[int]
    declined: list[int]
    """The seats that said no, or whose player is gone."""
    successor: str | None


def standing(session_id: str) -> Standing:
    return _standing(get_session(session_id))


def answer(session_id: str, user: User, wants: bool, *, may_withdraw: bool = True) -> Standing:
    """Ask for a rematch or turn one down. A player may change their mind until all agree.

    A no to one's own offer only withdraws it, unless `may_withdraw` is false.
    """
    # The locks make simultaneous answers take turns, so only the last one starts the rematch.
    with locks.locked_table(session_id, user) as session:
        own = session.seat_of(user.pk)
        if own is None:
            raise Refusal("not_seated", _("Only the players can ask for a rematch."), 403)
        if not session.has_ended:
            raise Refusal("not_ended", _("This game is not over yet."))
        if session.tournament_id:
            raise Refusal("tournament_game", _("A tournament’s game has no rematch."))
        if not Rematch.objects.filter(session=session).exists():
            if wants:
                _offer(session, user, own.index)
            elif may_withdraw and _is_withdrawal(session, own.index):
                withdraw(session, user)
            else:
                RematchAnswer.objects.update_or_create(
                    session=session, seat=own.index, defaults={"wants": False}
                )
            inbox.mark_read([user.pk], session=session)
            bus.publish_on_commit(bus.SESSIONS, session.id)
            if session.is_slow:
                bus.players_changed(locks.users_at(session))
        return _standing(session)


def withdraw(session: GameSession, user: User) -> None:
    """Take back the user's offer, if they made one. They can still be asked."""
    if own := session.seat_of(user.pk):
        offer = RematchAnswer.objects.filter(session=session, seat=own.index, wants=True)
        if offer.update(expires_at=timezone.now()):
            inbox.mark_read(locks.users_at(session), session=session, sender=user)
            bus.publish_on_commit(bus.SESSIONS, session.id)


def slow_offers_to(user: User) -> QuerySet[GameSession]:
    """Return the slow sessions in which a rematch offer is waiting for the user's answer."""
    same_table = {"session": OuterRef("session")}
    standing = RematchAnswer.objects.filter(wants=True, expires_at__gt=timezone.now())
    own_seat = Seat.objects.filter(**same_table, user_id=user.pk)
    answers = RematchAnswer.objects.filter(**same_table, seat=OuterRef("index"))
    answered = answers.filter(Q(wants=False) | Q(expires_at__gt=timezone.now()))
    blocked = Seat.objects.filter(**same_table, user_id__in=blocking.blocked_by(user.pk))
    offers = standing.filter(
        Exists(own_seat.filter(~Exists(answered))),
        ~Exists(blocked),
        ~Exists(Rematch.objects.filter(**same_table)),
    )
    return all_sessions().slow().filter(pk__in=offers.values("session"))


def is_rematch(session: GameSession) -> bool:
    return Rematch.objects.filter(successor=session).exists()


@transaction.atomic
def start_successor(ended: GameSession) -> GameSession:
    """Start a session on the same terms. The teams stay, and another player begins.

    The caller has locked the players.
    """
    seats = list(Seat.objects.filter(session=ended))
    users = User.objects.in_bulk([seat.user_id for seat in seats])
    server = placing.server_with_room(ended.server_id, people=len(users))
    offer = terms.checked_game(ended.game, server)
    if ended.game in catalog.newer_slugs() and bool(ended.listing) != bool(offer.listing):
        # The slug now means another game.
        raise Refusal.invalid("game", _("This site does not offer that game at present."))
    if ended.rated:
        eligibility.check_server(server)
    options = terms.checked_options(offer, ended.options)
    time_control = terms.checked_support(TimeControl.of(ended), server)
    table = TableTerms(offer, options, time_control, ended.public, ended.rated, server)
    order = arranging.order_for_rematch(teams_in(seats), len(seats))
    players = [
        Bot(seat.bot, seat.name) if seat.bot else Human(users[seat.user_id], seat.loadout)
        for seat in (seats[index] for index in order)
    ]
    return starting.start_session(table, players, creator_id=ended.creator_id)


def _offer(session: GameSession, user: User, seat: int) -> None:
    notice.check_new_games_allowed()
    eligibility.check_room_for(user, slow=session.is_slow)
    if user.pk in _blockers(session):
        raise Refusal("blocked", _("You have blocked a player at this table."), 403)
    if session.is_slow:
        expires_at = timezone.now() + SLOW_OFFER_OPEN_FOR
    else:
        game_requests.refuse_if_just_matched(user, session.created_at)
        expires_at = rematch_offer_expiry()
    RematchAnswer.objects.update_or_create(
        session=session, seat=seat, defaults={"wants": True, "expires_at": expires_at}
    )
    accepted, seats = _standing(session).accepted, session.seat_list
    if len(accepted) == len(seats):
        successor = start_successor(session)
        Rematch.objects.create(session=session, successor=successor)
        viewing.carry_over(session.id, successor.id)
    elif session.is_slow and throttles.is_first("rematch", f"{session.id} {seat}", REPEAT_SECONDS):
        asked = [other.user_id for other in seats if other.index not in accepted]
        inbox.notify(
            asked, Kind.PROPOSAL, session_id=session.id, subject=REMATCH, sender=user.pk, slow=True
        )


def _is_withdrawal(session: GameSession, seat: int) -> bool:
    """Return whether a no from this seat withdraws its own offer, rather than declining one."""
    offers = RematchAnswer.objects.filter(session=session, wants=True)
    standing = set(offers.filter(expires_at__gt=timezone.now()).values_list("seat", flat=True))
    return seat in standing if standing else offers.filter(seat=seat).exists()


def _blockers(session: GameSession) -> set[int]:
    pairs = blocking.pairs_among(seat.user_id for seat in session.seat_list)
    return {blocker for blocker, _blocked in pairs}


def _standing(session: GameSession) -> Standing:
    seats = session.seat_list
    now = timezone.now()
    # The answers are read first. Starting the rematch expires them, so if it starts between these
    # two queries, reading them second would show lapsed offers and no successor.
    answers = list(RematchAnswer.objects.filter(session=session))
    successor = Rematch.objects.filter(session=session).values_list("successor", flat=True).first()
    wants = {
        each.seat: each.wants
        for each in answers
        if successor or not each.wants or each.expires_at > now
    }
    here = users_who_may_play().filter(pk__in=[seat.user_id for seat in seats])
    user_ids = set(here.values_list("pk", flat=True))
    wants |= {seat.index: bool(seat.bot) for seat in seats if seat.user_id not in user_ids}
    # To everyone else, a block looks like an ordinary no.
    blockers = _blockers(session)
    wants |= {seat.index: False for seat in seats if seat.user_id in blockers}
    return Standing(
        accepted=sorted(seat for seat, yes in wants.items() if yes),
        declined=sorted(seat for seat, yes in wants.items() if not yes),
        successor=successor,
    )
