from playwright.sync_api import expect

from tests.support.browser.connect_four import drop
from tests.support.browser.pages import button, log_lines, resign, showing, start_game, status

TAKE_BACK = "Take back my move"
DISCS = ".c4-grid .c4-cell .c4-disc[data-disc]"


def test_a_move_is_taken_back_after_the_reply_and_the_replay_shows_it(server, new_page):
    anna = new_page(phone=True, reduced_motion="reduce")
    ben = new_page(reduced_motion="reduce")
    link = start_game(anna, ben, server.url, game="connect_four")
    expect(button(anna, TAKE_BACK)).to_be_hidden()
    drop(anna, 4)
    button(anna, TAKE_BACK).press("Enter")
    expect(showing(ben).locator(".table-notice")).to_contain_text("asks to take back")
    expect(button(anna, TAKE_BACK)).to_be_hidden()
    drop(ben, 3)
    expect(anna.locator(DISCS)).to_have_count(2)
    button(ben, "Agree").click()
    for page in (anna, ben):
        expect(page.locator(DISCS)).to_have_count(0)
        assert "took back their last move" in log_lines(page)[0]
        assert not any("not taken" in line for line in log_lines(page))
    expect(status(anna)).to_have_text("Your turn")

    drop(anna, 1)
    button(anna, TAKE_BACK).click()
    button(ben, "Decline").click()
    expect(showing(anna).locator(".table-notice")).to_contain_text("was not taken back")
    resign(ben)
    expect(showing(anna).locator(".table-result")).to_be_visible()
    anna.goto(f"{link}replay/?step=3")
    expect(anna.locator(".table-log li").first).to_contain_text("took back their last move")
    expect(anna.locator(DISCS)).to_have_count(0)
