import time

import pytest

from tests.support.clients import Table, Visitor, eventually


def test_an_acknowledged_move_survives_a_kill_and_the_outage_is_charged_to_nobody(make_server):
    server = make_server()
    # No single roll reaches this target.
    table = Table(server, turn_seconds=8, options={"target": 400})
    table.step()
    before = [socket.frame for socket in table.sockets]
    server.kill()
    time.sleep(9)
    server.start()
    table.resume()

    for socket, earlier in zip(table.sockets, before, strict=True):
        assert {**socket.frame, "clocks": None} == {**earlier, "clocks": None}
    assert min(table.frame["clocks"].values()) > 3000
    assert table.play_out()["reason"] == "target"
    assert {step["cause"] for step in table.players[0].record(table.id)["steps"]} == {"move"}


def test_a_ready_check_and_a_bots_turn_go_on_after_a_restart(make_server):
    server = make_server({"PARLOUR_BOT_DELAY": "60"})
    waiting = Table(server, begin=False)
    waiting.sockets[0].send("ready", seed="f00d")
    waiting.sockets[0].drain()
    against_bot = Table(server, bots=["medium"], options={"target": 100_000})
    while against_bot.frame["prompt"]:
        against_bot.step()
    assert server.stop() == 0
    server.env["PARLOUR_BOT_DELAY"] = "0"
    server.start()

    second = waiting.sockets[1].resumed()
    second.send("ready", seed="beef")
    assert second.reach(0)["seeds"] == ["f00d", "beef"]
    assert against_bot.sockets[0].resumed().reach(against_bot.frame["seq"] + 1)


@pytest.mark.sqlite
def test_rules_that_raise_stop_only_their_own_session(make_server):
    server = make_server()
    broken, unreadable, healthy = Table(server), Table(server), Table(server)
    server.kill()
    # Scores for nobody: the state still loads, and banking raises.
    damage = "UPDATE gameservers_gamesession SET snapshot = CAST(replace(snapshot, ?, ?) AS BLOB)"
    server.sql(f"{damage} WHERE id = ?", '"scores":[0,0]', '"scores":[]', broken.id)
    server.sql(f"{damage} WHERE id = ?", '"scores":[0,0]', '"scores":"x"', unreadable.id)
    server.start()

    unreadable.sockets[0].resumed().expect("halted")
    broken.resume()
    bank = next(move for move in broken.mover.frame["prompt"]["moves"] if move["then"] == "bank")
    broken.mover.move(bank)
    for socket in broken.sockets:
        socket.expect("halted")
    broken.mover.move(bank)
    assert broken.mover.expect("error")["code"] == "unavailable"
    healthy.resume()
    assert healthy.step()["seq"] == 1
    failed = server.sql("SELECT id FROM gameservers_gamesession WHERE failure != ''")
    assert sorted(failed) == sorted([(broken.id,), (unreadable.id,)])

    broken.mover.send("resign")
    assert broken.waiter.expect("ended")["status"] == "aborted"


def test_sockets_catch_up_with_steps_that_another_process_committed(server):
    table = Table(server, seats=3)
    server.shell(f"""
        from functools import partial
        from gameservers.sessions import store, transitions
        for seat in (0, 1):
            store.apply("{table.id}", partial(transitions.forfeit, seat=seat, reason="resigned"))
    """)

    assert table.reach(2)["outcome"]["ranks"][2] == 1
    assert [m["seq"] for m in table.sockets[2].heard if m["type"] == "frame"] == [0, 1, 2]


@pytest.mark.sqlite
def test_a_move_that_the_database_refuses_is_not_acknowledged_and_can_be_sent_again(make_server):
    server = make_server()
    table, other = Table(server), Table(server)
    refuse = f"WHEN NEW.id = '{table.id}' BEGIN SELECT RAISE(ABORT, 'no'); END"
    server.sql(f"CREATE TRIGGER refuse BEFORE UPDATE ON gameservers_gamesession {refuse}")
    table.mover.move()

    assert other.step()["seq"] == 1
    assert table.mover.expect("error")["code"] == "unavailable"
    assert table.waiter.drain()["seq"] == 0
    server.sql("DROP TRIGGER refuse")
    assert table.step()["seq"] == 1


def test_a_game_that_both_players_leave_ends_without_a_result(server):
    # In dice, a player who keeps busting is never asked, and so never counts as away.
    table = Table(server, "connect_four", turn_seconds=5)
    table.close()
    visitor = Visitor(server)
    eventually(lambda: visitor.session(table.id)["status"] != "playing", seconds=60)

    record = visitor.record(table.id)
    assert (record["status"], record["outcome"]) == ("aborted", None)
    assert {step["cause"] for step in record["steps"]} == {"timeout"}
    assert len(record["steps"]) <= 4
