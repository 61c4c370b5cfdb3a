"""Transitions for what people agree on: a pause and its end, a draw, a stand-in and a takeback.

One seat proposes, and the proposal is carried out once every other person has agreed. There are two
exceptions, both in live games: a stand-in needs only those who are present, and resuming happens
anyway after a notice.
"""

import math
from collections.abc import Set

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.refusal import Refusal
from games.engine.sides import count_sides
from gameservers.sessions import takeback_transitions, transitions
from gameservers.sessions.agreements import Agreements, Kind, Pause, Proposal
from gameservers.sessions.state import SessionState, Terms
from gameservers.sessions.takebacks import Rewind

DAY = 86400
MAX_PAUSE_SECONDS = 7 * DAY
MAX_SLOW_PAUSE_DAYS = 30
# A proposal stays open for the length of a turn, and at least this long.
MIN_PROPOSAL_SECONDS = 60
MIN_SLOW_PROPOSAL_SECONDS = 3 * DAY
# If not everyone agrees to resume, the game resumes after a notice period. That is as long as the
# pause has lasted, within these bounds.
MIN_NOTICE_SECONDS, MAX_NOTICE_SECONDS = 300, DAY
# This is added to the clocks when a pause ends without everyone's agreement.
RESUME_GRACE_SECONDS = 120
# A closed socket may be no more than a page that is loading. So a stand-in first waits for its
# player for a quarter of a turn, within these bounds.
MIN_ABSENCE_SECONDS, MAX_ABSENCE_SECONDS = 15, 60
MAX_READING_SECONDS = 600


def available_kinds(terms: Terms) -> list[Kind]:
    """Return the kinds of proposal that a session allows."""
    kinds: list[Kind] = ["pause", "resume"] if terms.is_slow or terms.is_casual else []
    if _has_two_sides(terms) and len(terms.humans) == len(terms.players):
        kinds.append("draw")
    if len(terms.humans) > 1 and terms.has_bots and terms.is_casual and not terms.is_slow:
        kinds.append("stand_in")
    if terms.allows_takebacks:
        kinds.append("undo")
    return kinds


def may_pause_for_reading(terms: Terms) -> bool:
    return len(terms.humans) == 1 and terms.is_casual and not terms.is_slow


def propose(
    state: SessionState,
    now: float,
    *,
    seat: int,
    kind: Kind,
    absentee: int | None = None,
    connected: Set[int] = frozenset(),
    days: int | None = None,
    rewind: Rewind | None = None,
) -> SessionState | None:
    """Make a proposal. Proposing something that is already open counts as agreeing to it."""
    _check_in_play(state, seat)
    if kind not in available_kinds(state.terms):
        raise _not_allowed(_why_unavailable(state.terms, kind))
    absentee = absentee if kind == "stand_in" else None
    is_holiday = kind == "pause" and state.terms.is_slow
    if existing := state.agreements.proposals.get(kind):
        if is_holiday and days not in (None, existing.days):
            raise _not_allowed(_("A pause of another length is on offer. Answer that first."))
        if existing.absentee != absentee:
            raise _not_allowed(_("Another seat is being decided on. Answer that first."))
        return answer(state, now, seat=seat, kind=kind, absentee=absentee, agrees=True)

    state = reclaim_seat(state, now, seat=seat) or state
    agreements, awaited = state.agreements, state.active_humans - {seat}
    shortest = MIN_SLOW_PROPOSAL_SECONDS if state.terms.is_slow else MIN_PROPOSAL_SECONDS
    seconds: float = max(shortest, state.terms.time_control.turn_seconds)
    not_before = None
    if kind == "resume":
        if agreements.pause is None:
            raise Refusal("stale_prompt", _("The game is not paused."))
        if not agreements.pause.is_binding:
            lasted = now - agreements.pause.since
            seconds = min(max(lasted, MIN_NOTICE_SECONDS), MAX_NOTICE_SECONDS)
    elif kind == "draw":
        if agreements.stand_ins:
            raise _not_allowed(_("A bot does not agree to a draw."))
    elif agreements.pause:
        raise _not_allowed(_("The game is paused."))
    elif kind == "undo":
        takeback_transitions.check_can_ask(state, seat)
    elif kind == "stand_in":
        absent = {other for other in awaited if other not in connected}
        absent |= awaited & state.snapshot.timeouts.keys()
        if absentee not in absent:
            raise _not_allowed(_("A bot can only stand in for a player who is away."))
        awaited -= absent
        if absentee not in state.snapshot.timeouts:
            wait = min(
                max(state.terms.time_control.turn_seconds / 4, MIN_ABSENCE_SECONDS),
                MAX_ABSENCE_SECONDS,
            )
            not_before = now + wait
    if awaited or not_before:
        _check_cooldown(agreements, now, seat, kind)
        state = state.with_snapshot(agreements=agreements.with_cooldown(seat, kind, now))
    if kind == "undo" and (rewind is None or rewind.found_at != state.seq):
        raise takeback_transitions.RewindNeeded
    days = (days or MAX_SLOW_PAUSE_DAYS) if is_holiday else None
    proposal = Proposal(seat, awaited, now + seconds, absentee, not_before, days, rewind)
    return _store_or_carry_out(state, now, kind, proposal)


def answer(
    state: SessionState,
    now: float,
    *,
    seat: int,
    kind: Kind,
    agrees: bool,
    absentee: int | None = None,
) -> SessionState | None:
    """Agree or decline. A proposer who declines withdraws."""
    _check_in_play(state, seat)
    proposal = state.agreements.proposals.get(kind)
    if proposal is None or proposal.absentee != absentee:
        raise Refusal("stale_prompt", _("That proposal is no longer open."))
    if not agrees and kind == "resume" and seat != proposal.by and not state.terms.is_slow:
        raise _not_allowed(_("Only the player who asked to resume can take that back."))
    if agrees and seat not in proposal.awaited | state.agreements.stand_ins:
        return None
    state = reclaim_seat(state, now, seat=seat) or state
    if not agrees:
        return state.with_snapshot(agreements=state.agreements.without(kind))
    return _store_or_carry_out(
        state, now, kind, replace(proposal, awaited=proposal.awaited - {seat}), seat
    )


def reclaim_seat(state: SessionState, now: float, *, seat: int) -> SessionState | None:
    """Return a seat from its stand-in to its player."""
    if not state.is_running or seat not in state.agreements.stand_ins:
        return None
    timeouts = {other: n for other, n in state.snapshot.timeouts.items() if other != seat}
    return state.with_snapshot(agreements=state.agreements.after_return(seat), timeouts=timeouts)


def cancel_stand_in(state: SessionState, now: float, *, seat: int) -> SessionState | None:
    """Drop a proposed stand-in because its seat's player has reconnected in time."""
    proposal = state.agreements.proposals.get("stand_in")
    if not (state.is_running and proposal and proposal.absentee == seat):
        return None
    if seat in state.snapshot.timeouts:
        return None
    return state.with_snapshot(agreements=state.agreements.without("stand_in"))


def settle_absence(state: SessionState, now: float, *, connected: Set[int]) -> SessionState | None:
    """End the wait for an absent player. They may have reconnected through another worker."""
    if not (state.is_running and state.agreements.is_absence_due(now)):
        return None
    proposal = state.agreements.proposals["stand_in"]
    if proposal.absentee in connected:
        return state.with_snapshot(agreements=state.agreements.without("stand_in"))
    return _store_or_carry_out(state, now, "stand_in", replace(proposal, not_before=None))


def pause_for_reading(
    state: SessionState, now: float, *, seat: int, reading: bool
) -> SessionState | None:
    """Pause a game against bots while its one person reads the rules, and resume it afterwards.

    A pause that the player asked for is left as it is.
    """
    if not may_pause_for_reading(state.terms):
        raise _not_allowed(_("The clock waits for a reader only in a game against bots."))
    if state.match is None or not state.is_running or seat not in state.active_humans:
        return None
    pause = state.agreements.pause
    if reading and pause is None:
        pause = Pause(now, now + MAX_READING_SECONDS, for_reading=True)
        return state.with_snapshot(agreements=replace(state.agreements, pause=pause))
    return _resumed(state, now) if not reading and pause and pause.for_reading else None


def expire_agreements(state: SessionState, now: float) -> SessionState | None:
    """End a pause whose time is up, and drop the proposals that have lapsed."""
    if not state.is_running:
        return None
    agreements = state.agreements
    if agreements.resumes_at is not None and agreements.resumes_at <= now:
        return _resumed(state, now, grace=RESUME_GRACE_SECONDS)
    lapsed = [kind for kind, proposal in agreements.proposals.items() if proposal.until <= now]
    return state.with_snapshot(agreements=agreements.without(*lapsed)) if lapsed else None


def _store_or_carry_out(
    state: SessionState, now: float, kind: Kind, proposal: Proposal, accepted_by: int | None = None
) -> SessionState:
    """Store a proposal, or carry it out if there is nothing left to wait for."""
    agreements = state.agreements
    if proposal.awaited or proposal.not_before is not None:
        return state.with_snapshot(agreements=agreements.proposing(kind, proposal))
    agreements = agreements.without(kind).without_cooldown(proposal.by, kind)
    if proposal.rewind:
        # A draw was offered for the position that is being left.
        state = state.with_snapshot(agreements=agreements.without("draw"))
        return transitions.take_back(state, now, seat=proposal.by, rewind=proposal.rewind)
    if kind == "draw":
        return transitions.end_in_draw(state, now, seat=accepted_by)
    if kind == "resume":
        return _resumed(state.with_snapshot(agreements=agreements), now)
    if proposal.absentee is None:
        seconds = proposal.days * DAY if proposal.days else MAX_PAUSE_SECONDS
        pause = Pause(now, now + seconds, is_binding=state.terms.is_slow)
        return state.with_snapshot(agreements=replace(agreements.without("stand_in"), pause=pause))
    stand_ins = agreements.stand_ins | {proposal.absentee}
    agreements = replace(agreements.without("pause", "draw", "undo"), stand_ins=stand_ins)
    # Set the count of time-outs to 1, so that the seat counts as away. It does not rise while a
    # stand-in plays.
    return state.with_snapshot(
        agreements=agreements, timeouts={**state.snapshot.timeouts, proposal.absentee: 1}
    )


def _resumed(state: SessionState, now: float, grace: float = 0) -> SessionState:
    paused_at, snapshot, time_control = (
        state.clock_time(now),
        state.snapshot,
        state.terms.time_control,
    )
    clocks = time_control.after_pause(snapshot.clocks, paused_at, now)
    return state.with_snapshot(
        agreements=replace(state.agreements.without("resume"), pause=None),
        clocks=time_control.shift(clocks, grace),
        running=snapshot.running.excluding(paused_at, now + grace),
    )


def _check_cooldown(agreements: Agreements, now: float, seat: int, kind: Kind) -> None:
    if (left := agreements.cooldown_of(seat, kind).again_at - now) > 0:
        wait = {"seconds": math.ceil(left)}
        raise Refusal("rate_limited", _("You can ask that again in %(seconds)d s.") % wait)


def _check_in_play(state: SessionState, seat: int) -> None:
    if state.match is None or not state.is_running:
        raise _not_allowed(_("The game is not in play."))
    if seat in state.match.saved.forfeited:
        raise Refusal("not_seated", _("You are out of this game."))


def _has_two_sides(terms: Terms) -> bool:
    return count_sides(terms.teams, len(terms.players)) == 2


def _why_unavailable(terms: Terms, kind: Kind) -> str:
    if kind == "draw" and _has_two_sides(terms):
        return _("A bot does not agree to a draw.")
    if kind == "draw":
        return _("Only a game between two players or two teams can be drawn by agreement.")
    if kind == "stand_in" and not terms.has_bots:
        return _("This game has no bots.")
    if kind == "undo" and not terms.has_takebacks:
        return takeback_transitions.no_takebacks().message
    if kind == "stand_in" and terms.is_slow:
        return _("No bot stands in for a player in a slow game.")
    if terms.tournament_id:
        return _("That is for casual games, and this one is part of a tournament.")
    if terms.rated:
        return _("That is for casual games, and this one is rated.")
    return _("A bot can only stand in for a player who is away.")


def _not_allowed(why: str) -> Refusal:
    return Refusal("illegal_move", why)
