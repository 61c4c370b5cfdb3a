"""The table against a scripted server that says no more than the protocol asks, and worse."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.pages import button
from tests.support.servers.server import ROOT, free_port

MARKUP = "<img src=/trap>"
VIEW = {
    "turn": 0,
    "round": 2,
    "scores": [3, 1],
    "piles": [3, 4, 5],
    "board": [["X", None, "O"], [None, "X", None]],
    "note": MARKUP,
}
MOVES = [{"pile": pile, "take": take} for pile in (1, 2) for take in (1, 2, 3)]


def frame(seq, **fields):
    usual = {"view": VIEW, "events": [], "prompt": None, "clocks": {"0": 50000}, "outcome": None}
    return {"type": "frame", "seq": seq, **usual, **fields}


class Script:
    """Stands in for the game socket of a listed server."""

    def __init__(self, page, port):
        self.moves = []
        self.is_up = True
        page.route_web_socket(re.compile(f":{port}/ws/play/"), self._connected)

    def send(self, message):
        self.socket.send(message if isinstance(message, str) else json.dumps(message))

    def _connected(self, socket):
        self.socket = socket
        socket.on_message(lambda text: self.is_up and self._answer(json.loads(text)))

    def _answer(self, message):
        match message["type"]:
            case "hello":
                self.send({"type": "welcome", "seat": 0, "commitment": "ab", "resume": "r"})
            case "ready":
                self.send(frame(0, prompt={"id": 7, "kind": "take_stones", "moves": MOVES}))
            case "move" if message["move"].get("word") == "no":
                self.send({"type": "error", "code": "illegal_move", "message": MARKUP})
            case "move":
                self.moves.append((message["prompt"], message["move"]))
                self.send(frame(len(self.moves), events=[{"kind": "took", "seat": 0, "count": 3}]))
            case "ping":
                self.send({"type": "pong", "seq": 0})


def test_a_foreign_game_is_found_played_and_outlives_bad_frames_until_its_server_goes(
    make_server, new_page
):
    lobby, port = make_server(), free_port()
    page = new_page(phone=True)
    script = Script(page, port)
    page.goto(lobby.url)
    lobby.shell(f"""
        import sys; sys.path.insert(0, {str(ROOT)!r})
        from datetime import timedelta
        from django.utils import timezone
        from tests.support.listed import list_server
        heard_at = timezone.now() + timedelta(hours=1)
        list_server("Cellar", "http://127.0.0.1:{port}", heard_at=heard_at)
        list_server("Attic", "http://localhost:{lobby.port}", heard_at=heard_at)
    """)

    # Both were listed after the page loaded, so a ping shows that it has reloaded.
    page.get_by_role("link", name="Browse servers").click()
    expect(page.locator("[data-ping]:not(tr)")).to_have_text(["No answer", re.compile(r"\d+ ms")])
    button(page, "Ping").click()
    expect(page.locator("tbody th")).to_have_text(["Attic", "Cellar"])
    page.locator("[data-name=Cellar]").get_by_role("link", name="Stones").click()
    page.locator("[name=name]").fill("Anna")
    button(page, "Create table").click()
    page.wait_for_url("**/s/*/")
    button(page, "Easy").click()

    expect(pages.status(page)).to_have_text("Your turn")
    expect(page.locator(".table-bar")).to_contain_text("Stones on Cellar")
    expect(page.locator(".any-view")).to_contain_text(MARKUP)
    assert page.locator(".any-view img").count() == 0
    for bad in (
        "not JSON",
        "null",
        frame(1, events=5),
        frame(1, outcome={"ranks": [1]}),
        frame(1, view=json.loads("[" * 50 + "]" * 50)),
        frame(1, view=[0] * 200_000),
    ):
        script.send(bad)
    expect(page.locator(".table-warning")).to_contain_text("cannot be shown")
    button(page, "Pile 2, Take 3").click()
    expect(page.locator(".table-log li")).to_have_text(["Anna: Took · Count 3"])

    many = [{"row": row, "column": column} for row in range(9) for column in range(9)]
    prompt = {"id": "p", "kind": "place", "moves": many}
    script.send(frame(2, view={"field": [[1] * 200] * 200}, prompt=prompt))
    page.get_by_label("Kind of move").select_option("Row 4")
    assert page.locator(".any-view td").count() < 2000
    button(page, "Play").click()
    pages.play_until(lambda: len(script.moves) == 2, page, take_turn=lambda _: False)
    assert script.moves == [(7, {"pile": 2, "take": 3}), ("p", {"row": 4, "column": 0})]

    form = {
        "word": {"type": "text", "max_length": 9},
        "piles": {"type": "selection", "choices": [3, 4, 5], "min": 1, "max": 2},
    }
    prompt = {"id": "f", "kind": "name", "moves": [{"word": "a", "piles": [3]}], "form": form}
    script.send(frame(3, prompt=prompt))
    page.get_by_label("Word").fill("no")
    for pile in "53":
        page.get_by_role("checkbox", name=pile).check()
    page.locator(".any-moves").get_by_role("button").click()
    expect(page.locator(".move-form-error")).to_have_text(MARKUP)
    page.get_by_label("Word").press_sequentially("w\n")
    pages.play_until(lambda: len(script.moves) == 3, page, take_turn=lambda _: False)
    assert script.moves[2] == ("f", {"word": "now", "piles": [5, 3]})

    script.send(frame(4))
    script.is_up = False
    script.socket.close()
    expect(page.locator(".table-warning")).to_contain_text("Cellar cannot be reached")
    lobby.shell("""
        from gameservers.models import GameServer
        from gameservers.registry import external_sessions
        external_sessions.end_all(GameServer.objects.get(name="Cellar"))
    """)
    expect(page.locator(".table-result")).to_contain_text("has expired")
    expect(page.get_by_role("link", name="Download the record")).to_be_hidden()
