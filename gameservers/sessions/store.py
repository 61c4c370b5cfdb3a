"""Loads and saves sessions. `save` is the one place where a move is written to the database.

Each write names the revision that it follows. If another write came first, it changes nothing and
raises `WriteConflict`.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

import msgspec
from django.db import IntegrityError, InterfaceError, OperationalError, connection, transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts import quick_queries
from games.engine import Match, all_games, commitment
from games.engine.sides import has_bots
from games.engine.takebacks import has_takebacks
from gameservers.models import GameSession, Seat, Step
from gameservers.models.sessions import teams_in
from gameservers.sessions import downtime, records, replays, transitions, typed_text
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.news import news_of
from gameservers.sessions.state import SessionState, Snapshot, Terms
from gameservers.sessions.steps import StoredStep, decode_step, encode_step
from gameservers.signals import session_ended, session_started, slow_session_changed
from gameservers.workers import bus

# These are plain SQL, because building them through the ORM costs more than the rest of a move.
# Each statement writes a whole group of changes, which saves round trips.
UPDATE_SESSIONS = (
    f"UPDATE {GameSession._meta.db_table} SET revision = new.column3, snapshot = new.column4,"
    " due_at = CAST(new.column5 AS double precision) FROM (VALUES {}) AS new"
    " WHERE id = new.column1 AND revision = new.column2"
)
INSERT_STEPS = f"INSERT INTO {Step._meta.db_table} (session_id, seq, data) VALUES {{}}"
# These run inside group commits, where every other move waits for them.
SELECT_STEPS = (
    f"SELECT data FROM {Step._meta.db_table}"
    " WHERE session_id = %s AND seq BETWEEN %s AND %s ORDER BY seq"
)
DELETE_STEPS = f"DELETE FROM {Step._meta.db_table} WHERE session_id = %s"
RETIRE_SEATS = f"UPDATE {Seat._meta.db_table} SET is_current = FALSE WHERE session_id = %s"

MAX_STEPS_PACKED_INLINE = 500


class Change(NamedTuple):
    before: SessionState
    after: SessionState


class WriteConflict(Exception):
    """Someone else wrote to the session first."""


class CommitUncertain(OperationalError):
    """The connection broke during the commit, which may or may not have happened."""


def load(session_id: str) -> SessionState:
    """The session's latest revision. Raises `GameSession.DoesNotExist`."""
    while True:
        state = _without_match(GameSession.with_seats(session_id))
        saved = state.snapshot.match
        if saved is None:
            return _as_reported(state) if state.has_ended else state
        # The session may have moved on since the first query, so ask for its step by number.
        state = replace(state, step=steps_between(session_id, saved.seq, saved.seq)[0])
        if not state.is_running:
            return state
        terms = state.terms
        try:
            match = Match.restore(terms.game, len(terms.players), terms.options, state.key, saved)
        except Exception as error:
            _try(partial(transitions.set_aside, error=error), state)
        else:
            return replace(state, match=match)


def steps_between(session_id: str, first: int, last: int) -> list[StoredStep]:
    if last < first:
        return []
    stored = quick_queries.rows(SELECT_STEPS, session_id, first, last)
    steps = [decode_step(data) for (data,) in stored]
    return steps or replays.stored_steps(session_id, first, last)


def needs_packing(state: SessionState) -> bool:
    """Whether a session has just ended with a record too long to make during the commit."""
    return state.has_ended and state.terms.server_id is None and state.seq > MAX_STEPS_PACKED_INLINE


def with_record(change: Change) -> SessionState:
    """The state after a change that ends a session, with its record ready to store."""
    before, after = change
    steps = steps_between(after.terms.id, 0, before.seq)
    if after.step and after.step is not before.step:
        steps.append(decode_step(encode_step(after.step)))
    return replace(after, record=records.pack(_record(after, steps)))


def apply(session_id: str, transition: transitions.Transition) -> SessionState:
    """Change a session from outside the event loop, as a view or a command does."""
    while (state := _try(transition, load(session_id))) is None:
        pass
    return state


def open_ready_check(session: GameSession) -> None:
    """Start an open session that the caller has just read, and bring that instance up to date."""
    before = _without_match(session)
    after = _try(transitions.open_ready_check, before) or apply(
        session.id, transitions.open_ready_check
    )
    session.status, session.revision = after.status, after.revision
    session.snapshot = msgspec.json.encode(after.snapshot)


def save(changes: Sequence[Change]) -> None:
    """Commit all the changes together, or none. Any error but `CommitUncertain` means none."""
    # The transaction comes first, so that an attempt which finds the database busy costs little.
    with _transaction():
        _save_revisions(changes)
        for before, after in changes:
            if after.status != before.status or after.failure != before.failure:
                _save_status(after)
            if before.status == "open" and after.status == "playing":
                session_started.send(GameSession, terms=after.terms)
            if after.terms.is_slow:
                _save_slow(before, after)


def _save_revisions(changes: Sequence[Change]) -> None:
    sessions, steps, typed = [], [], []
    for before, after in changes:
        terms, step, snapshot = after.terms, after.step, msgspec.json.encode(after.snapshot)
        due_at = None if terms.is_slow else after.due_at
        sessions.append([terms.id, before.revision, after.revision, snapshot, due_at])
        if step and step is not before.step:
            steps.append([terms.id, step.seq, encode_step(step)])
            if step.typed_text:
                typed.append(after)
    # Always lock rows in the same order, so that two workers cannot deadlock.
    sessions.sort(key=itemgetter(0))
    if _execute(UPDATE_SESSIONS, sessions) != len(sessions):
        raise WriteConflict
    try:
        _execute(INSERT_STEPS, steps)
    except IntegrityError as error:
        raise WriteConflict from error
    if typed:
        typed_text.keep(typed)


@contextmanager
def _transaction() -> Iterator[None]:
    committing = False
    try:
        with transaction.atomic():
            yield
            committing = True
    except (OperationalError, InterfaceError) as error:
        # Only a database server's answer to a commit can be lost on the way.
        if committing and connection.vendor != "sqlite":
            raise CommitUncertain(*error.args) from error
        raise


def _execute(sql: str, rows: Sequence[list[Any]]) -> int:
    """Run a statement on all the rows at once, and return how many it changed."""
    if not rows:
        return 0
    return int(quick_queries.execute(sql.format(", ".join(["%s"] * len(rows))), *rows).rowcount)


def _try(transition: transitions.Transition, state: SessionState) -> SessionState | None:
    """Apply and save a transition. Return the new state, or None if another write came first."""
    after = transitions.attempt(transition, state, time.time())
    if after is None:
        return state
    if needs_packing(after):
        after = with_record(Change(state, after))
    try:
        save([Change(state, after)])
    except WriteConflict:
        return None
    bus.publish_on_commit(bus.REVISIONS, state.terms.id)
    return after


def _without_match(session: GameSession) -> SessionState:
    seats = session.seat_list
    game = all_games().get(session.game)
    terms = Terms(
        id=session.id,
        game=session.game,
        options=session.options,
        time_control=TimeControl.of(session),
        players=tuple(records.Player(seat.user_id, seat.name, seat.bot or None) for seat in seats),
        loadouts=tuple(seat.loadout or None for seat in seats),
        server_seed=bytes(session.server_seed),
        server_id=session.server_id,
        rated=session.rated,
        teams=teams_in(seats),
        has_bots=has_bots(game),
        has_takebacks=game is not None and has_takebacks(game),
        tournament_id=session.tournament_id,
    )
    snapshot = msgspec.json.decode(session.snapshot, type=Snapshot)
    if terms.is_slow:
        snapshot = downtime.allow_for(snapshot, terms.time_control, downtime.total())
    return SessionState(
        terms,
        session.revision,
        session.status,
        snapshot,
        outcome=session.parsed_outcome,
        end_reason=session.end_reason,
        failure=session.failure,
    )


def _as_reported(state: SessionState) -> SessionState:
    """Fill in an ended external session from the record that its server sent, if there is one."""
    summary = records.summary_of(state.terms.id)
    if summary is None or not summary.frame_count:
        return state
    opened, last = replays.open_record(state.terms.id, summary), summary.frame_count - 1
    return replace(
        state,
        terms=replace(state.terms, server_seed=bytes.fromhex(opened.record.server_seed)),
        snapshot=Snapshot(seeds=dict(enumerate(opened.seeds))),
        step=opened.stored_steps(last, last, len(state.terms.players))[0],
    )


def _save_status(state: SessionState) -> None:
    session_id = state.terms.id
    quick_queries.update(
        GameSession,
        "id = %s",
        session_id,
        status=state.status,
        outcome=msgspec.to_builtins(state.outcome),
        end_reason=state.end_reason,
        ended_at=timezone.now() if state.has_ended else None,
        failure=state.failure,
        reported_at=time.time() if state.terms.server_id and state.is_running else None,
    )
    if state.has_ended:
        if state.terms.server_id is None:
            records.save(state.record or _record(state, steps_between(session_id, 0, state.seq)))
            quick_queries.execute(DELETE_STEPS, session_id)
        elif state.record:
            records.save(state.record)
        quick_queries.execute(RETIRE_SEATS, session_id)
        session_ended.send(GameSession, session=GameSession.with_seats(session_id))
    bus.session_changed(session_id, (player.user for player in state.terms.players))


def _save_slow(before: SessionState, after: SessionState) -> None:
    due_at = downtime.slow_due_at(after)
    quick_queries.update(GameSession, "id = %s", after.terms.id, slow_due_at=due_at)
    if news := news_of(before, after):
        slow_session_changed.send(GameSession, news=news)
        bus.players_changed(player.user for player in after.terms.players)


def _record(state: SessionState, steps: list[StoredStep]) -> records.FullRecord:
    terms, saved = state.terms, state.snapshot.match
    return records.FullRecord(
        id=terms.id,
        game=terms.game,
        version=saved.version if saved else 0,
        options=terms.options,
        **terms.time_control.as_fields(),
        seats=list(terms.players),
        loadouts=list(terms.loadouts),
        server_seed=terms.server_seed.hex(),
        commitment=commitment(terms.server_seed),
        seeds=state.seeds,
        steps=[records.RecordedStep.of(step) for step in steps[1:]],
        draws=[draw for step in steps for draw in step.draws],
        status=state.status,
        outcome=state.outcome,
        replay=[records.ReplayStep(step.public, step.private) for step in steps],
    )
