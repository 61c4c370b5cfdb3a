from playwright.sync_api import expect

from tests.support.browser.pages import button, start_game
from tests.support.clients import unique_name
from tests.support.moderation import PASSWORD, make_moderator


def test_a_moderator_goes_from_a_players_report_to_a_ban(server, new_page):
    rude, victim, desk = new_page(), new_page(), new_page()
    desk.goto(f"{server.url}/admin/lobby/report/")
    desk.get_by_label("Name").fill(make_moderator(server))
    desk.get_by_label("Password").fill(PASSWORD)
    button(desk, "Log in").click()

    start_game(rude, victim, server.url)
    chat, insult = victim.locator("parlour-chat:visible"), unique_name("You play like a turnip ")
    for page, text in ((victim, "Good luck"), (rude, insult)):
        page.locator("parlour-chat:visible").get_by_label("Your message").fill(text)
        page.keyboard.press("Enter")
        expect(chat).to_contain_text(text)
    chat.locator("p", has_text=insult).get_by_role("button").click()
    victim.get_by_label("Insults or harassment").check()
    button(victim, "Send report").click()
    expect(victim.get_by_text("A moderator will look").first).to_be_visible()

    desk.reload()
    card = desk.locator(".mod-card", has_text=insult)
    expect(card).to_contain_text("Good luck")
    card.get_by_label("Reason, which the player sees").fill("No insults at the table")
    card.get_by_label("Length").select_option(label="1 week")
    button(card, "Ban").click()
    button(desk, "Yes, do it").click()
    expect(desk.locator(".messagelist")).to_contain_text("banned until")
    expect(card).to_have_count(0)

    expect(rude.get_by_role("heading", name="You are banned")).to_be_visible()
    expect(rude.get_by_text("No insults at the table")).to_be_visible()
    expect(victim.locator(".table-result:visible")).to_be_visible()
    expect(chat).not_to_contain_text(insult)
    desk.locator(".mod-links").get_by_role("link", name="Moderation log").click()
    expect(desk.locator("tr", has_text="Banned").first).to_contain_text("No insults at the table")
