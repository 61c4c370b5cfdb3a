from playwright.sync_api import expect

from tests.browser.boards.test_layouts import Seats, lit
from tests.browser.table.test_verify import (
    HOLDS,
    expect_verdict,
    fetch_record,
    open_verify,
    verdict,
)
from tests.support.browser.boards import SMALL_PHONE
from tests.support.browser.pages import button


def test_a_trick_is_played_on_a_small_phone_and_watched_and_the_deal_is_verified(server, new_page):
    page = new_page(phone=True, viewport=SMALL_PHONE, reduced_motion="reduce")
    table = Seats(server, page, "spades", seats=4)
    expect(page.locator(".lay-hand .lay-card")).to_have_count(13)
    for part in (".lay-teams", ".lay-hand", ".lay-choice"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    button(page, "Nil").tap()
    for seq, socket in enumerate(table.others, 1):
        socket.reach(seq)
        socket.move({"bid": 4})
    expect(page.locator(".lay-caption")).to_contain_text("Play a card.")
    expect(page.locator(".lay-side.near .lay-score b")).to_have_text(["Nil", "0"])
    expect(page.locator(".lay-team").last).to_contain_text("0 / 8")
    lit(page).last.tap(position={"x": 12, "y": 12})
    card = table.other.reach(5)["view"]["table"][0]

    watcher = new_page()
    watcher.goto(f"{table.link}?watch")
    expect(watcher.locator(".lay-board .lay-card")).to_have_attribute("data-card", card)
    table.other.send("resign")
    expect(watcher.locator(".lay-summary tbody tr")).to_have_count(2)
    watcher.goto(f"{table.link}replay/?step=5")
    expect(watcher.locator(".lay-trick .lay-card")).to_have_attribute("data-card", card)

    open_verify(page)
    expect(verdict(page)).to_have_text(HOLDS)
    expect(page.locator(".verify-findings")).to_contain_text("saw while playing match")
    record = fetch_record(page)
    other_hands = record["draws"][0]["result"][::-1]
    expect_verdict(page, record, ["draws", 0, "result"], other_hands, "you saw are not those")
