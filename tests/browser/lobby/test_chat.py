from playwright.sync_api import expect

from tests.support.browser.pages import button, resign, start_game
from tests.support.clients import Guest, unique_name


def chat(page):
    return page.locator("parlour-chat:visible")


def say(page, text):
    chat(page).get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def test_players_chat_hear_the_spectators_afterwards_and_settle_a_rematch(server, new_page):
    host, friend, onlooker = new_page(), new_page(phone=True), new_page()
    onlooker.goto(server.url)
    expect(chat(onlooker).get_by_role("link", name="Pick a nickname to chat")).to_be_visible()
    greeting = unique_name("Hello ")
    Guest(server).post("chat/", text=greeting).raise_for_status()
    expect(chat(onlooker)).to_contain_text(greeting)

    link = start_game(host, friend, server.url)
    onlooker.goto(f"{link}?watch")
    Guest(server).post(f"sessions/{link.split('/')[-2]}/chat/", text="Bank it!").raise_for_status()
    say(host, "<b>Good luck</b>")
    for page in (host, friend, onlooker):
        expect(chat(page)).to_contain_text("<b>Good luck</b>")
    expect(chat(onlooker)).to_contain_text("Bank it!")
    expect(chat(friend)).not_to_contain_text("Bank it!")

    resign(host)
    expect(chat(friend).locator(".chat-lines p").first).to_contain_text("Bank it!")

    button(host, "Rematch").click()
    button(friend, "No, thanks").click()
    expect(host.get_by_text("does not want a rematch")).to_be_visible()
    button(friend, "Rematch").click()
    button(onlooker, "Watch the rematch").click()
    for page in (host, friend, onlooker):
        page.wait_for_url(lambda url: link not in url)
        expect(page.locator(".table-board:visible")).to_be_visible()
