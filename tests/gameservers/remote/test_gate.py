"""One host, admitting the tickets of a lobby that is not Parlour."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import InvalidStatus

from games.engine import commitment, get_game
from tests.support.clients import Socket, eventually, http
from tests.support.servers.host import Host
from tests.support.servers.plain_lobby import PlainLobby


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    offer = ("--game", "connect_four", "--game", "skirmish", "--set", "rounds=1", "--capacity", 12)
    folder = tmp_path_factory.mktemp("host")
    with PlainLobby() as lobby, Host(lobby, folder, *offer, key=lobby.key) as running:
        yield running
    assert "Traceback" not in running.output()


@pytest.fixture
def lobby(host):
    return host.lobby


def refusal(lobby, **hello):
    socket = Socket(lobby.socket_url)
    socket.send("hello", **hello)
    [message] = socket.read_until_closed()
    assert message["code"] == "bad_ticket"
    return message["message"]


def test_it_registers_what_it_was_told_to_offer(host, lobby):
    told = lobby.taken["register"][0]

    assert (told["name"], told["url"], told["capacity"]) == (host.name, host.url, 12)
    games = [(game["slug"], game.get("options")) for game in told["games"]]
    assert games == [("connect_four", {"rounds": 1}), ("skirmish", None)]


def test_it_serves_nothing_of_a_lobby(host):
    for path in (
        "",
        "admin/",
        "api/v1/games/",
        ".well-known/jwks.json",
        "static/frontend/js/api.js",
    ):
        assert http.get(f"{host.url}/{path}").status_code == 404
    assert http.get(f"{host.url}/healthz").headers["Access-Control-Allow-Origin"] == "*"
    assert http.get(f"{host.url}/.well-known/parlour-server").status_code == 400
    with pytest.raises(InvalidStatus):
        Socket(f"ws://127.0.0.1:{host.port}/ws/lobby/")


def test_first_tickets_that_arrive_together_make_one_session(lobby):
    session = lobby.session()
    with ThreadPoolExecutor(6) as pool:
        sockets = list(pool.map(lambda seat: lobby.connect(session, seat), [None, 0, 1] * 2))

    assert len({socket.welcome["commitment"] for socket in sockets}) == 1
    eventually(lambda: session["id"] in lobby.taken["heartbeat"][-1]["sessions"])
    eventually(lambda: lobby.taken["heartbeat"][-1]["players"] >= 2)


def test_tickets_for_another_server_time_signer_or_offer_are_refused(lobby):
    session = lobby.session()
    with PlainLobby() as stranger:
        forged = stranger.ticket(session, 0, headers={"kid": lobby.key_id})

    assert refusal(lobby, ticket=forged)
    assert refusal(lobby, ticket=lobby.ticket(session, 0, aud="8"))
    assert refusal(lobby, ticket=lobby.ticket(session, 0, exp=int(time.time()) - 1))
    assert refusal(lobby, ticket=lobby.ticket(session, 0, sub="someone else"))
    assert refusal(lobby, ticket=lobby.ticket({**session, "seats": []}, None))
    assert "that game" in refusal(lobby, ticket=lobby.ticket(lobby.session("dice"), 0))
    assert "those options" in refusal(lobby, ticket=lobby.ticket(lobby.session(rounds=3), 0))
    assert refusal(lobby, ticket=lobby.ticket(lobby.session("skirmish"), 0, loadout="1 Nothing"))


def test_a_new_signing_key_is_fetched_but_made_up_key_ids_soon_fetch_nothing(lobby):
    session, old = lobby.session(), lobby.ticket(lobby.session(), 0)
    lobby.rotate()
    assert lobby.connect(session, 0).welcome["seat"] == 0
    assert lobby.connect(session, 1, headers={}).welcome["seat"] == 1
    assert refusal(lobby, ticket=old)

    before = len(lobby.taken["jwks"])
    for number in range(20):
        refusal(lobby, ticket=lobby.ticket(session, 0, headers={"kid": str(number)}))
    assert len(lobby.taken["jwks"]) - before < 10


def test_each_player_plays_with_the_loadout_of_their_first_ticket(lobby):
    first, second, *_ = (starter.text for starter in get_game("skirmish").starters)
    session = lobby.session("skirmish")
    watcher = lobby.connect(session, None)
    lobby.connect(session, 0, loadout=first).close()
    early = lobby.connect(session, 0, loadout=second)
    early.send("ready")
    assert early.drain()["seq"] is None

    lobby.connect(session, 1, loadout=second).send("ready")
    watcher.reach(0)
    early.send("resign")

    [result] = eventually(lambda: lobby.results_of(session))
    assert result["record"]["loadouts"] == [
        get_game("skirmish").canonical_loadout(text) for text in (first, second)
    ]


def test_a_bot_is_dealt_a_starter_and_moves(lobby):
    session = lobby.session("skirmish", bots=["easy"])
    [player] = lobby.begin(session)
    player.reach(1)
    player.send("resign")

    [result] = eventually(lambda: lobby.results_of(session))
    assert result["record"]["steps"][0]["seat"] == 1
    assert result["record"]["loadouts"][1] in [deck.text for deck in get_game("skirmish").starters]


def test_a_banned_player_forfeits_is_closed_and_cannot_return_to_that_session(lobby):
    session = lobby.session()
    cheat, opponent = lobby.begin(session)
    other_tab = cheat.resumed()
    lobby.orders = {"banned": [session["seats"][0]["user"]], "end": []}

    assert opponent.reach(1)["outcome"]["ranks"] == [2, 1]
    for socket in (cheat, other_tab):
        assert socket.read_until_closed()[-1]["code"] == "bad_ticket"
    lobby.orders, beats = {"banned": [], "end": []}, len(lobby.taken["heartbeat"])
    eventually(lambda: len(lobby.taken["heartbeat"]) > beats + 1)
    assert refusal(lobby, resume=cheat.welcome["resume"])
    assert refusal(lobby, ticket=lobby.ticket(session, 0))
    assert lobby.connect({**session, "id": "after-the-ban"}, 0).welcome["seat"] == 0


@pytest.mark.parametrize("sub", ["anonymous", ""])
def test_a_signed_out_visitor_can_watch_and_resume_but_not_play(lobby, sub):
    session = lobby.session()
    player, _ = lobby.begin(session)
    watcher = lobby.connect(session, None, sub=sub, name="")
    assert watcher.welcome["seat"] is None
    assert watcher.reach(0)["prompt"] is None
    watcher.send("resign")
    assert watcher.expect("error")["code"] == "not_seated"
    assert refusal(lobby, ticket=lobby.ticket(session, 0, sub=sub))
    player.move()
    assert watcher.resumed().reach(1)["view"] == player.reach(1)["view"]


def test_a_session_that_the_lobby_ends_is_aborted(lobby):
    session = lobby.session()
    player, _ = lobby.begin(session)
    lobby.orders = {"banned": [], "end": [session["id"], "unheard-of"]}

    assert player.expect("ended")["status"] == "aborted"
    [result] = eventually(lambda: lobby.results_of(session))
    assert (result["status"], result["outcome"]) == ("aborted", None)
    assert (
        commitment(bytes.fromhex(result["record"]["server_seed"])) == player.welcome["commitment"]
    )


def test_a_refused_record_or_result_holds_up_no_other(host, lobby):
    stuck, bulky = lobby.session(), lobby.session()

    def refuse(action, body):
        if action == "results" and body["session"] == stuck["id"]:
            return 500
        return 413 if action == "results" and "record" in body else None

    lobby.refuse = refuse
    for session in (stuck, bulky):
        player, _ = lobby.begin(session)
        player.send("resign")
        player.reach(1)

    [result] = eventually(lambda: lobby.results_of(bulky))
    assert "record" not in result and result["outcome"]["ranks"] == [2, 1]
    host.wait_for("without its record")
    both = {stuck["id"], bulky["id"]}
    eventually(lambda: both & {*lobby.taken["heartbeat"][-1]["sessions"]} == {stuck["id"]})
    lobby.refuse = lambda action, body: None
    assert "record" in eventually(lambda: lobby.results_of(stuck))[0]
