from playwright.sync_api import expect

from tests.support.browser.pages import button, mark_ready, showing, to_lobby


def quick_match(page, game):
    page.locator(f"[formaction='/play/{game}/quick/']").click()
    expect(page.locator(".tray-card")).to_contain_text("Looking for an opponent")


def test_players_meet_by_quick_match_settle_for_a_bot_and_challenge_each_other(server, new_page):
    anna = new_page(phone=True, reduced_motion="reduce")
    boris = new_page(dark=True, reduced_motion="reduce")
    anna.goto(server.url)
    quick_match(anna, "dice")
    button(anna, "Cancel").click()
    expect(anna.locator(".tray-card")).to_have_count(0)

    # The search goes on while she is on another page.
    quick_match(anna, "dice")
    anna.get_by_role("link", name="History").click()
    boris.goto(server.url)
    boris.locator("[formaction='/play/dice/quick/']").click()
    for page in (anna, boris):
        page.wait_for_url("**/s/*/")
    assert anna.url == boris.url
    mark_ready(anna, boris)

    to_lobby(anna)
    quick_match(anna, "skirmish")
    expect(button(anna, "Play a bot")).to_be_hidden()
    server.sql("UPDATE lobby_seek SET started_at = '2020-01-01 00:00:00'")
    expect(button(anna, "Play a bot")).to_be_visible()
    button(anna, "Play a bot").click()
    anna.wait_for_url("**/s/*/")
    expect(showing(anna)).to_contain_text("Ada.bot")

    name = boris.locator(".whoami bdi").text_content()
    boris_id = boris.locator("meta[name=user-id]").get_attribute("content")
    anna.goto(f"{server.url}/players/{boris_id}/")
    anna.get_by_role("link", name="Challenge", exact=True).click()
    expect(anna.get_by_label("Opponent’s name")).to_have_value(name)
    button(anna, "Send the challenge").click()
    button(boris, "Decline").click()
    expect(anna.locator(".tray-card")).to_contain_text(f"{name} declined your challenge.")

    to_lobby(boris)
    anna.get_by_role("link", name="Challenge a player").click()
    anna.get_by_label("Opponent’s name").fill("Nobody at all")
    anna.get_by_role("radio", name="Skirmish").check()
    button(anna, "Send the challenge").click()
    expect(anna.get_by_role("alert")).to_have_text("There is no player of that name.")
    anna.get_by_label("Opponent’s name").fill(name)
    button(anna, "Send the challenge").click()
    boris.locator(".tray-card").get_by_label("Your deck").select_option(index=1)
    button(boris, "Accept").click()
    for page in (anna, boris):
        page.wait_for_url("**/s/*/")
        expect(page.locator(".tray-card")).to_have_count(0)
    assert anna.url == boris.url
