"""A lobby, two hosts and Chromium, each a real process."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.connect_four import take_turn_if_mine
from tests.support.clients import Socket, Visitor, eventually, unique_name
from tests.support.servers.host import Host

REMEMBER_SOCKETS = """
window.sockets = [];
window.hellos = [];
window.WebSocket = class extends WebSocket {
  constructor(...args) { super(...args); sockets.push(this); }
  send(text) { if (text.includes('"hello"')) hellos.push(JSON.parse(text)); super.send(text); }
};
"""
DROP_SOCKETS = "sockets.forEach((socket) => socket.close())"


def sessions_on(host):
    with closing(sqlite3.connect(host.database)) as database:
        return database.execute("SELECT id FROM gameservers_gamesession").fetchall()


def test_a_game_on_a_host_outlives_the_lobby_and_its_result_arrives_once(
    make_server, new_page, tmp_path
):
    lobby = make_server()
    with (
        Host(lobby, tmp_path / "chosen", "--game", "connect_four", "--set", "rounds=1") as chosen,
        Host(lobby, tmp_path / "other") as other,
    ):
        anna, boris = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
        boris.add_init_script(REMEMBER_SOCKETS)
        anna.goto(f"{lobby.url}/play/connect_four/?server={chosen.id}")
        anna.locator("[name=name]").fill(unique_name("Anna"))
        anna.get_by_text("Clock details").click()
        anna.get_by_label("Turn clock").select_option("300")
        pages.button(anna, "Create table").click()
        anna.wait_for_url("**/s/*/")
        session_id = anna.url.split("/")[-2]
        pages.accept_invitation(boris, anna.url, unique_name("Boris"))
        pages.mark_ready(anna, boris)
        for page in (anna, boris):
            pages.skip_animations(page)
        pages.play_until(
            lambda: len(pages.log_lines(boris)) > 4, anna, boris, take_turn=take_turn_if_mine
        )

        visitor = Visitor(lobby)
        elsewhere = Socket(f"ws://127.0.0.1:{other.port}/ws/play/")
        elsewhere.send("hello", ticket=visitor.connection(session_id)["ticket"])
        assert [message["code"] for message in elsewhere.read_until_closed()] == ["bad_ticket"]

        lobby.kill()
        boris.evaluate("hellos.length = 0")
        boris.evaluate(DROP_SOCKETS)
        eventually(lambda: boris.evaluate("hellos.some((hello) => hello.resume)"))
        pages.play_to_the_end(anna, boris, take_turn=take_turn_if_mine)
        chosen.wait_for("cannot reach the lobby")

        lobby.start()
        outcome = eventually(lambda: visitor.session(session_id)["outcome"])
        winner = (anna, boris)[outcome["ranks"].index(1)]
        expect(pages.showing(winner).locator(".table-result")).to_contain_text("You win")
        assert len(visitor.record(session_id)["steps"]) == 19
        assert lobby.sql("SELECT COUNT(*) FROM gameservers_record") == [(1,)]
        # One write began the session, one excused each outage of the lobby, and one ended it.
        # A long stall is an outage too.
        outages = lobby.output().count("Gave 1 sessions back")
        assert outages >= 1
        assert lobby.sql("SELECT revision FROM gameservers_gamesession") == [(2 + outages,)]
        assert (sessions_on(chosen), sessions_on(other)) == ([(session_id,)], [])
        assert chosen.id and eventually(lambda: other.id)
