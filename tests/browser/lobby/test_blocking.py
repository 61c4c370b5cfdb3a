from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.pages import button
from tests.support.clients import Guest, unique_name


def test_a_player_reports_a_message_blocks_its_author_and_relents(server, new_page):
    page, pest = new_page(phone=True), Guest(server)
    link = pages.open_table(page, server.url, unique_name(), seats=4)
    session = link.split("/")[-2]
    chat, lines = f"sessions/{session}/chat/", pages.showing(page).locator(".chat-lines")
    pest.join(session)
    pest.post(chat, text="You stink")
    expect(lines).to_contain_text("You stink")

    lines.press("ArrowUp")
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog", name=pest.name)
    expect(dialog).to_contain_text("You stink")
    dialog.get_by_label("Insults or harassment").check()
    button(dialog, "Send report").click()
    expect(dialog).to_contain_text("A moderator will look at your report.")
    button(dialog, "Block").click()
    expect(lines).to_be_empty()
    page.keyboard.press("Escape")

    pest.post(chat, text="Still here")
    friend = Guest(server)
    friend.join(session)
    friend.post(chat, text="Hello")
    expect(lines).to_contain_text("Hello")
    expect(lines).not_to_contain_text("Still here")
    expect(page.locator(".seats")).to_contain_text(friend.name)
    button(page, f"Report or block {pest.name}").click()
    expect(button(dialog, "Unblock")).to_be_visible()

    page.goto(f"{server.url}/account/")
    page.get_by_role("link", name="Blocked players").click()
    button(page, f"Unblock {pest.name}").click()
    expect(page.get_by_text("You have not blocked anyone.")).to_be_visible()
    page.goto(link)
    expect(lines).to_contain_text("Still here")
