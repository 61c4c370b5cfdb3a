import hashlib
import hmac
import json
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.engine import Match
from tests.support.clients import Guest, Table, Visitor


def test_two_guests_play_to_a_winner_and_everyone_gets_each_step_once(server):
    table = Table(server, options={"target": 200})
    spectator = Visitor(server).connect(table.id)
    outcome = table.play_out()
    last = table.frame["seq"]
    spectator.reach(last)

    assert sorted(outcome["ranks"]) == [1, 2]
    for socket in (*table.sockets, spectator):
        assert [m["seq"] for m in socket.heard if m["type"] == "frame"] == [*range(last + 1)]
    assert spectator.welcome["seat"] is None
    assert spectator.welcome["seeds"] == ["0abc", "1abc"]
    assert not any(message.get("prompt") for message in spectator.heard)
    session = Visitor(server).session(table.id)
    assert (session["status"], session["outcome"]) == ("finished", outcome)


def test_the_record_lets_anyone_recompute_every_die_and_replay_every_move(server):
    table = Table(server, options={"target": 150})
    table.play_out()
    record, socket = Visitor(server).record(table.id), table.sockets[0]

    seed = bytes.fromhex(record["server_seed"])
    assert hashlib.sha256(seed).hexdigest() == socket.welcome["commitment"] == record["commitment"]
    key = hmac.digest(seed, b"0abc,1abc", "sha256")
    events = [event for message in socket.heard for event in message.get("events", ())]
    seen = [face for event in events if event["kind"] == "roll" for face in event["faces"]]
    digests = (hmac.digest(key, str(k).encode(), "sha256") for k in range(len(seen)))
    assert seen == [int.from_bytes(digest) % 6 + 1 for digest in digests]
    assert seen == [face for draw in record["draws"] for face in draw["result"]]

    match = Match.start("dice", 2, record["options"], key)
    for step in record["steps"]:
        match = match.play(step["seat"], step["move"])
    assert match.frame(None)["outcome"] == record["outcome"] == table.frame["outcome"]


def test_a_move_sent_twice_and_again_after_a_reconnect_counts_once(server):
    table = Table(server, options={"target": 100_000})
    mover = table.mover
    # Rolling on keeps the turn, so only the prompt's id can tell the repeat from a new move.
    sent = mover.move(next(m for m in mover.frame["prompt"]["moves"] if m["then"] == "roll"))
    time.sleep(0.01)
    mover.send("move", **sent)
    mover.expect("frame", seq=1)
    mover.expect("error", code="stale_prompt")

    again = mover.resumed()
    again.send("move", **sent)
    again.expect("error", code="stale_prompt")
    assert again.drain()["seq"] == 1


def test_one_move_sent_from_two_devices_at_once_counts_once(server):
    table = Table(server, options={"target": 100_000})
    laptop, phone = table.mover, table.mover.resumed()
    phone.reach(0)
    laptop.move()
    phone.move()

    assert [laptop.drain()["seq"], phone.drain()["seq"]] == [1, 1]
    errors = [m["code"] for m in laptop.heard + phone.heard if m["type"] == "error"]
    assert errors == ["stale_prompt"]


def test_players_who_get_ready_in_the_same_instant_start_each_game_once(server):
    players = [Guest(server), Guest(server)]
    for _ in range(100):
        table = Table(server, players=players, begin=False)
        for socket in table.sockets * 2:
            socket.send("ready", seed="5eed")
        table.reach(0)
        for socket in table.sockets:
            assert socket.drain()["seq"] == 0
            assert [message["type"] for message in socket.heard] == ["welcome", "frame", "pong"]
        table.close()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("{", "bad_message"),
        (b"\x00\xff", "bad_message"),
        ("[]", "bad_message"),
        ('{"type": "dance"}', "bad_message"),
        ('{"type": "move"}', "bad_message"),
        ('{"type": "hello", "ticket": "again"}', "bad_message"),
        ('{"type": "ready", "seed": "xyz"}', "bad_message"),
        ('{"type": "ready", "seed": "00\\n"}', "bad_message"),
        (json.dumps({"type": "ready", "seed": "0" * 65}), "bad_message"),
        ('{"type": "move", "prompt": "PROMPT", "move": "\\ud800"}', "bad_message"),
        ('{"type": "move", "prompt": "PROMPT", "move": ' + "[" * 5000, "bad_message"),
        ('{"type": "move", "prompt": "other", "move": {}}', "stale_prompt"),
        ('{"type": "move", "prompt": "PROMPT", "move": null}', "illegal_move"),
        ('{"type":"move","prompt":"PROMPT","move":{"keep":[true],"then":"bank"}}', "illegal_move"),
        ('{"type":"move","prompt":"PROMPT","move":{"keep":[2],"then":"bank"}}', "illegal_move"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_message_gets_an_error_and_the_game_goes_on(server, text, code):
    table = Table(server)
    mover = table.mover
    if isinstance(text, str):
        text = text.replace("PROMPT", mover.frame["prompt"]["id"])
    mover.connection.send(text)

    assert mover.expect("error")["code"] == code
    assert table.step()["seq"] == 1


def test_only_the_seat_that_was_asked_can_move(server):
    table = Table(server)
    prompt, spectator = table.mover.frame["prompt"], Guest(server).connect(table.id)
    for socket, code in ((table.waiter, "stale_prompt"), (spectator, "not_seated")):
        socket.send("move", prompt=prompt["id"], move=prompt["moves"][0])
        assert socket.expect("error")["code"] == code
    spectator.send("resign")

    assert spectator.expect("error")["code"] == "not_seated"
    assert spectator.drain()["seq"] == 0


def test_resigning_is_one_step_and_the_others_play_on(server):
    table = Table(server, seats=3)
    for _ in range(2):
        table.sockets[1].send("resign")
    assert table.reach(1)["outcome"] is None
    assert table.sockets[1].drain()["seq"] == 1
    table.sockets[0].send("resign")

    assert table.reach(2)["outcome"] == {
        "ranks": [2, 3, 1],
        "reason": "forfeit",
        "results": ["lost", "lost", "won"],
    }
    steps = table.players[0].record(table.id)["steps"]
    assert [(step["seat"], step["cause"]) for step in steps] == [(1, "forfeit"), (0, "forfeit")]


def test_resigning_before_play_begins_aborts_the_session(server):
    table = Table(server, begin=False)
    table.sockets[1].send("resign")

    assert table.sockets[0].expect("ended")["status"] == "aborted"
    assert table.players[0].record(table.id)["outcome"] is None


def test_bots_take_their_turns(server):
    table = Table(server, seats=4, bots=["easy", "medium", "hard"], options={"target": 400})
    table.play_out()

    assert table.frame["outcome"]["reason"] == "target"
    assert {step["seat"] for step in table.players[0].record(table.id)["steps"]} - {0}


def test_a_socket_is_sent_the_steps_that_it_missed_also_after_the_end(server):
    table = Table(server, options={"target": 100_000})
    for _ in range(4):
        table.step()
    during = table.sockets[0].resumed(since=1)
    during.reach(4)
    table.sockets[1].send("resign")
    table.reach(5)
    table.close()
    during.close()
    after = table.sockets[0].resumed(since=-1)
    after.reach(5)

    def shown(socket):
        return [(m["seq"], m["view"], m["events"]) for m in socket.heard if m["type"] == "frame"]

    assert shown(during) == shown(table.sockets[0])[2:5]
    assert shown(after) == shown(table.sockets[0])
    assert after.frame["outcome"] == table.frame["outcome"]


def test_a_flood_closes_its_own_socket_but_quick_play_does_not(make_server):
    table = Table(make_server({"PARLOUR_RATE_LIMITS": "on"}), options={"target": 100_000})
    for _ in range(500):
        table.step()
    flooder = table.waiter.resumed()
    # The server may close the socket before the flood is over.
    with suppress(ConnectionClosed):
        for _ in range(400):
            flooder.send("ping")

    assert flooder.read_until_closed()[-1]["code"] == "rate_limited"
    assert table.step()["seq"] == 501


def test_missed_steps_come_without_their_views_if_asked_but_for_the_last(server):
    table = Table(server, "skirmish")
    for _ in range(4):
        table.step()
    whole, brief = (table.sockets[0].resumed(since=-1, brief=each) for each in (False, True))

    def shown(socket):
        socket.reach(4)
        return [(m["view"], m["events"]) for m in socket.heard if m["type"] == "frame"]

    expected = [(None, events) for _, events in shown(whole)[:3]] + shown(whole)[3:]
    assert shown(brief) == expected
