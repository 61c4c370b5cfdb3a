import json

from playwright.sync_api import expect

from tests.support.browser.pages import button, log_lines
from tests.support.clients import Table


def expect_step(page, step, last):
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", f"Step {step} of {last}")


def test_both_games_are_replayed_by_buttons_keys_scrubber_and_autoplay(server, new_page):
    dice = Table(server, options={"target": 1000})
    frames = [dice.frame]
    while frames[-1]["outcome"] is None:
        frames.append(dice.step())
    last = len(frames) - 1
    page = new_page(phone=True)
    scores, result = page.locator(".dice-score"), page.locator(".table-result")

    page.goto(f"{server.url}/s/{dice.id}/replay/?step=99999")
    expect_step(page, last, last)
    expect(scores).to_have_text([f"{score:,}" for score in frames[-1]["view"]["scores"]])
    expect(result).to_contain_text(
        f"{dice.players[frames[-1]['outcome']['ranks'].index(1)].name} wins"
    )
    whole_log = log_lines(page)
    assert len(whole_log) > last
    button(page, "First step").click()
    expect(scores).to_have_text(["0", "0"])
    expect(result).to_be_hidden()
    # Each press cuts the animation of the one before short, and no line is lost or doubled.
    for _ in range(last):
        page.keyboard.press("ArrowRight")
    expect(result).to_be_visible()
    assert log_lines(page) == whole_log
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_text()) == dice.players[0].record(dice.id)
    dice.close()

    four = Table(server, "connect_four", options={"rounds": 1})
    for column in (1, 2, 1, 2, 1, 2, 1):
        four.step({"column": column})
    page.goto(f"{server.url}/s/{four.id}/replay/")
    expect_step(page, 0, 7)
    page.get_by_role("slider").fill("4")
    expect(page).to_have_url(f"{server.url}/s/{four.id}/replay/?step=4")
    button(page, "Copy").click()
    expect(page.get_by_text("Link copied.")).to_be_visible()
    log_at_four, board_at_four = log_lines(page), page.locator(".table-board").aria_snapshot()
    button(page, "Previous step").click()
    expect(page.locator(".table-log li")).to_have_text(log_at_four[1:])
    assert page.locator(".table-board").aria_snapshot() != board_at_four
    page.goto(f"{server.url}/s/{four.id}/replay/?step=4")
    expect(page.locator(".table-log li")).to_have_text(log_at_four)
    assert page.locator(".table-board").aria_snapshot() == board_at_four

    page.get_by_label("Speed").select_option("4")
    button(page, "Autoplay").click()
    expect(result).to_be_visible()
    expect(button(page, "Autoplay")).to_have_attribute("aria-pressed", "false")
    expect_step(page, 7, 7)
    four.close()
