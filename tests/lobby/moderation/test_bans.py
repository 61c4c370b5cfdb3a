import json

from tests.support.classic import Classic
from tests.support.clients import Guest, Socket, Table, Visitor, eventually
from tests.support.servers.host import Host, Owner


def ban(server, name):
    """From a process of its own, so that the server gets no hint."""
    server.shell(f"""
        from accounts import sanctions
        from accounts.models import User
        sanctions.impose(User.objects.get(name={name!r}), "ban", "Loaded dice")
    """)


def test_a_ban_closes_both_tabs_and_the_external_seat_and_settles_the_opponents(server, tmp_path):
    cheat, honest = Owner(server), Guest(server)
    with Host(server, tmp_path, "--game", "dice", key=cheat.make_key()) as host:
        host_id = host.id
        local = Table(server, players=[cheat, honest])
        external = Table(server, players=[cheat, honest], server=host_id)
        tabs = [local.sockets[0], cheat.connect(local.id)]
        ticket = cheat.connection(local.id)["ticket"]
        ban(server, cheat.name)

        for tab in tabs:
            *_, last_frame, refusal = tab.read_until_closed()
            assert last_frame["outcome"]["ranks"] == [2, 1]
            assert "Loaded dice" in refusal["message"]
        for credential in ({"ticket": ticket}, {"resume": tabs[0].welcome["resume"]}):
            again = Socket(tabs[0].url)
            again.send("hello", **credential)
            assert again.receive()["code"] == "bad_ticket"
        assert host_id not in Visitor(server).get("servers/").text

        assert external.sockets[0].read_until_closed()[-1]["code"] == "bad_ticket"
        for table in (local, external):
            assert table.sockets[1].reach(1)["outcome"]["ranks"] == [2, 1]
            eventually(lambda table=table: honest.session(table.id)["status"] == "finished")
            table.close()
        host.wait_for("owner of this server is banned")


def test_a_ban_closes_the_classic_and_lobby_sockets_with_its_reason(server):
    player = Classic(server).connect()
    player.expect("wait")
    cookie = "; ".join(f"{name}={value}" for name, value in player.http.cookies.items())
    page = Socket(f"ws://127.0.0.1:{server.port}/ws/lobby/", additional_headers={"Cookie": cookie})
    ban(server, player.name)
    assert [message["code"] for message in page.read_until_closed()] == ["banned"]
    assert "Loaded dice" in json.dumps(player.expect("error"))
    player.expect_close()
