from playwright.sync_api import expect

from tests.support.browser import pages
from tests.support.browser.pages import button

SET_UP = """
from accounts import sanctions
from accounts.models import User
User.objects.create_superuser("Keeper", password="a long password")
sanctions.impose(User.objects.create_user("Anna", password="a long password"), "mute", "Spam")
"""


def log_in(page, site, name):
    page.goto(f"{site}/account/login/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("a long password")
    button(page, "Log in").click()
    expect(page.locator(".whoami")).to_be_visible()


def test_a_notice_stays_until_dismissed_and_a_banner_reaches_an_open_page(make_server, new_page):
    server = make_server()
    server.shell(SET_UP)
    player, keeper = new_page(phone=True), new_page()
    log_in(player, server.url, "Anna")
    pages.open_table(player, server.url)
    expect(player.locator(".sanction")).to_contain_text("Reason: Spam")
    button(player, "Dismiss").click()
    expect(player.locator(".sanction")).to_have_count(0)

    log_in(keeper, server.url, "Keeper")
    keeper.goto(f"{server.url}/admin/lobby/sitenotice/")
    keeper.get_by_label("Banner").fill("Quiz tonight")
    keeper.locator("[name=_save]").click()
    expect(player.locator(".banner")).to_have_text("Quiz tonight")

    keeper.goto(f"{server.url}/admin/lobby/sitenotice/")
    keeper.get_by_label("No new games").check()
    keeper.locator("[name=_save]").click()
    expect(player.locator(".banner")).to_contain_text("paused for maintenance")
    first_line, second_line = player.locator(".banner").inner_text().splitlines()
    assert first_line == "Quiz tonight" and second_line.startswith("New games are paused")
