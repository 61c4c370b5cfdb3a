"""A disk that is full, and a database that is damaged."""

import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.clients import Table, Visitor, eventually
from tests.support.fetching import fetch
from tests.support.servers.server import DATABASE, Server, free_port, run_parlour

pytestmark = pytest.mark.sqlite


def health(server):
    return fetch(f"{server.url}/healthz").status_code


def test_a_full_disk_is_a_503_and_one_line_until_there_is_room_again(make_server):
    server = make_server()
    table = Table(server, "connect_four", turn_seconds=600)
    # No file may grow past this, which the database's log already has. The server's own is shorter.
    limit = (32 * 1024, resource.RLIM_INFINITY)
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)

    eventually(lambda: health(server) == 503)
    for _ in range(3):
        table.mover.move()
        assert table.mover.expect("error")["code"] == "unavailable"
        assert Visitor(server).post("guests/", name="Anna").status_code == 503
    (line,) = server.output().partition("Press Ctrl+C to stop.\n")[2].splitlines()
    assert "Free some space" in line

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
    eventually(lambda: health(server) == 200)
    assert table.step()["seq"] == 1


@pytest.mark.parametrize("table", ["django_migrations", "gameservers_worker"])
def test_a_damaged_page_stops_the_start_with_one_line(tmp_path, table):
    Server(tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as database:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = database.execute(query, [table]).fetchone()
    with (tmp_path / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)

    done = run_parlour(tmp_path, "serve", "--port", free_port())

    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "restore a backup" in line
