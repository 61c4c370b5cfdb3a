"""Setting a game's result by hand. It changes the standings, and neither ratings nor the record."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.models import GameSession
from gameservers.sessions import store, transitions
from lobby.notifications.models import TournamentNews
from lobby.tournaments import lifecycle, news, organising, results, terms
from lobby.tournaments.formats import Places
from lobby.tournaments.models import Correction, Format, Pairing, Status, Tournament


def correct(
    tournament_id: int,
    user: User,
    round: int,
    table: int,
    places: Sequence[int | None],
    reason: str,
) -> Tournament:
    """Set the places at a table, in the order of its entries. A game still being played ends."""
    with organising.managed(tournament_id, user) as tournament:
        sanctions.refuse_if_muted(user)
        pairing = tournament.pairings.filter(round=round, number=table).first()
        if pairing is None or pairing.is_bye or pairing.state == Pairing.State.UNSEATED:
            raise Refusal.invalid("table", _("That round has no such game."))
        if why := why_final(tournament, pairing):
            raise Refusal("final", why)
        after = list(_checked_places(places, len(pairing.entries)))
        if_empty = _("Give a reason. Everyone will see it.")
        reason = terms.checked_line("reason", reason, Correction.MAX_REASON_LENGTH, if_empty)
        if after != pairing.places:
            _replace_result(
                tournament, pairing, Correction(author=user, after=after, reason=reason)
            )
    return tournament


def why_final(tournament: Tournament, pairing: Pairing) -> str | None:
    """Say why a game's result can no longer be corrected, or return None."""
    if tournament.status == Status.CANCELLED:
        return _("This tournament was called off.")
    if tournament.format == Format.KNOCKOUT and pairing.round < tournament.paired_round:
        return _("The next round of the knockout has been paired from this result.")
    return None


def _replace_result(tournament: Tournament, pairing: Pairing, correction: Correction) -> None:
    if pairing.state == Pairing.State.PLAYING:
        with suppress(GameSession.DoesNotExist):
            store.apply(pairing.session_id, partial(transitions.end, reason="organiser"))
    correction.tournament, correction.pairing = tournament, pairing
    correction.before = pairing.places
    correction.save()
    results.record(tournament, pairing, tuple(correction.after), Pairing.Note.CORRECTED)
    if tournament.status == Status.FINISHED:
        lifecycle.store_places(tournament)
    news.tell_entries(tournament, TournamentNews.CORRECTED, pairing.entries)


def _checked_places(places: Sequence[int | None], entries: int) -> Places:
    if len(places) != entries or any(p is not None and not 1 <= p <= entries for p in places):
        message = _("Give each of the %(count)d entries a place from 1 to %(count)d, or none.")
        raise Refusal.invalid("places", message % {"count": entries})
    return results.ranked(tuple(places))
