"""The Connect Four table in Chromium, on a real server."""

from playwright.sync_api import expect

from tests.support.browser.connect_four import COLUMN, columns_on_offer, drop
from tests.support.browser.pages import accept_invitation, mark_ready, stay_awake
from tests.support.clients import Guest, unique_name

# Moments pass too quickly to poll for on a busy machine, so the page keeps a note of them.
WATCH_THE_GRID = """grid => {
  window.seen = {lines: [], falls: 0};
  new MutationObserver(() => {
    const line = [...grid.querySelectorAll(".winning")].map((cell) => cell.dataset.cell).join();
    if (line) seen.lines.push(line);
    seen.falls += grid.querySelector(".last .c4-disc")?.getAnimations().length ?? 0;
  }).observe(grid, {subtree: true, attributes: true});
}"""


def test_a_player_wins_a_round_by_clicking_and_the_match_by_keyboard(server, new_page):
    blue, page, name = Guest(server), new_page(), unique_name()
    session = blue.create("connect_four", turn_seconds=120)
    stay_awake(page)
    accept_invitation(page, f"{server.url}/s/{session}/", name)
    socket = blue.connect(session)
    socket.send("ready", seed="0")
    mark_ready(page)
    page.locator(".c4-grid").evaluate(WATCH_THE_GRID)

    def blue_plays(column):
        while not (socket.frame and socket.frame["prompt"]):
            socket.expect("frame")
        socket.move({"column": column})
        socket.expect("frame")
        expect(page.locator(COLUMN).first).to_be_visible()

    assert columns_on_offer(page) == []
    page.keyboard.press("7")
    for _ in range(3):
        blue_plays(1)
        drop(page, 1)
    blue_plays(2)
    assert columns_on_offer(page) == [2, 3, 4, 5, 6, 7]
    expect(page.locator(".c4-grid .last")).to_have_attribute("data-cell", "11")
    expect(page.locator("[data-column='2']")).to_have_accessible_name(
        "Column 2. From the bottom: Blue"
    )
    expect(page.locator(".c4-grid")).to_be_in_viewport(ratio=1)
    for column in (2, 2, 3):
        drop(page, 7)
        blue_plays(column)
    drop(page, 7)

    expect(page.locator(".c4-rounds")).to_contain_text("Round 2 of 3")
    expect(page.locator(".c4-wins")).to_have_text(["0", "1"])
    expect(page.locator(".c4-grid .c4-cell [data-disc]")).to_have_count(0)
    seen = page.evaluate("seen")
    assert set(seen["lines"]) == {"38,39,40,41"}
    assert seen["falls"] >= 14
    expect(page.locator(".table-log")).to_contain_text(f"{name} wins round 1.")

    page.emulate_media(reduced_motion="reduce")
    page.reload()
    expect(page.locator(".c4-caption .winning")).to_have_count(4)
    expect(page.locator(COLUMN)).to_have_count(7)
    for key in "234":
        page.keyboard.press(key)
        blue_plays(7)
        expect(page.locator(".c4-grid .c4-cell [data-disc='0']")).to_have_count(int(key) - 1)
        expect(page.locator(COLUMN)).to_have_count(7)
    page.locator("[data-column='4']").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")

    expect(page.locator(".c4-summary tbody td")).to_have_text([name, "0–1", name, "0–2"])
    expect(page.locator(".c4-grid .winning")).to_have_count(4)
