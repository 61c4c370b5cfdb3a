"""A round of Hints on a phone, from the invitation to Verify. The others play by socket."""

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.pages import button, showing
from tests.support.clients import Guest, unique_name


def test_a_hint_is_typed_undisturbed_and_a_cancelled_one_is_revealed(server, new_page):
    page = new_page(phone=True)
    pages.stay_awake(page)
    host, friend = Guest(server), Guest(server)
    session = host.create("hints", seats=8, turn_seconds=600, options={"rounds": 1})
    pages.accept_invitation(page, f"{server.url}/s/{session}/", unique_name())
    friend.join(session).raise_for_status()
    host.post(f"sessions/{session}/start/").raise_for_status()
    guesser, other = sockets = [player.connect(session) for player in (host, friend)]
    for socket in sockets:
        socket.send("ready", seed="abc")
    pages.mark_ready(page)
    board, word = showing(page).locator(".table-board"), other.reach(0)["view"]["word"]
    expect(board.get_by_role("group", name="The secret word")).to_contain_text(word)

    field = board.get_by_label("Your hint")
    field.tap()
    # This is what a phone's keyboard leaves of the page.
    page.set_viewport_size({"width": 390, "height": 330})
    expect(field).to_be_in_viewport(ratio=1)
    page.keyboard.type(word[:2])
    other.move({"hint": "Twin"})
    expect(board).to_contain_text(f"{friend.name} has a hint ready.")
    expect(field).to_be_focused()
    page.keyboard.type(f"{word[2:]}\n")
    expect(board.get_by_role("alert")).to_contain_text("cannot be the secret word")
    expect(board.get_by_role("alert")).to_be_in_viewport(ratio=1)
    field.fill("twin. ")
    field.press("Enter")
    expect(board.locator(".lay-middle .struck bdi")).to_have_text(["Twin", "twin."])

    guesser.reach(2)
    guesser.move({"guess": "nearly"})
    button(page, "Count it").tap()
    expect(board.locator(".lay-recap .struck bdi")).to_have_text(["Twin", "twin."])
    result = showing(page).get_by_role("region", name="Everyone wins!")
    expect(result).to_contain_text("Words guessed: 1 of 1. The goal was 1.")
    button(page, "Rematch").click()
    expect(result).to_contain_text(f"Waiting for {host.name} and {friend.name}…")
    friend.post(f"sessions/{session}/rematch/", wants=False).raise_for_status()
    expect(result.get_by_role("link", name="New table")).to_have_attribute("href", "/play/hints/")
    result.get_by_role("link", name="Verify").click()
    expect(page.get_by_text("The moves that you made here are recorded as you")).to_be_visible()
    expect(page.get_by_text("shuffle or pick comes out the same")).to_be_visible()
    for socket in sockets:
        socket.close()
