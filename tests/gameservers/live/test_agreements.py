from functools import partial

import pytest
from msgspec import to_builtins

from accounts.refusal import Refusal
from gameservers.cleanup import expiry
from gameservers.live import messages
from gameservers.sessions import clock_transitions, store, transitions
from gameservers.sessions.agreement_transitions import (
    answer,
    cancel_stand_in,
    expire_agreements,
    pause_for_reading,
    propose,
    reclaim_seat,
    settle_absence,
)
from gameservers.sessions.clocks import TimeControl
from gameservers.sessions.records import Player
from gameservers.sessions.state import SessionState, Snapshot, Terms
from tests.support.clients import Table
from tests.support.live import end_wait_for_absentee
from tests.support.servers.server import run_parlour
from tests.support.stored import begun, served_for

DAY = 86400


def started(game="connect_four", people=2, bots=0, rated=False):
    """Begun at 100, on a clock of 20 s."""
    players = [Player(n, f"P{n}", None) for n in range(people)] + [Player(None, "B", "easy")] * bots
    terms = Terms(
        "id",
        game,
        {},
        TimeControl(20),
        tuple(players),
        (None,) * len(players),
        bytes(32),
        None,
        rated,
    )
    state = transitions.open_ready_check(SessionState(terms, 0, "open", Snapshot()), 100)
    for seat in range(people):
        state = transitions.mark_ready(state, 100, seat=seat, seed="")
    return state


def agreed(state, now, kind):
    for seat in sorted(state.active_humans):
        state = propose(state, now, seat=seat, kind=kind)
    return state


def moved(state, now, **how):
    ((seat, prompt),) = state.match.prompts.items()
    choice = {"prompt": state.match.prompt_id(seat), "move": to_builtins(prompt.moves[0])}
    return transitions.play(state, now, seat=seat, **choice, **how)


def refusal(transition, *args, **fields):
    with pytest.raises(Refusal) as caught:
        transition(*args, **fields)
    return caught.value.code


def test_a_pause_keeps_what_was_left_through_an_outage_and_refuses_moves():
    assert propose(started(), 108, seat=0, kind="pause").due_at == 120
    state = clock_transitions.give_back_time(agreed(started(), 108, "pause"), 900, since=500)
    assert messages.time_left(state, 1000) == {0: 12_000}
    assert clock_transitions.expire_clock(state, 1000) is expire_agreements(state, 1000) is None
    assert refusal(moved, state, 1000) == "unavailable"
    state = agreed(state, 1000, "resume")
    assert (state.due_at, state.seq) == (1012, 0)
    assert state.snapshot.running.elapsed(0, until=1000) == 8


@pytest.mark.parametrize(
    ("asked_at", "ends_at"), [(110, 410), (3700, 7300), (3 * DAY, 4 * DAY), (None, 100 + 7 * DAY)]
)
def test_a_pause_ends_after_notice_or_a_week_with_time_to_come_back(asked_at, ends_at):
    state = agreed(started(), 100, "pause")
    if asked_at:
        state = propose(state, asked_at, seat=1, kind="resume")
        assert refusal(answer, state, asked_at, seat=0, kind="resume", agrees=False)
    assert state.due_at == ends_at
    assert expire_agreements(state, ends_at).due_at == ends_at + 140


def test_bots_rest_in_a_pause_and_refuse_a_draw():
    state = moved(started(people=1, bots=1), 101)
    assert state.bots_to_move == [1]
    assert propose(state, 102, seat=0, kind="pause").bots_to_move == []
    assert refusal(propose, state, 102, seat=0, kind="draw") == "illegal_move"


def test_resigning_in_a_pause_leaves_the_others_paused_with_a_whole_turn():
    state = agreed(started("dice", people=3), 105, "pause")
    state = transitions.forfeit(state, 500, seat=min(state.match.prompts), reason="resigned")
    assert (state.step.at, state.due_at) == (500, 105 + 7 * DAY)
    assert agreed(state, 600, "resume").due_at == 620


def test_a_rated_game_allows_only_a_draw_and_a_larger_table_none():
    rated = started(rated=True)
    assert refusal(propose, rated, 101, seat=0, kind="pause") == "illegal_move"
    assert refusal(propose, rated, 101, seat=0, kind="stand_in", absentee=1) == "illegal_move"
    assert agreed(rated, 101, "draw").outcome.ranks == (1, 1)
    assert refusal(propose, started("dice", people=3), 101, seat=0, kind="draw") == "illegal_move"


def test_a_proposal_ends_when_declined_withdrawn_played_past_or_left():
    state = propose(started(), 101, seat=1, kind="draw")
    assert answer(state, 102, seat=1, kind="draw", agrees=True) is None
    declined = [answer(state, 102, seat=seat, kind="draw", agrees=False) for seat in (0, 1)]
    for after in (*declined, moved(state, 102), expire_agreements(state, 161)):
        assert refusal(answer, after, 162, seat=0, kind="draw", agrees=True) == "stale_prompt"


def test_asking_again_takes_longer_each_time():
    state, now = started(), 101
    for rest in (30, 60, 120):
        state = propose(state, now, seat=0, kind="pause")
        state = answer(state, now, seat=1, kind="pause", agrees=False)
        now += rest
        assert refusal(propose, state, now - 1, seat=0, kind="pause") == "rate_limited"


def test_a_stand_in_plays_for_an_absentee_until_they_move_or_ask():
    ask = partial(propose, seat=1, kind="stand_in", absentee=0, connected={0, 1})
    assert refusal(ask, started(), 101) == "illegal_move"
    held = ask(moved(clock_transitions.expire_clock(started(), 120), 121), 122)
    assert held.bots_to_move == [0]
    assert moved(held, 123, by_bot=True).step.stand_in
    assert clock_transitions.expire_clock(held, 200).snapshot.timeouts == {0: 1}
    own, back = moved(held, 123), reclaim_seat(held, 123, seat=0)
    assert not (own.step.stand_in or own.agreements.stand_ins or back.snapshot.timeouts)
    assert refusal(moved, back, 124, by_bot=True) == "stale_prompt"


def test_a_stand_in_waits_for_a_player_whose_socket_has_only_closed():
    asked = propose(started(), 101, seat=0, kind="stand_in", absentee=1)
    assert (asked.agreements.stand_ins, asked.due_at) == (set(), 116)
    assert settle_absence(asked, 115, connected={0}) is cancel_stand_in(asked, 102, seat=0) is None
    assert settle_absence(asked, 116, connected={0}).agreements.stand_ins == {1}
    for back in (cancel_stand_in(asked, 102, seat=1), settle_absence(asked, 116, connected={0, 1})):
        assert not (back.agreements.proposals or back.agreements.stand_ins)
        assert refusal(propose, back, 117, seat=0, kind="stand_in", absentee=1) == "rate_limited"
    assert clock_transitions.give_back_time(asked, 202, since=102).due_at == 216


def test_a_stand_in_needs_both_the_wait_and_the_others_word():
    ask = partial(propose, kind="stand_in", absentee=2, connected={0, 1})
    asked = ask(started("dice", people=3), 101, seat=0)
    settle = partial(settle_absence, now=116, connected={0, 1})
    assert not (ask(asked, 102, seat=1).agreements.stand_ins or settle(asked).agreements.stand_ins)
    assert settle(ask(asked, 102, seat=1)).agreements.stand_ins == {2}
    assert ask(settle(asked), 117, seat=1).agreements.stand_ins == {2}


def test_the_clock_stands_for_a_reader_against_bots_alone_and_for_ten_minutes():
    read, done = (partial(pause_for_reading, seat=0, reading=each) for each in (True, False))
    reading = read(started(people=1, bots=1), 108)
    assert (reading.due_at, read(reading, 500)) == (708, None)
    assert done(reading, 500).due_at == 512
    assert not expire_agreements(reading, 708).agreements.pause
    paused = agreed(started(people=1, bots=1), 108, "pause")
    assert read(paused, 109) is done(paused, 110) is None
    alone = transitions.forfeit(started("dice", people=2, bots=1), 101, seat=1, reason="resigned")
    assert refusal(read, started(), 102) == refusal(read, alone, 102) == "illegal_move"


def test_a_game_with_a_stand_in_does_not_play_itself_out():
    state = propose(started(), 101, seat=0, kind="stand_in", absentee=1)
    state = settle_absence(state, 116, connected={0})
    while not state.has_ended:
        assert not state.seq or not state.bots_to_move
        state = clock_transitions.expire_clock(state, state.due_at)
    assert state.end_reason == "abandoned"


@pytest.mark.django_db
def test_clean_up_leaves_a_paused_game_alone():
    paused, stalled = begun(), begun()
    store.apply(paused, partial(agreed, kind="pause"))
    served_for(6 * DAY)
    assert [found.session.pk for found in expiry.find()] == [stalled]


def test_a_client_that_reconnects_keeps_its_seat_from_a_stand_in(server):
    anna, ben = Table(server, "connect_four", turn_seconds=300).sockets
    ben.close()
    anna = anna.resumed(presence=True)
    anna.expect("presence", present=[0])
    anna.send("propose", kind="stand_in", seat=1)
    assert anna.expect("agreements")["proposals"]
    ben = ben.resumed()
    anna.expect("agreements", proposals=[], stand_ins=[])


def test_a_stand_in_and_a_draw_are_in_a_record_that_verifies(server, tmp_path):
    table = Table(server, "connect_four", turn_seconds=300)
    anna, ben = table.sockets
    ben.close()
    anna = anna.resumed(presence=True)
    anna.expect("presence", present=[0])
    anna.send("propose", kind="stand_in", seat=1)
    assert anna.expect("agreements", stand_ins=[])["proposals"][0]["wait_ms"] > 0
    end_wait_for_absentee(server, table.id)
    anna.expect("agreements", stand_ins=[1])
    anna.move()
    anna.reach(2)
    ben = ben.resumed()
    # Ben's client knows nothing of stand-ins, so coming back is enough.
    anna.expect("agreements", stand_ins=[])
    ben.send("propose", kind="draw")
    anna.expect("agreements")
    anna.send("answer", kind="draw", agree=True)
    for socket in (anna, ben):
        assert socket.reach(3)["outcome"] == {
            "ranks": [1, 1],
            "reason": "agreement",
            "results": ["drawn"] * 2,
        }
    assert {message["type"] for message in ben.heard} == {"welcome", "frame"}

    record = table.players[0].get(f"sessions/{table.id}/record/")
    steps = [(step["cause"], step.get("stand_in")) for step in record.json()["steps"]]
    assert steps == [("move", None), ("move", True), ("agreement", None)]
    (tmp_path / "record.json").write_text(record.text)
    assert run_parlour(tmp_path, "verify", str(tmp_path / "record.json")).returncode == 0


def test_a_game_ends_when_its_only_person_resigns_and_the_record_verifies(server, tmp_path):
    table = Table(server, seats=4, bots=["easy"] * 3, options={"target": 100_000})
    (socket,) = table.sockets
    socket.send("resign")
    while not socket.frame["outcome"]:
        socket.expect("frame")
    assert socket.frame["outcome"] == {
        "ranks": [4, 1, 1, 1],
        "reason": "forfeit",
        "results": ["lost", *["drawn"] * 3],
    }
    (player,) = table.players
    assert player.post(f"sessions/{table.id}/rematch/").json()["successor"]
    (tmp_path / "record.json").write_bytes(player.get(f"sessions/{table.id}/record/").content)
    done = run_parlour(tmp_path, "verify", tmp_path / "record.json")
    assert done.returncode == 0, done.stderr
