"""A tournament's chat, in which anyone may write who has not been removed from it."""

from django.urls import path
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusal import Refusal
from lobby.chat.api import Chat
from lobby.chat.models import TournamentRoom
from lobby.tournaments import entering, organising
from lobby.tournaments.locking import get_tournament


class TournamentChat(Chat):
    def room(self, pk: str | int | None, writer: User | None = None) -> TournamentRoom:
        tournament = get_tournament(int(pk or 0))
        entry = entering.entry_of(tournament, writer.pk if writer else None)
        if writer and entry and entry.is_removed and not organising.may_manage(tournament, writer):
            raise Refusal("removed", _("You have been removed from this tournament."), 403)
        return TournamentRoom(tournament.pk)


urlpatterns = [path("tournaments/<int:pk>/chat/", TournamentChat.as_view())]
