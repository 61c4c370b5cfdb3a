import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Table, eventually
from tests.support.servers.server import Server, free_port, run_parlour, shared_services


def is_refused(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_dead_workers_are_replaced_and_none_outlives_the_supervisor(make_server, site_env):
    server = make_server(site_env, ["--workers", 2])
    table = Table(server)
    table.step()
    killed = server.workers()
    assert len(killed) == 2
    for pid in killed:
        os.kill(pid, signal.SIGKILL)
    eventually(lambda: len(set(server.workers()) - set(killed)) == 2)
    table.resume()
    assert table.step()["seq"] == 2
    assert server.output().count("Parlour is running") == 1

    server.process.kill()
    # A worker that is still starting may take until its last resort, after 20 s.
    eventually(lambda: is_refused(server.port), seconds=60)


def test_servers_that_start_together_on_an_empty_database_migrate_it_once(tmp_path, site_env):
    env = {**site_env, **shared_services(migrated=False)}
    servers = [Server(tmp_path / name, env) for name in "ab"]
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, servers))
        assert sum("Preparing" in server.output() for server in servers) == 1
    finally:
        for server in servers:
            server.kill()


def test_several_workers_without_the_services_are_refused_with_the_reason(tmp_path):
    done = run_parlour(tmp_path, "serve", "--workers", 2)
    assert done.returncode == 1
    assert "DATABASE_URL" in done.stderr and "REDIS_URL" in done.stderr


def test_a_server_that_could_not_work_with_the_others_is_refused(pair, tmp_path):
    for name, value in (("PARLOUR_SECRET_KEY", "another " * 8), ("REDIS_URL", None)):
        env = {**pair[0].env, name: value}
        done = run_parlour(tmp_path, "serve", "--port", free_port(), env=env)
        assert done.returncode == 1
        assert name in done.stderr
