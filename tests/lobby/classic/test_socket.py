import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.classic import PASSWORD, Classic, begin_round, pair, play
from tests.support.clients import Guest, Visitor, eventually
from tests.support.servers.server import run_parlour

PAUSE = 3
STARTER_WINS = "1212121"
DRAWN = "547125662261271266215743771576315353334444"


def through_the_api(server, player):
    """The same member as an ordinary client, with the ids of their sessions."""
    member = Visitor(server)
    token = member.post("tokens/", name=player.name, password=PASSWORD).json()["token"]
    member.headers = {"Authorization": f"Bearer {token}"}
    return member, [each["id"] for each in member.get("sessions/?mine=true").json()["results"]]


def seconds_left(player, not_before):
    """The next `run`, of a clock of 20 s that cannot have started before that moment."""
    left = player.expect("run")["turnTime"]
    assert 20 - max(0, time.monotonic() - not_before) <= left <= 20
    return left


def test_two_clients_play_a_match_then_another_and_then_one_says_no(server):
    blue, red = Classic(server), Classic(server)
    paired_at = time.monotonic()
    pair(blue, red)
    while seconds_left(red, not_before=paired_at) == 20:
        pass
    assert play(blue, red, [1, "7", 1, 7, 1, 7, 1]) == [5, 41, 4, 40, 3, 39, 2]
    blue.answer("roundOver", win=True, roundWins=1)
    red.answer("roundOver", win=False, roundWins=0)
    begin_round(red, blue, 2)
    play(red, blue, DRAWN[:-1])
    drawn_at = time.monotonic()
    play(blue, red, DRAWN[-1])
    blue.answer("roundOver", win=False, draw=True, roundWins=1)
    # Red stays silent through both waits between the rounds.
    red.expect("roundOver", win=False, draw=True, roundWins=0)
    blue.answer("ready", roundNum=3, isMyTurn=True)
    red.expect("ready", roundNum=3, isMyTurn=False)
    seconds_left(red, not_before=drawn_at + 2 * PAUSE)
    play(blue, red, STARTER_WINS)
    assert blue.expect("gameOver") == {"status": "gameOver", "win": True, "roundWins": 2}
    assert red.expect("gameOver") == {"status": "gameOver", "win": False, "roundWins": 0}

    for player in (blue, red):
        player.send("playAgain", answer=True)
    red.answer("ready", chipColor="blue", isMyTurn=True, roundNum=1)
    blue.answer("ready", chipColor="red", isMyTurn=False, roundNum=1)
    play(red, blue, "4")
    red.close()
    red.connect().answer("ready", chipColor="blue")
    red.answer("changeTurn", filledCell=23)

    member, (second, first) = through_the_api(server, red)
    record = member.record(first)
    assert (record["seeds"], len(record["steps"])) == (["", ""], 56)
    member.connect(second).send("resign")
    red.expect("gameOver", win=False)
    blue.expect("gameOver", win=True)
    red.send("playAgain", answer=True)
    blue.send("playAgain", answer=False)
    red.expect_close()
    blue.expect_close()


def test_bad_messages_change_nothing_and_the_seat_also_plays_from_a_page(server):
    blue, red = Classic(server), Classic(server)
    pair(blue, red)
    play(blue, red, "111111")
    for column in (1, 0, 8, -1, 2.5, True, None, "", "x", "٤", [4], {}, 10**30, "9" * 5000):
        blue.send("collumnChoosed", collumn=column)
        assert blue.expect("error")["message"]
    for junk in (
        "{",
        "[]",
        "null",
        b"\xff",
        "[" * 9000,
        '{"status": "<b>"}',
        '{"status": "\\ud800"}',
    ):
        blue.socket.send(junk)
        blue.expect("error")
    blue.send("playAgain", answer=True)
    blue.expect("error")
    red.send("collumnChoosed", collumn=2)
    red.expect("error")

    member, (session_id,) = through_the_api(server, blue)
    assert session_id in [each["id"] for each in Visitor(server).get("sessions/").json()["results"]]
    page, watcher = member.connect(session_id), Visitor(server).connect(session_id)
    page.reach(6)
    page.move({"column": 2})
    blue.answer("changeTurn", filledCell=11, isMyTurn=False)
    red.answer("changeTurn", filledCell=11, isMyTurn=True)
    play(red, blue, "34")
    for socket in (page, watcher):
        assert socket.reach(9)["view"]["cells"][:24] == "101010.....0.....1.....0"

    page.send("resign")
    assert watcher.reach(10)["outcome"]["ranks"] == [2, 1]
    red.expect("gameOver", win=True)
    blue.expect("gameOver", win=False)
    red.close()
    blue.expect_close()


def test_a_paused_game_resumes_once_both_classic_clients_sit_down_again(server):
    blue, red = Classic(server), Classic(server)
    pair(blue, red)
    blue.expect("run")
    for player in (blue, red):
        member, (session_id,) = through_the_api(server, player)
        page = member.connect(session_id)
        page.send("propose", kind="pause")
        page.drain()
    blue.send("collumnChoosed", collumn=4)
    assert "paused" in blue.expect("error")["message"]

    for player in (blue, red):
        player.close()
        player.connect().answer("ready", isMyTurn=player is blue)
    red.expect("run")
    assert play(blue, red, "4") == [23]
    blue.close()
    red.close()


def test_a_silent_client_neither_stalls_the_game_nor_costs_the_mover_time(server):
    blue, silent = Classic(server), Classic(server)
    blue.connect().expect("wait")
    paired_at = time.monotonic()
    silent.connect()
    blue.answer("ready", chipColor="blue")
    seconds_left(blue, not_before=paired_at + PAUSE)
    moved_at = time.monotonic()
    blue.send("collumnChoosed", collumn=4)
    blue.answer("changeTurn")
    for _ in range(5):
        blue.send("ready")
    left = seconds_left(blue, not_before=moved_at + PAUSE)
    assert time.monotonic() >= moved_at + PAUSE
    while left == 20:
        left = seconds_left(blue, not_before=moved_at + PAUSE)
    blue.close()
    silent.close()


def test_only_two_different_users_who_are_both_there_are_paired(server):
    open_table = Guest(server).create("connect_four", public=True)
    gone, one, other = Classic(server), Classic(server), Classic(server)
    gone.connect().expect("wait")
    first_socket = gone.socket
    gone.connect().expect("wait")
    first_socket.close()
    gone.close()
    # Until the server has noticed, they are there for all that it knows.
    eventually(lambda: not server.sql("SELECT 1 FROM lobby_classicwaiter"))

    with ThreadPoolExecutor() as pool:
        list(pool.map(Classic.connect, (one, other)))
    colours = set()
    for player, enemy in ((one, other), (other, one)):
        while (message := json.loads(player.socket.recv(30)))["status"] == "wait":
            pass
        assert message["enemyName"] == enemy.name
        colours.add(message["chipColor"])
    assert colours == {"blue", "red"}
    assert len(through_the_api(server, one)[1]) == 1
    assert Visitor(server).session(open_table)["status"] == "open"
    one.close()
    other.close()


def test_anonymous_and_foreign_sockets_are_refused(server):
    player = Classic(server)
    with pytest.raises(InvalidStatus):
        connect(player.url, proxy=None, legacy=True)
    with pytest.raises(InvalidStatus):
        player.connect(origin="https://elsewhere.example")
    player.connect(origin=server.url).expect("wait")
    player.close()


def test_the_settings_a_time_out_a_crash_and_a_drawn_match(make_server):
    server = make_server(
        {
            "PARLOUR_CONNECT_FOUR_TURN_SECONDS": 600,
            "PARLOUR_CONNECT_FOUR_ROUNDS": 1,
            "PARLOUR_CLASSIC_SOCKET_PATH": "/c4",
        }
    )
    blue, red, lost = (Classic(server, "/c4") for _ in range(3))
    with pytest.raises(InvalidStatus):
        Classic(server).connect()

    pair(blue, red)
    cells = play(blue, red, DRAWN[:3])
    lost.connect().expect("wait")
    server.kill()
    # The match under way keeps its long clock.
    server.env["PARLOUR_CONNECT_FOUR_TURN_SECONDS"] = 3
    server.start()

    for player in (blue, red):
        player.connect().answer("ready", roundNum=1, isMyTurn=player is blue)
        for number, cell in enumerate(cells):
            player.answer("changeTurn", filledCell=cell, isMyTurn=(red, blue)[number % 2] is player)
    play(red, blue, DRAWN[3:])
    for player in (blue, red):
        player.expect("gameOver", win=False, draw=True, roundWins=0)
    blue.send("playAgain", answer=False)
    blue.expect_close()
    red.expect_close()

    pair(blue, red)
    # A busy machine may pass over a second, so any turn after the first may be the whole one.
    for turn, mover in enumerate((blue, red) * 2):
        seconds, drop = blue.count_down()
        assert (drop["status"], drop["isMyTurn"]) == ("changeTurn", mover is red)
        assert turn or drop["filledCell"] % 6 == 5
        blue.send("ready")
        red.answer("changeTurn", isMyTurn=mover is blue, filledCell=drop["filledCell"])
        if turn and seconds == [3, 2, 1]:
            break
    assert seconds == [3, 2, 1]

    guest = Guest(server)
    session = guest.session(guest.create("connect_four"))
    assert (session["turn_seconds"], session["options"]) == (3, {"rounds": 1})
    assert "Traceback" not in server.output()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_CONNECT_FOUR_ROUNDS", "10"),
        ("PARLOUR_CONNECT_FOUR_TURN_SECONDS", "soon"),
        ("PARLOUR_CLASSIC_SOCKET_PATH", "/ws/play/"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    done = run_parlour(tmp_path, "check", env={name: value})
    assert done.returncode != 0
    assert name in done.stderr
