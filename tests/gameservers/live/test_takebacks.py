import msgspec

from benchmarks.faults.checker import _replay
from games.engine.verification import Record, verify
from tests.support import classic
from tests.support.clients import Socket, Table
from tests.support.cookies import CookieUser
from tests.support.slow import SlowGame, notifications, send_once


def test_a_takeback_is_a_step_of_the_replay_and_of_a_record_that_verifies(server):
    table = Table(server, "connect_four", turn_seconds=300)
    anna, ben = table.sockets
    assert "undo" in anna.welcome["agreements"]
    start = table.frame
    first_move = anna.move()
    table.reach(1)
    assert (anna.frame["can_undo"], "can_undo" in ben.frame) == (True, False)
    anna.send("propose", kind="undo")
    anna.drain()
    table.step()
    ben.send("answer", kind="undo", agree=True)
    frame = table.reach(3)
    assert (frame["view"], list(frame["clocks"])) == (start["view"], ["0"])
    assert frame["events"] == [{"kind": "undo", "seat": 0, "to_seq": 0}]
    anna.send("move", **first_move)
    assert anna.receive()["code"] == "stale_prompt"
    table.step({"column": 4})
    ben.send("resign")
    table.reach(5)

    record = table.players[0].record(table.id)
    causes = [step["cause"] for step in record["steps"]]
    assert causes == ["move", "move", "undo", "move", "forfeit"]
    assert not verify(msgspec.convert(record, Record)).missing_rules
    frames = table.players[0].get(f"sessions/{table.id}/replay/").json()["frames"]
    assert [each["view"] for each in frames] == [m.frame(None)["view"] for m in _replay(record)]
    assert frames[3]["events"] == frame["events"]


def test_a_roll_cannot_be_taken_back(server):
    table = Table(server, "dice", turn_seconds=300)
    mover = table.mover
    table.step()
    mover.send("propose", kind="undo")
    assert ("can_undo" in mover.frame, mover.receive()["code"]) == (False, "illegal_move")


def test_a_game_whose_steps_no_longer_lead_to_its_position_has_no_more_takebacks(server):
    table = Table(server, "connect_four", turn_seconds=300)
    anna = table.mover
    table.step()
    server.sql("DELETE FROM gameservers_step WHERE session_id = ? AND seq = 1", table.id)
    anna.send("propose", kind="undo")
    assert anna.expect("error")["code"] == "illegal_move"
    table.step()
    assert not any("can_undo" in socket.frame for socket in table.sockets)


def test_a_slow_game_asks_by_notification_and_then_waits_for_the_asker(server):
    game = SlowGame(server)
    game.move()
    send_once(game.first, game.id, "propose", kind="undo")
    (asked,) = notifications(game.second, kind="proposal")
    assert "asks to take back a move" in asked["text"]
    send_once(game.second, game.id, "answer", kind="undo", agree=True)
    assert game.session["to_move"] == [0]
    for player, count in ((game.first, 1), (game.second, 0)):
        assert len(player.get("sessions/?mine=true&my_turn=true").json()["results"]) == count
    kinds = [each["kind"] for each in notifications(game.first)]
    assert (kinds[-1], kinds.count("your_turn"), "proposal" in kinds) == ("your_turn", 2, False)


def test_a_classic_match_has_none_even_for_a_client_of_the_game_socket(server):
    blue, red = classic.Classic(server), classic.Classic(server)
    classic.pair(blue, red)
    classic.play(blue, red, [1])
    blue.close()
    red.close()
    user = CookieUser(server, blue.http.cookies)
    (session,) = user.get("sessions/?mine=true").json()["results"]
    ticket = user.post(f"sessions/{session['id']}/connect/").json()
    socket = Socket(ticket["url"]).hello(ticket=ticket["ticket"])
    assert "undo" not in socket.welcome["agreements"]
    assert "can_undo" not in socket.reach(1)
    socket.send("propose", kind="undo")
    assert socket.expect("error")["code"] == "illegal_move"
