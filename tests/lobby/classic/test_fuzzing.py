import json

from hypothesis import given
from hypothesis import strategies as st

from tests.support import fuzzing
from tests.support.classic import Classic, pair
from tests.support.clients import PATIENCE

MESSAGES = fuzzing.messages(
    "status",
    ["collumnChoosed", "ready", "playAgain"],
    collumn=st.integers(-1, 9) | st.sampled_from(["4", "４", "4.0", " 4"]),
    answer=st.booleans(),
)


def test_nothing_that_a_classic_client_sends_crashes_its_socket(make_server):
    server = make_server(
        {"PARLOUR_CONNECT_FOUR_TURN_SECONDS": 3600, "PARLOUR_CONNECT_FOUR_ROUNDS": 9}
    )
    players = [Classic(server), Classic(server)]
    pair(*players)

    @fuzzing.quick
    @given(MESSAGES, st.sampled_from(players))
    def send(messages, player):
        for message in messages:
            player.socket.send(message)
        player.send("still there?")
        while "still there?" not in json.loads(player.socket.recv(PATIENCE)).get("message", ""):
            pass

    send()
    assert "Traceback" not in server.output()
