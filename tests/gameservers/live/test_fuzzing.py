import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from tests.support import fuzzing
from tests.support.clients import Socket, Table

MESSAGES = fuzzing.messages(
    "type",
    ["move", "hello", "ready"],
    prompt=st.sampled_from(["0.0", "1.0", "1.1"]),
    move=st.dictionaries(st.sampled_from(["column", "keep", "then", "card"]), fuzzing.any_json),
    seed=st.just("ab"),
    ticket=st.just("a.b.c"),
    resume=st.just("a:b"),
    since=st.integers(),
)


@pytest.mark.parametrize("game", ["dice", "connect_four", "skirmish"])
def test_nothing_that_a_socket_sends_crashes_it_or_its_game(server, game):
    printed = len(server.output())
    table = Table(server, game, turn_seconds=3600)

    @fuzzing.quick
    @given(MESSAGES, st.sampled_from([0, 1, None]))
    def send(messages, seat):
        socket = Socket(table.sockets[0].url) if seat is None else table.sockets[seat].resumed()
        try:
            for message in messages:
                socket.connection.send(message)
            socket.drain()
        except ConnectionClosed:
            assert socket.read_until_closed()[-1]["code"] == "bad_ticket"
        assert seat is not None or {heard["type"] for heard in socket.heard} <= {"error", "pong"}
        socket.close()

    send()
    table.reach(table.sockets[0].drain()["seq"])
    seq = table.frame["seq"]
    assert table.step()["seq"] == seq + 1
    assert "Traceback" not in server.output()[printed:]
    table.close()
