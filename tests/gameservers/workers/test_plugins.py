"""Plug-ins with teams and with typed moves, whose players are on different machines."""

import os
from concurrent.futures import ThreadPoolExecutor

from tests.support import team_games
from tests.support.clients import Guest, Table, eventually
from tests.support.clues import install_clues
from tests.support.servers.host import Host
from tests.support.servers.machines import split_table

TEAMS = [0, 1, 0, 1]
RESULTS = ["won", "lost"] * 2


def play_pairs(table):
    for number in (3, 1, 3, 1):
        table.step({"number": number})
    assert [socket.frame["outcome"]["results"] for socket in table.sockets] == [RESULTS] * 4
    table.close()
    eventually(lambda: table.players[1].session(table.id)["outcome"])
    session = table.players[1].session(table.id)
    assert (session["teams"], session["outcome"]["results"]) == (TEAMS, RESULTS)


def test_seats_teams_and_typed_moves_cross_machines(make_server, site_env, tmp_path):
    clues, teams = install_clues(tmp_path / "clues"), team_games.declare(tmp_path)
    env = {**site_env, "PYTHONPATH": os.pathsep.join([clues["PYTHONPATH"], teams["PYTHONPATH"]])}
    here, there = (make_server(env, ["--workers", 1]) for _ in range(2))

    session_id = Guest(here).create("pairs", seats=4)
    with ThreadPoolExecutor() as threads:
        rivals = [Guest(here), Guest(there)]
        replies = threads.map(lambda rival: rival.join(session_id, seat=2), rivals)
        assert sorted(reply.status_code for reply in replies) == [200, 409]

    play_pairs(split_table([here, there] * 2, game="pairs", seats=4, turn_seconds=600))

    table = split_table([here, there, here], game="clues", seats=3, turn_seconds=600)
    table.sockets[1].move({"hint": "a b"})
    assert table.sockets[1].expect("error")["message"] == "Type one word."
    table.step({"hint": "turnip"})
    assert table.step({"hint": "swede"})["view"]["hints"] == ["", "turnip", "swede"]

    with Host(here, tmp_path / "host", "--game", "pairs", env=teams) as host:
        players = [Guest(here), Guest(there), Guest(here), Guest(there)]
        play_pairs(Table(here, "pairs", players, seats=4, server=host.id, turn_seconds=600))
