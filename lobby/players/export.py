"""Everything stored about one user, as JSON. A feature adds its part with a line in SECTIONS."""

import json
from collections.abc import Callable
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Model
from django.http import HttpResponse
from django.utils import timezone

from accounts import throttles
from accounts.invitations import Invitation, InvitationUse
from accounts.models import Token, User
from accounts.sanctions import Sanction
from accounts.sso.models import Link
from gameservers.models import GameServer, Seat, TypedText
from lobby.blocks.models import Block
from lobby.chat.models import ChatMessage
from lobby.decks.models import Deck
from lobby.luck.models import BUST_FIELDS, FACE_FIELDS, Luck
from lobby.members.models import TableInvitation
from lobby.moderation.models import Report
from lobby.notifications.models import Notification, Preferences, PushSubscription
from lobby.ratings.models import Rating, RatingChange
from lobby.roster.models import ImportedMember
from lobby.tables.models import Removal
from lobby.tournaments.models import Correction, Entrant, Tournament
from lobby.visits.models import Visit

MAX_EXPORTS_PER_HOUR = 10
PROFILE = (
    *("id", "name", "email", "verified_email", "is_guest", "is_bot", "is_staff", "is_superuser"),
    *("date_joined", "last_login", "last_seen", "hides_online"),
)

Section = Callable[[User], Any]


def rows(model: type[Model], owner: str, fields: str, **renamed: str) -> Section:
    """The user's rows of a table. Fields are named one by one, so no secret comes by default."""
    paths = {name: F(path) for name, path in renamed.items()}
    return lambda user: list(
        model._default_manager.filter(**{owner: user})
        .order_by("pk")
        .values(*fields.split(), **paths)
    )


def _profile(user: User) -> dict[str, Any]:
    groups = list(user.groups.values_list("name", flat=True))
    return {**{field: getattr(user, field) for field in PROFILE}, "groups": groups}


def _games(user: User) -> list[dict[str, Any]]:
    mine = (
        Seat.objects.filter(user_id=user.pk)
        .select_related("session")
        .defer("session__snapshot", "session__server_seed")
        .prefetch_related("session__seats")
        .order_by("pk")
    )
    return [_game(seat) for seat in mine.iterator(500)]


def _game(seat: Seat) -> dict[str, Any]:
    session = seat.session
    return {
        "id": session.id,
        "game": session.game,
        "options": session.options,
        "turn_seconds": session.turn_seconds,
        "bank_seconds": session.bank_seconds,
        "rated": session.rated,
        "unrated_reason": session.unrated_reason or None,
        "status": session.status,
        "created_at": session.created_at,
        "ended_at": session.ended_at,
        "players": [other.name or None for other in session.seat_list],
        "teams": session.teams,
        "seat": seat.index,
        "loadout": seat.loadout or None,
        "outcome": session.outcome_json,
        "end_reason": session.end_reason,
    }


def _typed_text(user: User) -> list[Any]:
    typed = TypedText.objects.filter(user_id=user.pk).order_by("pk")
    return list(typed.values("session", "seq", "text", "created_at"))


def _entries(user: User) -> list[Any]:
    own = Entrant.objects.filter(user_id=user.pk).order_by("pk")
    of_entry = {name: F(f"entry__{name}") for name in ("created_at", "withdrawn", "place")}
    return list(own.values("tournament", "loadout", **of_entry, title=F("tournament__name")))


SECTIONS: dict[str, Section] = {
    "profile": _profile,
    "imported_as": rows(ImportedMember, "user", "listed_name listed_email mailed_at"),
    "tokens": rows(Token, "user", "id label", created_at="created", last_used_at="last_used"),
    "single_sign_on": rows(Link, "user", "issuer subject created_at"),
    "invitations": rows(
        Invitation, "creator", "note max_uses use_count created_at expires_at is_revoked"
    ),
    "invited": rows(InvitationUse, "user", "created_at", by="invitation__creator__name"),
    "games": _games,
    "luck": rows(Luck, "user", " ".join(("session", *FACE_FIELDS, *BUST_FIELDS))),
    "ratings": rows(Rating, "user", "game mu sigma games provisional"),
    "rating_changes": rows(RatingChange, "user", "game session before after created_at"),
    "invited_to": rows(TableInvitation, "user", "session"),
    "removed_from": rows(Removal, "user", "session"),
    "tournament_entries": _entries,
    "tournaments_organised": rows(Tournament, "organiser", "id name game format created_at"),
    "corrections": rows(Correction, "author", "tournament before after reason created_at"),
    "decks": rows(Deck, "owner", "game name text created_at updated_at"),
    "chat": rows(ChatMessage, "author", "session tournament text created_at"),
    "typed_text": _typed_text,
    "visits": rows(Visit, "user", "session seq message_id"),
    "notifications": rows(
        Notification, "user", "id kind session challenge tournament created_at read_at"
    ),
    "notification_settings": rows(
        Preferences, "user", "muted quiet_from quiet_until time_zone language"
    ),
    # A subscription's address and keys would let whoever holds the file send pushes.
    "push_subscriptions": rows(PushSubscription, "user", "service created_at pushed_at"),
    "servers": rows(GameServer, "owner", "id name url capacity games created_at heard_at revoked"),
    "blocks": rows(Block, "blocker", "created_at", name="blocked__name"),
    "reports": rows(Report, "reporter", "user_name reason note message_text created_at closed_at"),
    "sanctions": rows(Sanction, "user", "kind reason new_name created_at until lifted_at"),
}


def download(user: User) -> HttpResponse:
    """Raises Throttled."""
    throttles.check("export", str(user.pk), MAX_EXPORTS_PER_HOUR, 60 * 60)
    data = {"exported_at": timezone.now(), **{key: read(user) for key, read in SECTIONS.items()}}
    return HttpResponse(
        json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2),
        content_type="application/json; charset=utf-8",
        headers={
            "Content-Disposition": f'attachment; filename="parlour-{timezone.now():%Y-%m-%d}.json"',
            "Cache-Control": "no-store",
        },
    )
