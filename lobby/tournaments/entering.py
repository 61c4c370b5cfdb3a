"""Entering a tournament, alone or as a pair, and leaving it."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts import access, sanctions, throttles
from accounts.models import User
from accounts.refusal import Refusal
from lobby.blocks import blocking
from lobby.notifications import inbox
from lobby.notifications.models import TournamentNews
from lobby.tables import eligibility
from lobby.tables import terms as table_terms
from lobby.tournaments import lifecycle, news, rungs, seating, terms
from lobby.tournaments.locking import check_not_ended, locked
from lobby.tournaments.models import (
    UNDER_WAY,
    EndReason,
    Entrant,
    Entry,
    Format,
    OpenTo,
    Status,
    Tournament,
    Withdrawal,
)

MAX_PARTNERS_ASKED_PER_HOUR = 20


def entry_of(tournament: Tournament, user_id: int | None) -> Entry | None:
    return tournament.entries.filter(entrants__user_id=user_id).first() if user_id else None


def join(
    tournament_id: int, user: User, loadout: str | None = None, partner: str | None = None
) -> Tournament:
    """Enter, or come back. For someone who is in already, this only changes their loadout.

    In a game for pairs, the first to join names the `partner`, who completes the entry by joining.
    """
    with locked(tournament_id, [user.pk]) as tournament:
        check_not_ended(tournament)
        entry = entry_of(tournament, user.pk)
        if entry and entry.invited_id and partner:
            # They have changed their mind about a partner who has not answered.
            _delete(tournament, entry)
            entry = None
        if entry is None or entry.withdrawn:
            check_may_enter(tournament, user, entry)
            entry = _come_back(tournament, entry) if entry else _enter(tournament, user, partner)
        if loadout is not None:
            brought = loadout and table_terms.checked_loadout(
                table_terms.checked_game(tournament.game), loadout
            )
            entry.entrants.filter(user_id=user.pk).update(loadout=brought)
    return tournament


def check_may_enter(tournament: Tournament, user: User, earlier: Entry | None = None) -> None:
    """Refuse unless the user may enter, or come back to their `earlier` entry."""
    if earlier and earlier.is_removed:
        raise Refusal("removed", _("You have been removed from this tournament."), 403)
    if not tournament.takes_entries:
        raise Refusal("not_open", _("This tournament has begun, and takes no late entries."))
    if tournament.rated:
        eligibility.check_member(user)
    if not is_open_to(tournament, user.is_bot):
        if user.is_bot:
            raise Refusal("people_only", _("This tournament is for people only."), 403)
        raise Refusal("bots_only", _("This tournament is for bot accounts only."), 403)


def is_open_to(tournament: Tournament, bot_account: bool) -> bool:
    return tournament.open_to in (OpenTo.BOTH, OpenTo.BOTS if bot_account else OpenTo.PEOPLE)


def withdraw(tournament_id: int, user: User) -> Tournament:
    """Leave, or turn down a partner. A game that has begun goes on, and any other is conceded."""
    with locked(tournament_id, [user.pk]) as tournament:
        check_not_ended(tournament)
        entry = entry_of(tournament, user.pk)
        if entry is None:
            for invitation in tournament.entries.filter(invited=user):
                news.tell(tournament, TournamentNews.PARTNER_DECLINED, invitation.user_ids)
                _delete(tournament, invitation)
        elif not entry.withdrawn:
            news.tell(tournament, TournamentNews.PARTNER_LEFT, set(entry.user_ids) - {user.pk})
            take_out(tournament, entry, Withdrawal.LEFT)
    return tournament


def withdraw_everywhere(user: User) -> None:
    theirs = Entrant.objects.filter(user_id=user.pk, tournament__status__in=UNDER_WAY)
    for tournament_id in theirs.order_by("tournament_id").values_list("tournament", flat=True):
        try:
            withdraw(tournament_id, user)
        except Refusal:
            # It ended meanwhile.
            continue


def take_out(tournament: Tournament, entry: Entry, why: Withdrawal) -> None:
    """Stop pairing an entry. The caller has locked the tournament."""
    has_no_standing = tournament.status == Status.OPEN or entry.invited_id is not None
    if has_no_standing and why == Withdrawal.LEFT:
        _delete(tournament, entry)
        return
    entry.withdrawn, entry.invited = Withdrawal.BARRED if has_no_standing else why, None
    entry.save()
    if has_no_standing:
        return
    tournament.challenges.unanswered().filter(Q(challenger=entry) | Q(defender=entry)).delete()
    is_removed = why == Withdrawal.REMOVED
    seating.forfeit_games(entry, "removed" if is_removed else "resigned", even_begun=is_removed)
    if tournament.format != Format.LADDER and not tournament.entries.active().exists():
        lifecycle.finish(tournament, EndReason.TOO_FEW_LEFT)


def _enter(tournament: Tournament, user: User, partner: str | None) -> Entry:
    invited = (
        _checked_partner(tournament, user, partner) if tournament.in_pairs and partner else None
    )
    invitations = tournament.entries.asking_for(user.pk).order_by("pk")
    if invited:
        invitations = invitations.filter(entrants__user_id=invited.pk)
    entry = invitations.first()
    if entry is None:
        _check_room(tournament)
        entry = Entry(tournament=tournament, invited=invited)
        if tournament.in_pairs:
            _ask_partner(tournament, user, invited)
    else:
        entry.invited = None
        inbox.mark_read([user.pk], tournament=tournament)
    rungs.put_at_bottom(tournament, entry)
    entry.save()
    entry.entrants.create(
        tournament=tournament, user_id=user.pk, name=user.name, bot_account=user.is_bot
    )
    lifecycle.store_ratings(tournament, tournament.entries.filter(pk=entry.pk))
    return entry


def _come_back(tournament: Tournament, entry: Entry) -> Entry:
    """The entry keeps its points, its opponents and any bye that it has had."""
    if not all(map(sanctions.may_play, entry.user_ids)):
        raise Refusal("partner_gone", _("Your partner can no longer play here."))
    entry.withdrawn, entry.absences = "", 0
    rungs.put_at_bottom(tournament, entry)
    entry.save()
    return entry


def _check_room(tournament: Tournament) -> None:
    limit = terms.max_entries(tournament.format)
    if tournament.entries.exclude(withdrawn=Withdrawal.BARRED).count() >= limit:
        raise Refusal(
            "full", _("This tournament is full, with %(count)d entries.") % {"count": limit}
        )


def _checked_partner(tournament: Tournament, user: User, name: str) -> User:
    try:
        partner = sanctions.users_who_may_play().get(pk=User.objects.get_by_natural_key(name).pk)
    except User.DoesNotExist:
        raise Refusal.invalid("partner", _("There is no player of that name.")) from None
    if partner == user:
        raise Refusal.invalid("partner", _("Name someone else as your partner."))
    if partner.pk in blocking.blocked_by(user.pk):
        raise Refusal.invalid("partner", _("You have blocked that player."))
    needs_account = tournament.rated and not access.is_member(partner)
    if needs_account or not is_open_to(tournament, partner.is_bot):
        raise Refusal.invalid("partner", _("This tournament is not open to that player."))
    theirs = entry_of(tournament, partner.pk)
    if theirs and theirs.invited_id != user.pk:
        raise Refusal.invalid("partner", _("That player has entered with someone else."))
    return partner


def _ask_partner(tournament: Tournament, user: User, partner: User | None) -> None:
    """Someone who has blocked the user is not told, and the user cannot learn that."""
    if partner is None:
        raise Refusal.invalid("partner", _("This game is played in pairs. Name your partner."))
    throttles.check("tournament partners", str(user.pk), MAX_PARTNERS_ASKED_PER_HOUR, 60 * 60)
    news.tell(tournament, TournamentNews.PARTNER_WANTED, [partner.pk], sender=user.pk)


def _delete(tournament: Tournament, entry: Entry) -> None:
    inbox.mark_read([entry.invited_id], tournament=tournament, sender__in=entry.user_ids)
    entry.delete()
