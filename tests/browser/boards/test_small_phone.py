"""The whole game on a screen of 360 by 640, and under any keyboard layout."""

from playwright.sync_api import expect

from games.engine import Match
from tests.support.browser.boards import (
    LANGUAGES,
    SMALL_PHONE,
    show,
    sit_at_table,
    switch_language,
    take_over_board,
)
from tests.support.browser.pages import button, showing
from tests.support.browser.skirmish import action
from tests.support.clients import Guest, Table, unique_name
from tests.support.skirmish_scene import Scene


def test_roll_and_bank_are_in_sight_with_eight_players_and_ten_dice(server, new_page):
    page = new_page(phone=True, viewport=SMALL_PHONE, reduced_motion="reduce")
    sit_at_table(server, page, "dice")
    options = {"dice": 10, "target": 1000}
    frame = Match.start("dice", 8, options, bytes(32)).frame(0)
    for language in LANGUAGES:
        switch_language(page, language)
        take_over_board(page, "dice", 8, options)
        show(page, frame)
        expect(page.locator(".dice-throw .die")).to_have_count(10)
        for part in (".dice-players", ".dice-actions"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_watcher_chats_under_a_nickname_and_sees_what_arrives_below_the_screen(server, new_page):
    table = Table(server, "skirmish", turn_seconds=3600)
    page = new_page(phone=True, viewport=SMALL_PHONE, reduced_motion="reduce")
    page.goto(f"{server.url}/s/{table.id}/?watch")
    page.get_by_role("link", name="Pick a nickname to chat").click()
    page.get_by_label("Nickname").fill(unique_name())
    button(page, "Continue").click()
    expect(showing(page).locator(".table-board")).to_be_visible()
    chat = showing(page).locator(".chat-lines")
    table.players[0].post(f"sessions/{table.id}/chat/", text="Hello")
    expect(chat).to_contain_text("Hello")

    link = f"{server.url}/s/{Guest(server).create()}/"
    text = f"Come: {link}. Not {server.url}/exit, {server.url}/s/../exit or https://example.org/s/"
    table.players[0].post(f"sessions/{table.id}/chat/", text=text)
    expect(chat).to_contain_text("Come")
    page.get_by_role("button", name="new message").click()
    expect(chat).to_be_in_viewport()
    expect(page.get_by_role("button", name="new message")).to_be_hidden()
    expect(chat.get_by_role("link")).to_have_text([link])
    chat.get_by_role("link").click()
    page.wait_for_url(link)
    table.close()


def test_p_passes_under_a_russian_layout(server, new_page):
    page = new_page(reduced_motion="reduce")
    sit_at_table(server, page, "skirmish")
    take_over_board(page, "skirmish")
    show(page, Scene("Wolf").match.frame(0))
    page.evaluate("stage.board.key(new KeyboardEvent('keydown', { key: 'з', code: 'KeyP' }))")
    expect(action(page, "confirm")).to_be_visible()
