"""Describes a notification in the current language.

It uses only what a spectator may know: the game's title, the players' names, the result and the
deadline. No move, event or view is ever read here.
"""

import time
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.addresses.site import site_origin
from gameservers.models import GameSession, Seat
from gameservers.offers import built_in_offer
from gameservers.sessions.progress import progress_of
from lobby.notifications import tournament_news
from lobby.notifications.models import Kind, Notification
from lobby.site.times import day_time_and_zone


def as_json(notification: Notification) -> dict[str, Any]:
    session = notification.session
    return {
        "id": notification.pk,
        "kind": notification.kind,
        "created_at": notification.created_at.isoformat().replace("+00:00", "Z"),
        "url": url(notification),
        "text": text(notification),
        "session": notification.session_id,
        "challenge": notification.challenge_id,
        "tournament": session.tournament_id if session else notification.tournament_id,
        "news": notification.subject if notification.kind == Kind.TOURNAMENT else None,
        "read": notification.read_at is not None,
    }


def path(notification: Notification) -> str:
    if notification.kind == Kind.TOURNAMENT:
        return reverse("tournament", args=[notification.tournament_id])
    if notification.challenge_id:
        return reverse("challenge_page", args=[notification.challenge_id])
    return reverse("session", args=[notification.session_id])


def url(notification: Notification) -> str:
    return site_origin() + path(notification)


def text(notification: Notification) -> str:
    if notification.kind == Kind.TOURNAMENT:
        return tournament_news.text(notification)
    names = {"name": notification.sender.name if notification.sender else ""}
    if challenge := notification.challenge:
        offer = built_in_offer(challenge.game)
        names["game"] = offer.title if offer else challenge.game
        if offer and not offer.has_opponents(2, challenge.options):
            return _("%(name)s invites you to a game of %(game)s.") % names
        return _("%(name)s challenges you to %(game)s.") % names
    session = notification.session
    assert session is not None
    names |= {"game": session.title, "table": _table(session, notification.user_id)}
    match notification.kind:
        case Kind.YOUR_TURN:
            return _("It is your turn in %(table)s.") % names
        case Kind.TIME_LOW:
            return _("Your time is running out in %(table)s. Move soon, or you forfeit.") % names
        case Kind.PROPOSAL:
            return _proposal(notification.subject) % names
        case Kind.INVITATION:
            return _("%(name)s invites you to a game of %(game)s.") % names
        case Kind.GAME_STARTED if tournament := notification.tournament:
            names["tournament"] = tournament.name
            return _("Your game in “%(tournament)s” is ready: %(table)s.") % names
        case Kind.GAME_STARTED:
            return _("The game has begun: %(table)s.") % names
        case _:
            return _ending(session, notification.user_id) % names


def text_with_deadline(notification: Notification) -> str:
    """Add the deadline of a move that is still owed, in the current time zone."""
    session = notification.session
    seat = session and session.seat_of(notification.user_id)
    if not (session and seat and notification.kind in (Kind.YOUR_TURN, Kind.TIME_LOW)):
        return text(notification)
    deadline = progress_of(session, time.time()).deadlines.get(seat.index)
    if deadline is None:
        return text(notification)
    when = day_time_and_zone(deadline)
    return " ".join([text(notification), _("Move by %(time)s.") % {"time": when}])


def _table(session: GameSession, reader_id: int) -> str:
    own = session.seat_of(reader_id)
    others = [seat for seat in session.seat_list if seat.name and seat != own]
    if not others:
        return session.title
    partners = [seat for seat in others if own and seat.is_partner_of(own)]
    opponents = [seat for seat in others if seat not in partners]
    if partners and opponents:
        names = {"partners": _names(partners), "opponents": _names(opponents)}
        return _("%(game)s with %(partners)s against %(opponents)s") % {
            "game": session.title,
            **names,
        }
    return _("%(game)s with %(names)s") % {"game": session.title, "names": _names(others)}


def _names(seats: list[Seat]) -> str:
    return _(", ").join(seat.name for seat in seats)


def _proposal(subject: str) -> str:
    return {
        "draw": _("%(name)s offers a draw in %(game)s."),
        "pause": _("%(name)s asks for a pause in %(game)s."),
        "resume": _("%(name)s wants to resume %(game)s."),
        "undo": _("%(name)s asks to take back a move in %(game)s."),
        "rematch": _("%(name)s wants a rematch in %(game)s."),
        "paused": _("Your pause has begun: %(table)s."),
        "declined": _("Your proposal was not taken up: %(table)s."),
    }[subject]


def _ending(session: GameSession, reader_id: int) -> str:
    seat = session.seat_of(reader_id)
    return {
        "won": _("You won: %(table)s."),
        "lost": _("You lost: %(table)s."),
        "drawn": _("It is a tie: %(table)s."),
        None: _("The table has closed without a result: %(table)s."),
    }[session.result_of(seat.index) if seat else None]
