"""Reversi's table, played against a real server."""

from playwright.sync_api import expect

from tests.browser.boards.test_layouts import Seats, expect_lit, thing
from tests.support.browser.boards import SMALL_PHONE
from tests.support.browser.pages import button
from tests.support.browser.screen_reader import ScreenReader
from tests.support.clients import eventually


def test_a_player_on_a_phone_is_told_of_being_passed_over(server, new_page):
    page = new_page(viewport=SMALL_PHONE)
    reader = ScreenReader(page)
    table = Seats(server, page, "reversi")
    expect_lit(page, "d3", "c4", "f5", "e6")

    for turn, (own, reply) in enumerate([("d3", "c3"), ("b3", "b2"), ("f5", "a3"), ("a1", "c1")]):
        expect(thing(page, own)).to_have_attribute("data-state", "next")
        thing(page, own).click()
        table.other.reach(2 * turn + 1)
        table.other.move({"square": reply})

    passed_over = f"{table.user.name} has no move and is passed over."
    expect(page.locator(".table-log")).to_contain_text("plays c1 and turns one disc.")
    expect(page.locator(".table-log")).to_contain_text(passed_over)
    eventually(lambda: passed_over in reader.announced())
    expect_lit(page)
    button(page, "How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("You must turn at least one disc.")
