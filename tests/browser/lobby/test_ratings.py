from playwright.sync_api import expect

from tests.support.browser.connect_four import drop
from tests.support.browser.pages import button, mark_ready, resign, showing, status
from tests.support.clients import unique_name


def register(page, name):
    page.locator("[name=name]").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill("a long walk to the attic")
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_two_newcomers_register_play_a_rated_game_and_find_their_ratings(server, new_page):
    host, friend = new_page(), new_page(phone=True, dark=True)
    winner = unique_name("Host")
    host.goto(f"{server.url}/leaderboard/connect_four/")
    host.get_by_role("link", name="Register to get a rating").click()
    register(host, winner)
    host.get_by_role("link", name="Play a rated game").click()
    expect(host.get_by_label("Rated game")).to_be_checked()
    button(host, "Create table").click()
    host.wait_for_url("**/s/*/")

    friend.goto(host.url)
    friend.get_by_role("link", name="Register to take a seat").click()
    register(friend, unique_name("Friend"))
    button(friend, "Take a seat").click()
    mark_ready(host, friend)
    for page in (host, friend):
        drop(page, 1)
    expect(status(host)).to_have_text("Your turn")
    resign(friend)

    for page in (host, friend):
        expect(showing(page).locator(".rating-change")).to_have_text(["+79", "\N{MINUS SIGN}79"])
    friend.get_by_role("list", name="New ratings").get_by_role("link", name=winner).click()
    expect(friend.get_by_role("img", name="The rating went from 1500 to 1579")).to_be_visible()
    host.get_by_role("link", name="Leaderboard").click()
    host.get_by_role("link", name="Connect Four").click()
    expect(host.get_by_role("row").filter(has_text=winner)).to_contain_text("1579?")
