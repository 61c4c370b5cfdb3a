from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Guest, Socket, Table, eventually
from tests.support.servers.server import run_parlour
from tests.support.stored import backdate


def test_two_commands_at_once_end_a_session_once_and_its_waiting_room_hears(make_server):
    server = make_server(env={"PARLOUR_CLEANUP_SECONDS": 0})
    healthy, host = Table(server, turn_seconds=600), Guest(server)
    unfilled = host.create()
    backdate(server, unfilled)
    room = Socket(f"ws://127.0.0.1:{server.port}/ws/lobby/", origin=server.url)
    room.send("follow", topics=[f"session:{unfilled}"])
    room.expect("following")

    def command(*args):
        return run_parlour(server.data_dir, "cleanup_sessions", *args, env=server.env).stdout

    assert "Would end 1 expired" in command("--dry-run")
    assert host.session(unfilled)["status"] == "open"
    with ThreadPoolExecutor() as pool:
        said = [run.result() for run in [pool.submit(command), pool.submit(command)]]
    assert sorted(text.splitlines()[-1][:7] for text in said) == ["Ended 0", "Ended 1"]
    room.expect("changed")
    assert host.session(unfilled)["status"] == "expired"
    assert healthy.step()["seq"] == 1


def test_the_server_cleans_up_by_itself(make_server):
    server = make_server(env={"PARLOUR_CLEANUP_SECONDS": 0.2})
    host = Guest(server)
    backdate(server, unfilled := host.create())
    eventually(lambda: host.session(unfilled)["status"] == "expired")
