"""Gives each pairing its session, and takes a withdrawn entry out of its games."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from accounts.models import User
from accounts.refusal import Refusal
from games.engine.sides import seats_by_side
from gameservers.models import GameSession, Seat
from gameservers.offers import Offer, built_in_offer
from gameservers.sessions import store, transitions
from gameservers.sessions.state import SessionState
from lobby.site import notice
from lobby.tables import game_requests, starting
from lobby.tables.terms import TableTerms, checked_loadout
from lobby.tournaments import locking, rounds
from lobby.tournaments.models import Entrant, Entry, Pairing, Tournament

# On SQLite, every move on the site waits for the transaction that seats these.
TABLES_PER_COMMIT = 5


def can_start_games(tournament: Tournament) -> bool:
    """During maintenance, or while its plug-in is missing, a tournament waits."""
    return not notice.current().no_new_games and built_in_offer(tournament.game) is not None


def by_seat(tournament: Tournament, entries: Sequence[Entry]) -> list[Entrant]:
    """Return the players of a pairing's entries, in the order of their seats."""
    return in_seat_order(tournament, [entry.entrants.all() for entry in entries])


def in_seat_order(tournament: Tournament, by_entry: Sequence[Iterable[Entrant]]) -> list[Entrant]:
    sides = seats_by_side(tournament.teams, len(by_entry) * tournament.entry_size)
    seated = {
        seat: entrant
        for side, entrants in zip(sides, by_entry, strict=True)
        for seat, entrant in zip(side, entrants, strict=True)
    }
    return [seated[seat] for seat in sorted(seated)]


def seat_some(tournament: Tournament) -> None:
    """Start the sessions of the next few pairings.

    A session and its pairing's note of it are stored together, under the tournament's lock. So
    neither a kill nor a second worker can lose or double a game.
    """
    unseated = tournament.pairings.filter(state=Pairing.State.UNSEATED)
    batch = dict(unseated.values_list("pk", "entries")[:TABLES_PER_COMMIT])
    entry_ids = [entry_id for entries in batch.values() for entry_id in entries]
    people = Entrant.objects.filter(entry__in=entry_ids).values_list("user_id", flat=True)
    with locking.locked_unchanged(tournament.pk, filter(None, people)) as tournament:
        entries = Entry.objects.prefetch_related("entrants").in_bulk(entry_ids)
        seat(tournament, list(unseated.filter(pk__in=batch)), entries)
        rounds.note_seated_rounds(tournament)
        # A round shows once it is whole. Until then, nobody need work out the standings again.
        if tournament.seated_round == tournament.paired_round:
            locking.save(tournament)


def seat(tournament: Tournament, pairings: Sequence[Pairing], entries: Mapping[int, Entry]) -> None:
    """Start these pairings' sessions. The caller has locked their players and the tournament.

    Blocks and a player's limit on tables do not apply, since nobody chose their opponent.
    """
    offer = built_in_offer(tournament.game)
    assert offer is not None
    terms = TableTerms(
        offer,
        tournament.options,
        tournament.time_control,
        rated=tournament.rated,
        tournament_id=tournament.pk,
    )
    sessions = [_start(tournament, terms, pairing, entries) for pairing in pairings]
    if not tournament.is_slow:
        game_requests.cancel_others(sessions)


def _start(
    tournament: Tournament, terms: TableTerms, pairing: Pairing, entries: Mapping[int, Entry]
) -> GameSession:
    paired = [entries[entry_id] for entry_id in pairing.entries]
    players = [_player(tournament, terms.offer, each) for each in by_seat(tournament, paired)]
    session = starting.start_session(terms, players, creator_id=None)
    pairing.session_id, pairing.state = session.pk, Pairing.State.PLAYING
    pairing.save(update_fields=["session_id", "state"])
    # Someone may have withdrawn in the moment since the round was paired.
    for entry in paired:
        if entry.withdrawn:
            forfeit_games(entry, "resigned", session_id=session.pk)
    return session


def forfeit_games(entry: Entry, reason: str, *, even_begun: bool = True, **which: str) -> None:
    """Forfeit an entry's seats in the tournament's running games. A built-in bot plays on."""

    def forfeit(state: SessionState, now: float, *, seat: int) -> SessionState | None:
        if state.seq >= 0 and not even_begun:
            return None
        return transitions.forfeit(state, now, seat=seat, reason=reason)

    theirs = Seat.objects.filter(user_id__in=entry.user_ids, is_current=True, **which)
    seats = theirs.filter(session__tournament_id=entry.tournament_id).order_by("session_id")
    for session_id, index in seats.values_list("session", "index"):
        store.apply(session_id, partial(forfeit, seat=index))


def close_ready_checks(tournament: Tournament) -> None:
    """Close the tables at which play has not begun. The others play on."""

    def close(state: SessionState, now: float) -> SessionState | None:
        return transitions.end(state, now, reason="cancelled") if state.seq < 0 else None

    playing = tournament.pairings.filter(state=Pairing.State.PLAYING).values("session_id")
    sessions = GameSession.objects.live().filter(pk__in=playing).order_by("pk")
    for session_id in sessions.values_list("pk", flat=True):
        store.apply(session_id, close)


def _player(
    tournament: Tournament, offer: Offer, entrant: Entrant
) -> starting.Human | starting.Bot:
    if entrant.user_id is None:
        return starting.Bot(tournament.bot_level, entrant.name)
    # A seat needs no more of a user than this, and the account may have been deleted by now.
    user = User(pk=entrant.user_id, name=entrant.name, is_bot=entrant.bot_account)
    try:
        return starting.Human(user, checked_loadout(offer, entrant.loadout))
    except Refusal:
        # A new version of the game refuses the deck. That must not hold up the round.
        return starting.Human(user)
