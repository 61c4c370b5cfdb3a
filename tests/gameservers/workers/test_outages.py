import signal
import time

import pytest
from msgspec import json
from msgspec.structs import replace

from gameservers.sessions.clocks import MIN_SECONDS_TO_RETURN
from gameservers.sessions.state import Snapshot
from tests.support.clients import Guest, Visitor, eventually, http
from tests.support.servers.machines import lobby_page, resume_on, split_table
from tests.support.servers.services import PostgreSQL, Redis


def causes(table):
    """End the game, and say what brought about its steps."""
    table.sockets[0].send("resign")
    table.reach(table.frame["seq"] + 1)
    return {step["cause"] for step in table.players[0].record(table.id)["steps"]}


def run_out_the_clock(server, table, revision):
    """Bring the deadline forward to now, unless the session has moved on from that revision."""
    snapshot, now = json.decode(column(server, table, "snapshot"), type=Snapshot), time.time()
    clocks = {seat: replace(clock, deadline=now) for seat, clock in snapshot.clocks.items()}
    update = (
        "UPDATE gameservers_gamesession SET snapshot = ?, due_at = ?, revision = revision + 1"
        " WHERE id = ? AND revision = ?"
    )
    server.sql(update, json.encode(replace(snapshot, clocks=clocks)), now, table.id, revision)


def column(server, table, name):
    [(value,)] = server.sql(f"SELECT {name} FROM gameservers_gamesession WHERE id = ?", table.id)
    return value


def test_players_of_a_killed_worker_stop_showing_as_present_and_lose_no_time(pair, make_server):
    doomed = make_server(pair[0].env)
    table = split_table([pair[0], doomed], public=True, turn_seconds=600)
    watcher = Visitor(pair[0]).connect(table.id, presence=True)
    watcher.expect("presence", present=[0, 1])
    revision = column(pair[0], table, "revision")
    doomed.kill()
    run_out_the_clock(pair[0], table, revision)
    watcher.expect("presence", timeout=60, present=[0])
    table.sockets[1] = resume_on(pair[1], table.sockets[1])
    assert table.reach(0)["seq"] == 0
    table.step()
    assert "timeout" not in causes(table)


@pytest.mark.parametrize("kind", ["daphne", "uvicorn"])
def test_sigterm_drains_and_costs_a_player_only_a_reconnect(pair, make_server, kind):
    # A move must fit into the notice, on a busy machine too.
    leaving = make_server({**pair[0].env, "PARLOUR_DRAIN_SECONDS": "5"}, ["--server", kind])
    table = split_table([pair[0], leaving], public=True)
    watcher = Visitor(pair[0]).connect(table.id, presence=True)
    watcher.expect("presence", present=[0, 1])

    leaving.process.send_signal(signal.SIGTERM)
    eventually(lambda: http.get(f"{leaving.url}/healthz").status_code == 503)
    table.step()
    table.sockets[1].read_until_closed()
    assert table.sockets[1].connection.close_code == 4503
    assert leaving.process.wait(20) == 0
    assert "Traceback" not in leaving.output()
    watcher.expect("presence", present=[0])

    table.sockets[1] = resume_on(pair[1], table.sockets[1])
    table.reach(1)
    assert table.step()["seq"] == 2


def test_play_goes_on_without_redis_and_pages_catch_up_when_it_returns(make_server, site_env):
    with Redis() as redis:
        servers = [make_server({**site_env, "REDIS_URL": redis.url}) for _ in range(2)]
        table = split_table(servers)
        page = lobby_page(servers[1], "chat:lobby")
        redis.kill()
        guest = Guest(servers[0])
        guest.post("chat/", text="Unheard").raise_for_status()
        table.step()
        eventually(lambda: all("Redis is away" in server.output() for server in servers))
        redis.start()
        page.expect("changed", topic="chat:lobby")
        eventually(lambda: all("Redis is back" in server.output() for server in servers))
        guest.post("chat/", text="Heard").raise_for_status()
        # A hint that was still queued when Redis returned may come first.
        eventually(lambda: page.expect("said")["message"]["text"] == "Heard")
        assert not any("Traceback" in server.output() for server in servers)


def test_nobody_times_out_while_postgresql_restarts(make_server, site_env):
    with PostgreSQL(durable=False) as database:
        env = {**site_env, "DATABASE_URL": database.url}
        servers = [make_server(env) for _ in range(2)]
        table = split_table(servers, turn_seconds=5)
        table.step()
        database.kill()
        time.sleep(6)
        still_down_at = time.time()
        database.start()
        # The clocks were put back: a pong comes unasked.
        for socket in table.sockets:
            assert min(socket.expect("pong")["clocks"].values()) > 0
        assert column(servers[0], table, "due_at") > still_down_at + MIN_SECONDS_TO_RETURN
        assert table.step()["seq"] == 2
        assert "timeout" not in causes(table)
