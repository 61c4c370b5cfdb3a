"""Checkers, played on its layout against a real server."""

from playwright.sync_api import expect

from tests.browser.boards.test_layouts import Seats, audit, drag, expect_lit, thing
from tests.support.browser.boards import SMALL_PHONE
from tests.support.browser.screen_reader import ScreenReader


def test_pieces_step_jump_and_are_crowned_by_tap_keyboard_and_drag(server, new_page):
    page = new_page(viewport=SMALL_PHONE, reduced_motion="reduce")
    reader = ScreenReader(page)
    table = Seats(server, page, "checkers")

    def reply(seq, path):
        table.other.reach(seq)
        table.other.move({"path": path})
        expect(page.locator(".lay-board.mine .lay-caption")).to_contain_text(f"{path[-1]}.")

    expect_lit(page, "12", "11", "10", "9")
    thing(page, "9").click()
    thing(page, "13").click()
    reply(1, [22, 17])

    expect(page.locator(".lay-caption")).to_contain_text("You must capture.")
    for key in ("n", "Enter", "n", "Enter"):
        page.keyboard.press(key)
    reply(3, [25, 18])
    drag(page, thing(page, "10"), thing(page, "15"))
    reply(5, [29, 25])

    # A faint piece waits after the first jump. Once it is put back, the last square alone will do.
    drag(page, thing(page, "15"), thing(page, "22"))
    expect(thing(page, "22").locator(".planned")).to_be_visible()
    expect_lit(page, "29")
    audit(server, page)
    page.keyboard.press("Escape")
    expect(page.locator(".planned")).to_have_count(0)
    drag(page, thing(page, "15"), thing(page, "29"))
    expect(thing(page, "29")).to_have_accessible_name("29, dark king, last move")
    expect(thing(page, "29").locator(".lay-piece")).to_have_count(1)
    expect(page.locator(".table-log li").first).to_contain_text("crowns a king on 29.")
    assert f"{table.user.name} captures 2 pieces: 15–22–29." in reader.announced()
    assert {"18", "25", "29"} <= set(page.evaluate("animated"))
