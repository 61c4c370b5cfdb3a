"""Nobody is put into a game, or loses one, without seeing it."""

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.pages import button, showing, status
from tests.support.clients import Guest, eventually, unique_name
from tests.support.servers.host import Host

DROP_AND_REFUSE_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(window.isOffline ? `${url}nowhere/` : url); sockets.push(this); }
};
"""


def against_a_socket(server, page, /, **terms):
    """A game of Connect Four in which the page has the second seat."""
    rival = Guest(server)
    session_id = rival.create("connect_four", turn_seconds=900, **terms)
    pages.accept_invitation(page, f"{server.url}/s/{session_id}/", unique_name())
    socket = rival.connect(session_id, presence=True)
    socket.send("ready", seed="0")
    expect(page.locator(".ready-terms")).to_contain_text("Casual · 15 minutes a turn")
    pages.mark_ready(page)
    socket.reach(0)
    return rival, session_id, socket


def test_a_rematch_in_a_hidden_tab_gets_ready_only_when_it_is_shown(server, new_page):
    page = new_page()
    rival, session_id, socket = against_a_socket(server, page)
    socket.send("resign")
    button(page, "Rematch").click()
    expect(button(page, "Withdraw the offer")).to_be_visible()
    pages.to_lobby(page)

    successor = rival.post(f"sessions/{session_id}/rematch/").json()["successor"]
    again = rival.connect(successor, presence=True)
    again.send("ready", seed="0")
    tab = page.locator(f".strip a[href*='{successor}']")
    expect(tab).to_contain_text("Getting ready")
    expect(page).to_have_title("● 1 game needs you · Pull up a chair · Parlour")
    assert again.drain()["seq"] is None
    tab.click()
    assert again.reach(0)


def test_a_player_on_another_page_is_present_and_sees_proposals(server, new_page):
    page = new_page()
    rival, session_id, socket = against_a_socket(server, page)
    page.goto("about:blank")
    socket.expect("presence", present=[0])
    page.goto(f"{server.url}/history/")
    socket.expect("presence", present=[0, 1])
    socket.send("propose", kind="stand_in", seat=1)
    assert socket.expect("error")["code"] == "illegal_move"

    socket.send("propose", kind="draw")
    expect(page.locator(".tray")).to_contain_text(f"{rival.name} offers a draw.")
    page.get_by_role("link", name="Go to the table").click()
    expect(button(page, "Agree")).to_be_visible()
    pages.to_lobby(page)
    page.get_by_role("link", name="Go to the table").click()
    button(page, "Agree").click()
    eventually(lambda: rival.session(session_id)["status"] == "finished")


def test_a_request_made_while_disconnected_is_refused_visibly(server, new_page):
    page = new_page()
    page.add_init_script(DROP_AND_REFUSE_SOCKETS)
    against_a_socket(server, page)
    page.evaluate("window.isOffline = true; sockets.forEach((socket) => socket.close())")
    expect(showing(page).locator(".table-warning")).to_contain_text("Connection lost")
    button(page, "Ask the table").click()
    button(page, "Ask for a pause").click()
    page.evaluate("window.isOffline = false")
    expect(showing(page).locator(".table-warning")).to_be_empty()
    expect(showing(page).locator(".table-notice")).to_contain_text("That was not sent")


def test_rules_are_read_from_the_lobby_and_a_bot_waits_while_the_help_is_open(server, new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    page.goto(server.url)
    for game, words in [("Connect Four", "best of 3"), ("Dice", "1,000"), ("Skirmish", "A tie")]:
        page.get_by_role("link", name="Parlour").click()
        page.get_by_role("link", name=game, exact=True).click()
        expect(page.locator("parlour-rules")).to_contain_text(words)

    button(page, "Play against a bot").click()
    expect(status(page)).to_have_text("Your turn")
    button(showing(page), "How to play").click()
    expect(status(page)).to_have_text("Paused")
    page.keyboard.press("Escape")
    expect(status(page)).to_have_text("Your turn")


def test_a_table_says_that_its_server_has_lost_the_game(server, new_page, tmp_path):
    page = new_page()
    with Host(server, tmp_path) as host:
        rival, session_id, _ = against_a_socket(server, page, server=host.id)
        reported = "SELECT 1 FROM gameservers_gamesession WHERE id = ? AND was_reported"
        eventually(lambda: server.sql(reported, session_id))
        host.kill()
        for file in host.database.parent.glob(f"{host.database.name}*"):
            file.unlink()
        host.start()
        expect(showing(page).locator(".table-result")).to_contain_text("has lost this game")
        eventually(lambda: rival.session(session_id)["status"] == "expired")
    page.goto(f"{server.url}/history/")
    expect(page.locator(".history-result")).to_have_text("Expired")


def test_a_blocked_players_table_leaves_the_live_list(server, new_page):
    page, pest = new_page(), Guest(server)
    page.goto(f"{server.url}/account/nickname/")
    page.keyboard.type(f"{unique_name()}\n")
    page.wait_for_url(f"{server.url}/")
    row = page.locator(f"[data-session='{pest.create(public=True)}']")
    expect(row).to_be_visible()
    block = "user => import('/static/frontend/js/api.js').then((m) => m.api('blocks/', { user }))"
    page.evaluate(block, pest.id)
    expect(row).to_have_count(0)


def test_adding_a_bot_keeps_a_half_typed_message_and_cancelling_asks(server, new_page):
    page = new_page()
    session_id = pages.open_table(page, server.url, unique_name(), seats=3).split("/")[-2]
    showing(page).get_by_label("Your message").fill("Just a mo")
    button(page, "Easy").click()
    expect(page.locator(".seats")).to_contain_text("Easy")
    pages.wait_for_answer(page)
    expect(showing(page).get_by_label("Your message")).to_have_value("Just a mo")

    button(page, "Cancel table").click()
    button(page, "Go back").click()
    assert Guest(server).session(session_id)["status"] == "open"
    button(page, "Cancel table").click()
    button(page.get_by_role("dialog"), "Cancel table").click()
    page.wait_for_url(f"{server.url}/")
    assert Guest(server).session(session_id)["status"] == "aborted"
