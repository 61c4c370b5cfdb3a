import re

from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.chromium import INSECURE_HOST
from tests.support.browser.pages import button, log_lines, status
from tests.support.clients import Table, unique_name


def test_two_guests_go_from_an_invitation_to_a_winner_over_plain_http(server, new_page):
    host, friend = new_page(), new_page(phone=True)
    names = {host: unique_name("Алексей"), friend: unique_name("小明")}
    site = f"http://{INSECURE_HOST}:{server.port}"
    pages.open_table(host, site, names[host], option_target=100)
    assert host.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    button(host, "Copy").click()
    expect(host.get_by_text("Link copied.")).to_be_visible()
    assert host.get_by_alt_text("QR code").evaluate("image => image.naturalWidth") > 0

    link = host.get_by_label("Invitation link", exact=True).input_value()
    pages.accept_invitation(friend, link, names[friend])
    pages.mark_ready(host, friend)
    pages.skip_animations(host)
    pages.skip_animations(friend)
    pages.play_to_the_end(host, friend)

    winner, loser = (host, friend) if status(host).inner_text() == "You win!" else (friend, host)
    expect(status(winner)).to_have_text("You win!")
    expect(status(loser)).to_have_text(f"{names[winner]} wins")
    assert log_lines(host) == log_lines(friend)
    winner.get_by_role("link", name="Back to the lobby").click()
    expect(winner.locator(".mine")).to_contain_text("You won")


def test_one_click_starts_a_game_against_a_bot_on_a_phone(server, new_page):
    page = new_page(phone=True)
    page.goto(server.url)
    page.locator("form[action='/play/dice/bot/'] button.primary").tap()
    expect(status(page)).to_have_text("Your turn")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("[data-action=bank]")).to_be_in_viewport(ratio=1)
    button(page, "How to play").tap()
    expect(page.get_by_role("dialog").get_by_role("table").first).to_be_visible()
    button(page, "Close").tap()

    pages.skip_animations(page)
    pages.play_to_the_end(page)
    expect(status(page)).to_have_text(re.compile(r"You win!|Ada\.bot wins"))

    finished = page.url
    button(page, "Rematch").tap()
    expect(status(page)).to_have_text("Your turn")
    assert page.url != finished
    pages.resign(page)
    expect(page.locator(".table-result")).to_contain_text("resigned.")
    expect(status(page)).to_have_text("Ada.bot wins")


def test_a_latecomer_watches_without_a_name_and_cannot_play(server, new_page):
    table = Table(server, options={"dice": 10})
    page = new_page()
    page.goto(f"{server.url}/s/{table.id}/")
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".table-bar")).to_contain_text("You are watching · 1 watcher")
    expect(page.locator(".table-board")).to_be_visible()
    expect(page.locator(".table-board button:enabled:visible")).to_have_count(0)
    expect(button(page, "Resign")).to_be_hidden()

    table.step()
    expect(page.locator(".table-log ol")).to_contain_text("keeps")
    table.sockets[0].send("resign")
    expect(status(page)).to_have_text(f"{table.players[1].name} wins")
    table.close()
