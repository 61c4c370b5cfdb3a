import signal
import sqlite3
from contextlib import closing

import pytest

from gameservers.remote.offered_games import BadOffer, compose
from tests.support.clients import Table, eventually
from tests.support.servers.server import run_parlour


def sql(host, statement):
    with closing(sqlite3.connect(host.database, timeout=20)) as database, database:
        return database.execute(statement).fetchall()


def test_games_and_results_outlast_crashes_while_the_lobby_is_down(plain_lobby, make_host):
    lobby = plain_lobby
    host = make_host(lobby, key=lobby.key)
    host.wait_for("Listed at")
    session = lobby.session(rounds=1)
    sockets = lobby.begin(session)
    mover = next(socket for socket in sockets if socket.frame["prompt"])
    mover.move()
    seen = mover.reach(1)

    lobby.down = True
    host.kill()
    host.start()
    mover = mover.resumed()
    assert mover.reach(1)["view"] == seen["view"]
    assert lobby.connect(lobby.session(), 0).welcome["seat"] == 0
    mover.send("resign")
    outcome = mover.reach(2)["outcome"]
    host.kill()
    host.start()
    host.wait_for("cannot reach the lobby")
    lobby.down = False

    eventually(lambda: lobby.results_of(session))
    eventually(lambda: sql(host, "SELECT 1 FROM remote_report WHERE settled_at"))
    sql(host, "UPDATE remote_report SET settled_at = '2020-01-01 00:00:00'")
    eventually(lambda: len(sql(host, "SELECT 1 FROM gameservers_gamesession")) == 1)
    [result] = lobby.results_of(session)
    assert (result["status"], result["outcome"]) == ("finished", outcome)
    assert host.stop(signal.SIGTERM) == 0
    assert len(lobby.taken["delete"]) == 1


def test_it_says_once_why_it_is_not_listed_and_never_prints_its_key(plain_lobby, make_host):
    lobby, tries = plain_lobby, []
    key, lobby.key = lobby.key, "another"
    host = make_host(lobby, key=key)
    host.wait_for("does not accept the key")

    lobby.refuse = lambda action, body: tries.append(action) or (400 if len(tries) < 3 else None)
    lobby.orders = {"banned": [], "end": [], "listed": False, "message": "Wait for approval."}
    lobby.key = key
    host.wait_for("Not listed: Wait for approval.")
    lobby.orders = {"banned": [], "end": []}
    host.wait_for("Listed at")
    beats = len(lobby.taken["heartbeat"])
    eventually(lambda: len(lobby.taken["heartbeat"]) > beats + 1)

    for line in ("does not accept", "No register today.", "Wait for approval.", "Listed at"):
        assert host.output().count(line) == 1
    assert key not in host.output()


def test_it_plays_for_a_real_lobby_from_a_folder_of_its_own_and_leaves_on_ctrl_c(server, make_host):
    lobbys = {"DATABASE_URL": f"sqlite:///{server.data_dir}/parlour.sqlite3"}
    host = make_host(server, "--set", "rounds=1", env=lobbys, migrated=False)
    host.wait_for("Listed at")
    table = Table(server, "connect_four", server=host.id, bots=["easy"])
    outcome, player = table.play_out(), table.players[0]

    listed = {each["id"]: each for each in player.get("servers/").json()["results"]}
    # The tests' servers run with the limits off, which lifts this cap too.
    assert listed[host.id]["capacity"] == 100_000
    eventually(lambda: player.session(table.id)["outcome"] == outcome)
    assert player.record(table.id)["commitment"] == table.sockets[0].welcome["commitment"]
    assert sql(host, "SELECT id FROM gameservers_gamesession") == [(table.id,)]
    assert host.stop(signal.SIGINT) == 0
    assert host.id is None


@pytest.mark.parametrize(
    ("args", "problem"),
    [((), "PARLOUR_SERVER_KEY"), (("--key", "k", "--game", "chess"), "--game must be one of")],
)
def test_a_bad_argument_stops_it_with_one_line(tmp_path, args, problem):
    done = run_parlour(tmp_path, "host", "--lobby", "http://127.0.0.1:1", *args)

    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and problem in line


@pytest.mark.parametrize(
    ("games", "assignment", "problem"),
    [
        ([], "rounds", "OPTION=VALUE"),
        (["dice"], "rounds=1", "dice.target"),
        ([], "rounds=many", "does not suit connect_four"),
        ([], "connect_four.rounds=0", ">= 1"),
    ],
)
def test_an_option_that_cannot_be_fixed_is_explained(games, assignment, problem):
    with pytest.raises(BadOffer, match=problem):
        compose(games, [assignment])
