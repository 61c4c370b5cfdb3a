"""A session's page: an invitation, the waiting room or the table, by its status and who asks."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from accounts.addresses.shared_link import SharedLink
from accounts.forms import GuestForm
from accounts.refusal import Refusal
from frontend import boards, tabs, wording
from games.engine.sides import seats_by_side
from gameservers.models import GameSession, Seat
from gameservers.offers import offer_of
from lobby.history.record_access import available_records
from lobby.matchmaking.rematch import is_rematch
from lobby.members import table_invitations
from lobby.tables import connecting
from lobby.tables.eligibility import can_play_rated
from lobby.tables.listing import get_session
from lobby.tables.models import Removal
from lobby.visits import seen
from lobby.visits.models import Visit


@require_safe
@never_cache
def page(request: HttpRequest, session_id: str) -> HttpResponse:
    return render_page(request, find(session_id), GuestForm(request))


@require_safe
@never_cache
def seats(request: HttpRequest, session_id: str) -> HttpResponse:
    """Render an open session's seats, or tell the page to reload if its screen has changed."""
    context = _context(request, find(session_id))
    if context["screen"] != request.GET.get("screen"):
        return trigger_client_event(HttpResponse(status=204), "outdated")
    return render(request, "session/seats.html", context)


@require_safe
@never_cache
def session_status(request: HttpRequest, session_id: str) -> HttpResponse:
    """Return a session's status, for a table whose external server may have stopped answering."""
    session = find(session_id)
    return JsonResponse(
        {
            "ended": session.has_ended,
            "reason": session.end_reason,
            "explanation": wording.why_it_ended(session),
            "outcome": session.outcome_json,
            "kept": available_records(session),
            "address": session.running_on.url if session.running_on else "",
        }
    )


def find(session_id: str) -> GameSession:
    try:
        return get_session(session_id)
    except Refusal:
        raise Http404 from None


def render_page(request: HttpRequest, session: GameSession, form: GuestForm) -> HttpResponse:
    # Several invitations may be open in one document.
    form.auto_id = f"{session.id}_%s"
    visit = _visit(session, request.user.pk)
    context = _context(request, session)
    context |= {
        "form": form,
        "tab": tabs.describe(session, request.user.pk),
        "setting": _setting(session, request.user.pk, visit),
        "visit": visit,
        "is_rematch": is_rematch(session),
        "terms": wording.terms(session),
        "why_it_ended": wording.why_it_ended(session),
        "invitation": SharedLink.to(reverse("session", args=[session.id]), request),
    }
    if context["screen"] == "table":
        context["setting"]["ticket"] = connecting.connection(request, session)._asdict()
    return render(request, f"session/{context['screen']}.html", context)


def _visit(session: GameSession, user_id: int | None) -> Visit | None:
    """Return how far the user has read, if they are a player of a slow game."""
    if user_id is None or not (session.is_slow and session.seat_of(user_id)):
        return None
    return seen.last_visit(session, user_id)


def _setting(session: GameSession, user_id: int | None, visit: Visit | None) -> dict[str, Any]:
    """Return the facts for which the table trusts only the lobby, and never a game server."""
    own = session.seat_of(user_id)
    return {
        "players": [
            {"name": seat.name, "bot": seat.bot or None, "bot_account": seat.bot_account}
            for seat in session.seat_list
        ],
        "seat": own.index if own else None,
        "options": session.options,
        "layout": boards.layout_to_draw(session),
        "teams": session.teams,
        "terms": [_("Rated") if session.rated else _("Casual"), wording.terms_in_brief(session)],
        "isSlow": session.is_slow,
        "seenSeq": visit.seq if visit else None,
        "server": session.server.name if session.server else None,
        "isRemote": session.running_on is not None,
        "kept": available_records(session),
    }


def _context(request: HttpRequest, session: GameSession) -> dict[str, Any]:
    user_id = request.user.pk
    is_open = session.status == "open"
    was_removed = is_open and _was_removed(session, user_id)
    may_sit = is_open and not was_removed and (can_play_rated(request.user) or not session.rated)
    my_seat = session.seat_of(user_id)
    taken = [seat for seat in session.seat_list if not seat.is_free]
    game = offer_of(session)
    is_creator = user_id is not None and user_id == session.creator_id
    return {
        "session": session,
        "screen": _screen(session, seated=my_seat is not None, watch="watch" in request.GET),
        "is_creator": is_creator,
        "my_seat": my_seat,
        "was_removed": was_removed,
        "seat_groups": _seat_groups(session),
        # A newcomer who has only one seat to choose from needs no second button for it.
        "can_choose_seat": may_sit and bool(my_seat or len(session.seat_list) - len(taken) > 1),
        "can_arrange": is_creator and is_open,
        "bot_levels": wording.BOT_LEVELS if game and game.has_bots and not session.rated else {},
        "host": next((seat for seat in taken if seat.user_id == session.creator_id), None),
        "awaited": table_invitations.awaited_at(session) if is_creator and is_open else [],
        "taken": len(taken),
        "can_start": is_creator and game is not None and len(taken) >= game.min_seats,
        "may_start_early": game is not None and len(session.seat_list) > game.min_seats,
        "can_report": user_id is not None
        and any(seat.user_id not in (None, user_id) for seat in taken),
        "was_full": len(taken) == len(session.seat_list),
    }


def _seat_groups(session: GameSession) -> list[tuple[str, list[Seat]]]:
    """The seats by team, each group with its heading. Without teams there is one, with none."""
    seats = session.seat_list
    if session.teams is None:
        return [("", seats)]
    sides = seats_by_side(session.teams, len(seats))
    if len(sides) == 1:
        return [(_("Everyone plays together, against the game"), seats)]
    return [
        (_("Team %(number)s") % {"number": number}, [seats[index] for index in side])
        for number, side in enumerate(sides, 1)
    ]


def _screen(session: GameSession, *, seated: bool, watch: bool) -> str:
    match session.status:
        case "open":
            return "waiting_room" if seated else "invitation"
        case "playing":
            return "table" if seated or watch else "full"
        case "finished":
            return "table"
        case _:
            return "ended"


def _was_removed(session: GameSession, user_id: int | None) -> bool:
    return user_id is not None and Removal.bars(user_id, session.id)
