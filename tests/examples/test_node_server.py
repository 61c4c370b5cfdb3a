import hashlib
import hmac
import signal
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import require_program
from tests.support.browser.pages import accept_invitation, button, log_lines, mark_ready, showing
from tests.support.clients import Guest, Socket, Visitor, eventually, unique_name
from tests.support.servers.host import Owner
from tests.support.servers.server import ROOT, Server

EXAMPLE = ROOT / "examples" / "node-server"


class NodeServer(Server):
    def __init__(self, lobby, folder, code=EXAMPLE):
        node = require_program("node", install="apt install nodejs npm")
        probe = subprocess.run([node, "-e", "import('ws')"], cwd=EXAMPLE, capture_output=True)
        if probe.returncode:
            pytest.skip("ws is not installed. To install it: npm ci")
        self.lobby = lobby
        self.key = Owner(lobby).make_key(unique_name("Node"))
        command = (node, str(code / "server.js"), f"--lobby={lobby.url}", f"--key={self.key}")
        super().__init__(folder, command=command, migrated=False)

    def listing(self):
        listed = Visitor(self.lobby).get("servers/").json()["results"]
        return next((server for server in listed if server["url"] == self.url), None)

    def __enter__(self):
        try:
            self.id = eventually(self.start().listing)["id"]
            eventually(lambda: "Listed at" in self.output())
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *exception):
        self.kill()


@pytest.fixture
def node(server, tmp_path):
    with NodeServer(server, tmp_path) as running:
        yield running


def ended(visitor, session_id):
    eventually(lambda: visitor.session(session_id)["status"] != "playing")
    return visitor.session(session_id)


def refusal(socket, type, **fields):
    socket.send(type, **fields)
    return socket.expect("error")["code"]


def shuffled_as_the_manual_says(record, items):
    seeds = ",".join(record["seeds"]).encode()
    key = hmac.digest(bytes.fromhex(record["server_seed"]), seeds, "sha256")
    for k, i in enumerate(range(len(items) - 1, 0, -1)):
        j = int.from_bytes(hmac.digest(key, str(k).encode(), "sha256")) % (i + 1)
        items[i], items[j] = items[j], items[i]
    return items


def test_it_is_listed_played_to_the_end_in_chromium_and_replayed(server, node, new_page):
    assert [game["slug"] for game in node.listing()["games"]] == ["goofspiel"]
    rival, name = Guest(server), unique_name()
    session_id = rival.create("goofspiel", server=node.id, options={"cards": 3})
    page = new_page(phone=True)
    accept_invitation(page, f"{server.url}/s/{session_id}/", name)
    socket = rival.connect(session_id)
    socket.send("ready", seed="abc")
    mark_ready(page)

    prizes = []
    for turn, (theirs, mine) in enumerate([(1, 2), (2, 3), (3, 1)]):
        prizes.append(socket.reach(2 * turn)["view"]["prize"])
        socket.move({"bid": theirs})
        socket.reach(2 * turn + 1)
        showing(page).get_by_role("group", name="Your hand").get_by_role(
            "button", name=str(mine)
        ).click()
    last = socket.reach(6)
    scores = [prizes[2], prizes[0] + prizes[1]]
    assert [player["score"] for player in last["view"]["players"]] == scores
    assert last["outcome"]["ranks"] == [1 + (score < max(scores)) for score in scores]
    expect(showing(page).locator(".lay-summary td")).to_have_count(2)
    assert f"{name} takes the prize of {prizes[0]}." in log_lines(page)

    assert ended(rival, session_id)["outcome"] == last["outcome"]
    record = rival.record(session_id)
    commitment = hashlib.sha256(bytes.fromhex(record["server_seed"])).hexdigest()
    assert commitment == socket.welcome["commitment"]
    assert shuffled_as_the_manual_says(record, [1, 2, 3]) == prizes == record["draws"][0]["result"]
    page.goto(f"{server.url}/s/{session_id}/replay/")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Step 0 of 6")
    expect(page.locator(".table-board")).to_contain_text(name)
    button(page, "Last step").click()
    expect(page.locator(".table-result")).to_be_visible()
    socket.close()


def test_it_keeps_bids_secret_refuses_bad_input_and_deregisters_on_ctrl_c(server, node):
    host, friend = Guest(server), Guest(server)
    session_id = host.create("goofspiel", server=node.id)
    friend.join(session_id).raise_for_status()
    first, second, watcher = (each.connect(session_id) for each in (host, friend, Visitor(server)))
    for socket in (first, second):
        socket.send("ready", seed="abc")
    first.reach(0)
    before = [socket.reach(0)["view"] for socket in (second, watcher)]
    prompt = first.frame["prompt"]["id"]
    assert refusal(first, "move", prompt=prompt, move={"bid": 8}) == "illegal_move"
    assert refusal(first, "dance") == "bad_message"
    assert refusal(watcher, "resign") == "not_seated"
    sent = first.move({"bid": 4})
    assert first.reach(1)["view"]["your_bid"] == 4
    assert [socket.reach(1)["view"] for socket in (second, watcher)] == before
    assert refusal(first, "move", **sent) == "stale_prompt"

    built_in = host.connection(host.create(bots=["easy"]))["ticket"]
    signed, _ = host.connection(session_id)["ticket"].rsplit(".", 1)
    missigned = f"{signed}.{built_in.rsplit('.', 1)[1]}"
    for hello in ({"ticket": built_in}, {"ticket": missigned}, {"resume": "a.b"}, {}):
        stranger = Socket(first.url)
        assert refusal(stranger, "hello", **hello) == "bad_ticket"
        stranger.read_until_closed()

    assert node.stop(signal.SIGINT) == 0
    assert second.expect("ended")["status"] == "expired"
    assert host.session(session_id)["status"] == "expired"
    assert node.listing() is None


def test_it_obeys_the_bans_and_endings_in_a_heartbeat(server, node):
    cheat, honest = Guest(server), Guest(server)
    played, dropped = (
        each.create("goofspiel", server=node.id, bots=["easy"]) for each in (cheat, honest)
    )
    banned, waiting = cheat.connect(played), honest.connect(dropped)
    banned.send("ready", seed="abc")
    banned.reach(0)
    as_node = Visitor(server)
    as_node.headers = {"Authorization": f"Bearer {node.key}"}
    as_node.post(
        f"servers/{node.id}/results/", session=dropped, status="aborted"
    ).raise_for_status()
    server.shell(f"""
        from django.contrib.auth import get_user_model
        get_user_model().objects.filter(pk={cheat.id}).update(is_active=False)
    """)

    assert waiting.expect("ended")["status"] == "expired"
    assert banned.read_until_closed()[-1]["outcome"] == {
        "ranks": [2, 1],
        "reason": "forfeit",
        "results": ["lost", "won"],
    }
    assert refusal(Socket(banned.url), "hello", resume=banned.welcome["resume"]) == "bad_ticket"
    assert ended(honest, played)["status"] == "finished"


def test_bots_clocks_and_resuming_work_without_the_lobby_which_gets_the_result_later(
    make_server, tmp_path
):
    lobby = make_server()
    with NodeServer(lobby, tmp_path) as node:
        player = Guest(lobby)
        terms = {"server": node.id, "bots": ["hard"], "turn_seconds": 5}
        session_id = player.create("goofspiel", **terms)
        socket = player.connect(session_id)
        socket.send("ready", seed="abc")
        socket.reach(0)
        lobby.kill()
        socket.close()
        socket = socket.resumed()
        socket.reach(2)
        socket.send("resign")
        outcome = {"ranks": [2, 1], "reason": "forfeit", "results": ["lost", "won"]}
        socket.expect("frame", outcome=outcome)
        socket.close()

        lobby.start()
        assert ended(player, session_id)["outcome"] == outcome
        steps = [(step["seat"], step["cause"]) for step in player.record(session_id)["steps"]]
        assert [*steps[:2], steps[-1]] == [(1, "move"), (0, "timeout"), (0, "forfeit")]
        frames = player.get(f"sessions/{session_id}/replay/").json()["frames"]
        assert frames[2]["events"][0] == {"kind": "timeout", "seat": 0}


def test_it_ends_a_revoked_tokens_socket_and_admits_to_a_game_that_it_has_lost(server, node):
    leaver, stayer = Guest(server), Guest(server)
    session_id = leaver.create("goofspiel", server=node.id)
    stayer.join(session_id).raise_for_status()
    socket = leaver.connect(session_id)

    leaver.request("DELETE", "tokens/current/").raise_for_status()
    socket.read_until_closed()
    resumed = Socket(socket.url)
    assert refusal(resumed, "hello", resume=socket.welcome["resume"]) == "bad_ticket"

    node.kill()
    node.start()
    eventually(lambda: node.output().count("Listed at") == 2)
    assert stayer.connect(session_id).expect("ended")["reason"] == "game_lost"
    assert ended(stayer, session_id)["status"] == "expired"
