"""A player's own move shows before the server has answered, and goes back if it is refused."""

import pytest
from playwright.sync_api import expect

from games.engine import all_games
from tests.support.browser import connect_four, dice, pages, skirmish
from tests.support.browser.pages import PageUser

# The page's moves wait here until the test lets them go, as they are or spoiled.
HOLD_MOVES = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  const message = JSON.parse(text);
  if (message.type !== "move" || !globalThis.isHolding) return send.call(this, text);
  globalThis.release = (change) => send.call(this, JSON.stringify({ ...message, ...change }));
};
"""
PENDING = ".table-board [data-pending]:visible"


def tap_what_is_lit(page):
    lit = page.locator(".lay-board [data-state=next]:visible")
    if lit.count():
        lit.first.click()
    return lit.count()


TAPS = {
    "connect_four": connect_four.take_turn_if_mine,
    "dice": dice.take_turn_if_mine,
    "skirmish": skirmish.take_turn_if_mine,
    "reversi": tap_what_is_lit,
    "checkers": tap_what_is_lit,
    "spades": tap_what_is_lit,
}


@pytest.mark.parametrize("game", TAPS)
def test_a_move_shows_as_pending_goes_back_if_refused_and_stays_once_stored(server, new_page, game):
    page = new_page(reduced_motion="reduce")
    page.add_init_script(HOLD_MOVES)
    bots = ["easy"] * (max(2, all_games()[game].min_seats) - 1)
    session = PageUser(server, page).create(game, bots=bots, seats=len(bots) + 1, turn_seconds=600)
    page.goto(f"{server.url}/s/{session}/")
    pages.skip_animations(page)
    if game == "skirmish":
        skirmish.action(page, "keep").click()

    def move_and_hold():
        page.evaluate("isHolding = true; globalThis.release = undefined")
        pages.play_until(lambda: page.evaluate("Boolean(release)"), page, take_turn=TAPS[game])
        expect(page.locator(PENDING).first).to_be_visible()
        expect(page.locator(".table-board")).to_contain_text("Sending…")
        return pages.log_lines(page)

    before = move_and_hold()
    page.evaluate("release({ move: { nonsense: true } })")
    expect(page.locator(PENDING)).to_have_count(0)
    expect(page.locator(".table-warning")).to_have_text("That move is not allowed now.")
    expect(page.locator(".planned, .c4-cell .c4-disc[data-disc]")).to_have_count(0)
    assert move_and_hold() == before

    page.evaluate("release({})")
    expect(page.locator(PENDING)).to_have_count(0)
    expect(page.locator(".table-log:visible li")).not_to_have_count(len(before))
