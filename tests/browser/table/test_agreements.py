import re

from playwright.sync_api import expect

from tests.support.browser.connect_four import columns_on_offer, drop
from tests.support.browser.pages import button, play_until, showing, start_game, status
from tests.support.live import end_wait_for_absentee


def ask(page, what):
    button(page, "Ask the table").click()
    page.get_by_role("dialog").get_by_role("button", name=what).click()


def test_two_players_pause_over_a_restart_use_a_stand_in_and_agree_a_draw(make_server, new_page):
    server = make_server()
    anna = new_page(phone=True, reduced_motion="reduce")
    ben = new_page(dark=True, reduced_motion="reduce")
    link = start_game(anna, ben, server.url, game="connect_four")

    ask(ben, "Ask for a pause")
    button(anna, "Agree").click()
    expect(status(ben)).to_have_text("Paused")
    expect(ben.locator(".c4-caption")).to_have_text("Paused")
    server.kill()
    server.start()
    anna.reload()
    expect(status(anna)).to_have_text("Paused")
    assert not columns_on_offer(anna)
    button(anna, "Resume").click()
    button(ben, "Resume now").click()
    expect(status(anna)).to_have_text("Your turn")
    expect(showing(anna).locator(".badge.away")).to_have_count(0)

    ben.goto("about:blank")
    expect(showing(anna).locator(".badge.away")).to_be_visible()
    ask(anna, "Let a bot play for")
    log = showing(anna).locator(".table-log ol")
    expect(showing(anna).locator(".table-notice")).to_contain_text("You asked to let a bot play")
    end_wait_for_absentee(server, link.split("/")[-2])
    expect(log).to_contain_text("A bot now plays for")
    lines = log.locator("li").count()
    drop(anna, 1)
    play_until(lambda: log.locator("li").count() == lines + 2, anna, take_turn=lambda _: False)
    ben.goto(link)
    expect(log).to_contain_text("The bot has stopped playing for")

    ask(anna, "Offer a draw")
    button(ben, "Agree").click()
    for page in (anna, ben):
        result = showing(page).locator(".table-result")
        expect(result).to_contain_text("It’s a tie")
        expect(result).to_contain_text("The players agreed to a draw.")

    anna.goto(f"{link}replay/?step=99")
    expect(anna.locator(".table-log li", has_text="played by a bot")).to_have_text(
        [re.compile("^Friend")]
    )
