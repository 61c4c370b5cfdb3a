"""Challenges on a ladder, from the asking to the game or the forfeit.

Blocks do not apply, since a block would otherwise keep a place safe from a rival.
"""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttles
from accounts.models import User
from accounts.refusal import Refusal
from gameservers.sessions import downtime
from lobby.notifications import inbox
from lobby.notifications.models import TournamentNews
from lobby.site import notice
from lobby.tables import terms as table_terms
from lobby.tournaments import entering, news, results, rungs, seating
from lobby.tournaments.formats import ladder
from lobby.tournaments.locking import check_not_ended, locked
from lobby.tournaments.models import (
    Entrant,
    Entry,
    Format,
    LadderChallenge,
    Pairing,
    Status,
    Tournament,
)

TIME_TO_ANSWER = timedelta(days=7)
MAX_CHALLENGES_PER_HOUR = 60
# Nobody can accept during maintenance, so a deadline that falls in it moves by this much.
GRACE_WHILE_CLOSED = timedelta(days=1)


def challenge(tournament_id: int, user: User, entry_id: int) -> LadderChallenge:
    """Challenge an entry. A built-in bot accepts at once."""
    with locked(tournament_id, _people(tournament_id, user, entry_id)) as tournament:
        own = _own_entry(tournament, user)
        if made := tournament.challenges.under_way().filter(challenger=own).first():
            if made.defender_id == entry_id:
                return made
            raise Refusal("busy", _("Your last challenge has yet to be played."))
        if entry_id not in ladder.within_reach(rungs.order_of(tournament), own.pk):
            message = _("You can challenge someone up to %(reach)d places above you.")
            raise Refusal("out_of_reach", message % {"reach": ladder.REACH})
        if entry_id not in open_to_challenge(tournament, own):
            raise Refusal("busy", _("They have another challenge to play first."))
        throttles.check("ladder challenges", str(user.pk), MAX_CHALLENGES_PER_HOUR, 60 * 60)
        made = tournament.challenges.create(
            challenger=own, defender_id=entry_id, due_at=_without_downtime(TIME_TO_ANSWER)
        )
        if defenders := made.defender.user_ids:
            news.tell(tournament, TournamentNews.CHALLENGED, defenders, sender=user.pk)
            _set_due_time(tournament)
        else:
            _play(tournament, made)
    return made


def open_to_challenge(tournament: Tournament, own: Entry) -> set[int]:
    """Return whom an entry may challenge now. Each makes one challenge at a time, and faces one."""
    defenders = dict(tournament.challenges.under_way().values_list("challenger", "defender"))
    if own.pk in defenders:
        return set()
    within_reach = ladder.within_reach(rungs.order_of(tournament), own.pk)
    return {each for each in within_reach if defenders.get(each) != own.pk} - {*defenders.values()}


def accept(tournament_id: int, user: User, challenge_id: int) -> LadderChallenge:
    """Start the game. Accepting again changes nothing."""
    challenger = _find(tournament_id, challenge_id).challenger_id
    with locked(tournament_id, _people(tournament_id, user, challenger)) as tournament:
        faced = _faced(tournament, user, challenge_id)
        if faced.pairing is None:
            _play(tournament, faced)
        elif not faced.pairing.session_id:
            raise _answered()
    return faced


def decline(tournament_id: int, user: User, challenge_id: int) -> LadderChallenge:
    """Give up the place without a game."""
    with locked(tournament_id) as tournament:
        faced = _faced(tournament, user, challenge_id)
        if faced.pairing is None:
            _forfeit(tournament, faced)
        elif faced.pairing.session_id:
            raise _answered()
    return faced


def cancel(tournament_id: int, user: User, challenge_id: int) -> None:
    """Take back a challenge that has not been answered."""
    with locked(tournament_id) as tournament:
        made = _find(tournament_id, challenge_id)
        if made.challenger != _own_entry(tournament, user):
            raise _not_yours()
        if made.pairing:
            raise _answered()
        _take_off_bell(tournament, made)
        made.delete()


def answer_by(unanswered: LadderChallenge) -> datetime:
    return unanswered.due_at + timedelta(seconds=downtime.total())


def act_on_deadlines(tournament: Tournament) -> None:
    """Forfeit ignored challenges, and sink the idle. The caller has locked the tournament."""
    late = tournament.challenges.unanswered().filter(due_at__lte=_without_downtime())
    if seating.can_start_games(tournament):
        for ignored in late:
            _forfeit(tournament, ignored)
    else:
        late.update(due_at=_without_downtime(GRACE_WHILE_CLOSED))
    if tournament.sinks_at and tournament.sinks_at <= timezone.now():
        rungs.sink_the_idle(tournament)
    _set_due_time(tournament)


def _play(tournament: Tournament, accepted: LadderChallenge) -> None:
    notice.check_new_games_allowed()
    table_terms.checked_game(tournament.game)
    entries = {entry.pk: entry for entry in (accepted.challenger, accepted.defender)}
    seating.seat(tournament, [_pair(tournament, accepted)], entries)


def _forfeit(tournament: Tournament, ignored: LadderChallenge) -> None:
    results.record(tournament, _pair(tournament, ignored), (1, None), Pairing.Note.IGNORED)
    entries = [ignored.challenger_id, ignored.defender_id]
    news.tell_entries(tournament, TournamentNews.FORFEITED, entries)


def _pair(tournament: Tournament, answered: LadderChallenge) -> Pairing:
    """The challenger has the first seat, since the defender keeps the place in a draw."""
    number = (tournament.pairings.aggregate(last=Max("number"))["last"] or 0) + 1
    entries = [answered.challenger_id, answered.defender_id]
    answered.pairing = tournament.pairings.create(round=0, number=number, entries=entries)
    answered.save()
    _take_off_bell(tournament, answered)
    return answered.pairing


def _set_due_time(tournament: Tournament) -> None:
    first = tournament.challenges.unanswered().order_by("due_at").first()
    deadlines = [tournament.sinks_at, answer_by(first) if first else None]
    tournament.due_at = min(filter(None, deadlines))


def _without_downtime(from_now: timedelta = timedelta()) -> datetime:
    return timezone.now() + from_now - timedelta(seconds=downtime.total())


def _take_off_bell(tournament: Tournament, settled: LadderChallenge) -> None:
    about = {"tournament": tournament, "subject": TournamentNews.CHALLENGED}
    inbox.mark_read(settled.defender.user_ids, **about)


def _people(tournament_id: int, user: User, other_entry: int) -> list[int]:
    """Return the users who would be seated if the user's entry played the other."""
    entrants = Entrant.objects.filter(tournament=tournament_id)
    own = entrants.filter(user_id=user.pk).values_list("entry", flat=True)
    seated = entrants.filter(entry__in=[*own, other_entry])
    return list(filter(None, seated.values_list("user_id", flat=True)))


def _own_entry(tournament: Tournament, user: User) -> Entry:
    check_not_ended(tournament)
    if tournament.format != Format.LADDER:
        raise Refusal("not_ladder", _("Only a ladder has challenges."))
    if tournament.status == Status.OPEN:
        raise Refusal("not_started", _("This ladder has not opened yet."))
    entry = entering.entry_of(tournament, user.pk)
    if entry is None or entry.withdrawn or entry.invited_id:
        raise Refusal("not_entered", _("Join the ladder first."), 403)
    return entry


def _find(tournament_id: int, challenge_id: int) -> LadderChallenge:
    if found := LadderChallenge.objects.filter(tournament=tournament_id, pk=challenge_id).first():
        return found
    raise Refusal("not_found", _("That challenge has been taken back."), 404)


def _faced(tournament: Tournament, user: User, challenge_id: int) -> LadderChallenge:
    own, faced = _own_entry(tournament, user), _find(tournament.pk, challenge_id)
    if faced.defender != own:
        raise _not_yours()
    return faced


def _not_yours() -> Refusal:
    return Refusal("not_yours", _("That challenge is someone else’s."), 403)


def _answered() -> Refusal:
    return Refusal("answered", _("That challenge has been answered already."))
