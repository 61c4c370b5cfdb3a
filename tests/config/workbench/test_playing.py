"""Playing at the workbench, and what it lets others do."""

import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tests.support.servers.processes import PATIENCE, free_port
from tests.support.servers.server import environment, run_parlour
from tests.support.servers.workbench import RULES, workbench


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("мои игры")
    (folder / "my game.py").write_bytes(RULES.replace("\n", "\r\n").encode("utf-8-sig"))
    with workbench(folder) as bench:
        yield bench


@pytest.fixture
def bench(running):
    for seat in running.state()["bots"]:
        running.act("player", seat=int(seat), level=None)
    running.act("new_game", seats=2)
    return running


def views(state):
    return [frame["view"] for frame in state["position"]["frames"]]


def test_every_seat_has_its_own_frame_and_a_fixed_seed_deals_alike(bench):
    def deal(seed):
        return views(bench.act("new_game", seats=8, options={"target": 9}, seed=seed))

    *seats, spectator = dealt = deal("семя")
    assert spectator == {"total": 0, "die": None}
    assert (
        f"target: 9\ndice: {[view['die'] for view in seats]}"
        in bench.state()["position"]["texts"][0]
    )
    assert deal("other") != dealt == deal("семя")
    assert bench.act("new_game", seats=2)["table"]["seed"].isdecimal()


def test_a_refusal_changes_nothing(bench):
    owed = bench.owed()
    before = bench.add(3)
    refusals = [
        bench.post("move", **bench.owed(), move={"add": 7}),
        bench.post("move", **owed, move={"add": 3}),
        bench.post("timeout", **owed),
        bench.post("resign", seat=5),
        bench.post("new_game", seats=9),
        bench.post("new_game", seats=2, options={"target": 1}),
        bench.post("go_to", step=-1),
    ]
    assert refusals[0].json() == {"code": "illegal_move", "message": "7 is unlucky."}
    assert [reply.status_code for reply in refusals] == [409] * 4 + [400] * 3
    assert bench.state() == before
    assert views(bench.add(1))[0]["total"] == 4


def test_a_refusal_is_in_the_language_of_the_page(bench):
    action = {"action": "move", **bench.owed(), "move": {"add": 1}, "prompt": "old"}
    reply = bench.http.post("/act", json=action, headers={"Accept-Language": "ru"})
    assert not reply.json()["message"].isascii()


def test_bots_wait_while_there_are_later_steps(bench):
    bench.add(3, 4)
    assert views(bench.act("go_to", step=1))[0]["total"] == 3
    state = bench.act("player", seat=1, level="hard")
    assert (state["botsMayPlay"], len(state["steps"])) == (False, 2)
    bench.act("play_on")
    state = bench.until(lambda state: state["at"] == 2)
    assert state["steps"][1]["move"] in ({"add": 1}, {"add": 2})


def test_the_copied_test_passes_until_the_rules_change(tmp_path):
    rules = tmp_path / "random.py"
    rules.write_text(RULES)
    with workbench(tmp_path, "random.py") as bench:
        bench.act("new_game", seats=3, options={"target": 50}, seed='it\'s "so"')
        bench.add(3, 9)
        for _ in range(6):
            bench.act("timeout", **bench.owed())
        state = bench.act("resign", seat=1)
        source = bench.http.get("/test.py").text
    assert state["position"]["frames"][0]["outcome"]["ranks"] == [2, 2, 1]
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere" / "test_game.py").write_text(source)

    def run_pytest():
        env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1, "PYTEST_ADDOPTS": None}
        command = [sys.executable, "-m", "pytest", "-q"]
        place = {"cwd": tmp_path / "elsewhere", "env": environment(tmp_path, env)}
        return subprocess.run(command, **place, capture_output=True, text=True).stdout

    assert "1 passed" in run_pytest()
    rules.write_text(RULES.replace("+= move.add", "+= 2 * move.add - 1"))
    assert "1 failed" in run_pytest()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "games.example"}, 400),
        ({"Origin": "http://games.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
def test_other_sites_can_neither_read_nor_play(bench, headers, status):
    before = bench.add(1)
    for path in ("/", "/state", "/test.py", "/static/workbench/page.js"):
        assert bench.http.get(path, headers=headers).status_code == status
    action = {"action": "resign", "seat": 0}
    assert bench.http.post("/act", json=action, headers=headers).status_code == status
    assert bench.state() == before


def test_only_the_files_that_a_page_needs_are_served(bench):
    assert "<title>Counting" in bench.http.get("/").text
    assert bench.http.get("/static/workbench/page.js").status_code == 200
    for path in ("/static/workbench/%2e%2e/views.py", "/admin/", "/api/v1/games/"):
        assert bench.http.get(path).status_code == 404
    assert finders.find("workbench/page.js") is None


def test_it_keeps_to_loopback_and_leaves_nothing_behind(tmp_path):
    game, temporary = tmp_path / "game", tmp_path / "temporary"
    game.mkdir(), temporary.mkdir()
    (game / "rules.py").write_text(RULES)
    (game / ".env").write_text("PARLOUR_PORT='a line that would stop a site\n")
    env = {
        "TMPDIR": temporary,
        "PARLOUR_HOST": "0.0.0.0",
        "PARLOUR_ENV_FILE": None,
        "DATABASE_URL": "nonsense",
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    with workbench(game, env=env) as bench:
        bench.add(1)
        # Only a socket that is bound to every address would stand in the way of this one.
        if sys.platform == "linux":
            socket.create_server(("127.0.0.2", bench.http.base_url.port)).close()
        assert len(list(temporary.iterdir())) == 1
        bench.process.send_signal(signal.SIGINT)
        assert bench.process.wait(PATIENCE) == 0
    assert sorted(path.relative_to(tmp_path) for path in tmp_path.rglob("*")) == [
        *map(Path, ("game", "game/.env", "game/rules.py", "temporary"))
    ]


def test_what_keeps_it_from_starting_is_said_in_one_line(tmp_path):
    (tmp_path / "rules.py").write_text(RULES)
    (tmp_path / "empty.py").touch()
    port = free_port()

    def complaint(path):
        done = run_parlour(tmp_path / "data", "dev", path, "--port", port, cwd=tmp_path)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        return done.stderr

    assert "no file or folder" in complaint("missing.py")
    assert "no game in" in complaint("empty.py")
    with socket.create_server(("127.0.0.1", port)):
        assert f"Port {port} is already in use" in complaint("rules.py")
